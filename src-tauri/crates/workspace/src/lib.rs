//! Git for Rota: bases, worktrees, snapshots and diffs.
