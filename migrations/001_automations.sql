-- Instants are milliseconds since 1970, UTC. Columns marked JSON hold the API's type of that name.

CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE projects (
    id       TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    path     TEXT NOT NULL UNIQUE,
    git_root TEXT,
    defaults TEXT NOT NULL, -- JSON
    removed  INTEGER NOT NULL
) STRICT;

CREATE TABLE automations (
    id                 TEXT PRIMARY KEY,
    project_id         TEXT NOT NULL REFERENCES projects,
    name               TEXT NOT NULL COLLATE NOCASE,
    definition         TEXT NOT NULL, -- JSON
    stop_reason        TEXT,          -- JSON; NULL while active
    anchor             INTEGER NOT NULL,
    accounted_until    INTEGER NOT NULL,
    last_slot_replaced INTEGER NOT NULL,
    epoch              INTEGER NOT NULL,
    next_run_at        INTEGER,
    failure_streak     INTEGER NOT NULL,
    runs_counted       INTEGER NOT NULL,
    created_at         INTEGER NOT NULL,
    deleted            INTEGER NOT NULL
) STRICT;
CREATE INDEX automations_due ON automations (next_run_at) WHERE next_run_at IS NOT NULL;
CREATE INDEX automations_by_name ON automations (name);

CREATE TABLE workspaces (
    id          TEXT PRIMARY KEY,
    project_id  TEXT NOT NULL REFERENCES projects,
    is_worktree INTEGER NOT NULL,
    base        TEXT,
    base_commit TEXT,
    head        TEXT,
    copied      TEXT NOT NULL, -- JSON
    in_use      INTEGER NOT NULL
) STRICT;
CREATE INDEX workspaces_in_use ON workspaces (id) WHERE in_use;

CREATE TABLE runs (
    seq           INTEGER PRIMARY KEY,
    id            TEXT NOT NULL UNIQUE,
    automation_id TEXT NOT NULL REFERENCES automations,
    project_id    TEXT NOT NULL REFERENCES projects,
    trigger       TEXT NOT NULL,
    status        TEXT NOT NULL,
    reason        TEXT, -- JSON
    epoch         INTEGER NOT NULL,
    first_slot_at INTEGER,
    scheduled_at  INTEGER,
    slots         INTEGER NOT NULL,
    created_at    INTEGER NOT NULL,
    started_at    INTEGER,
    finished_at   INTEGER,
    agent         TEXT,
    model         TEXT,
    checkout      TEXT,
    workspace_id  TEXT REFERENCES workspaces,
    from_commit   TEXT,
    to_commit     TEXT,
    cost_usd      REAL,
    tokens        INTEGER,
    summary       TEXT,
    context       TEXT,
    files         TEXT NOT NULL, -- JSON
    definition    TEXT NOT NULL  -- JSON
) STRICT;
CREATE UNIQUE INDEX runs_one_per_slot ON runs (automation_id, epoch, scheduled_at)
    WHERE scheduled_at IS NOT NULL;
CREATE UNIQUE INDEX runs_one_queued ON runs (automation_id, trigger) WHERE status = 'queued';
CREATE UNIQUE INDEX runs_one_at_a_time ON runs (automation_id) WHERE status IN ('running', 'waiting');
CREATE INDEX runs_unfinished ON runs (automation_id) WHERE finished_at IS NULL;
CREATE INDEX runs_by_automation ON runs (automation_id);
CREATE INDEX runs_by_project ON runs (project_id);
CREATE INDEX runs_by_status ON runs (status);
CREATE INDEX runs_by_workspace ON runs (workspace_id) WHERE workspace_id IS NOT NULL;

CREATE TABLE entries (
    id        INTEGER PRIMARY KEY,
    run_id    TEXT REFERENCES runs (id),
    thread_id TEXT,
    at        INTEGER NOT NULL,
    revision  INTEGER NOT NULL,
    undecided INTEGER NOT NULL, -- a request that waits for a person
    body      TEXT NOT NULL     -- JSON
) STRICT;
CREATE INDEX entries_by_run ON entries (run_id) WHERE run_id IS NOT NULL;
CREATE INDEX entries_undecided ON entries (id) WHERE undecided;
