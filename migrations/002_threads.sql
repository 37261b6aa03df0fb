CREATE TABLE threads (
    id            TEXT PRIMARY KEY,
    project_id    TEXT NOT NULL REFERENCES projects,
    automation_id TEXT REFERENCES automations,
    title         TEXT NOT NULL,
    choices       TEXT NOT NULL, -- JSON
    layout        TEXT NOT NULL, -- JSON
    checkout      TEXT,
    workspace_id  TEXT REFERENCES workspaces,
    context       TEXT,          -- JSON
    question      TEXT,          -- JSON
    lasting       INTEGER NOT NULL,
    listed        INTEGER NOT NULL,
    in_chat       INTEGER NOT NULL,
    updated_at    INTEGER NOT NULL,
    deleted       INTEGER NOT NULL
) STRICT;
CREATE INDEX threads_listed ON threads (automation_id) WHERE listed;
CREATE INDEX threads_in_chat ON threads (id) WHERE in_chat;
CREATE INDEX threads_by_workspace ON threads (workspace_id) WHERE workspace_id IS NOT NULL;
CREATE INDEX entries_by_thread ON entries (thread_id) WHERE thread_id IS NOT NULL;

ALTER TABLE workspaces ADD has_change INTEGER NOT NULL DEFAULT 0;
UPDATE workspaces SET has_change = 1 WHERE is_worktree AND NOT in_use AND head IS NOT NULL;

ALTER TABLE automations ADD proposed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE automations ADD thread_id TEXT REFERENCES threads;

ALTER TABLE runs ADD thread_id TEXT REFERENCES threads;
ALTER TABLE runs ADD depth INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD reported TEXT;
ALTER TABLE runs ADD title TEXT;
ALTER TABLE runs ADD memory_version TEXT;

CREATE TABLE proposals (
    id            TEXT PRIMARY KEY,
    automation_id TEXT NOT NULL REFERENCES automations,
    thread_id     TEXT REFERENCES threads,
    kind          TEXT NOT NULL,
    state         TEXT NOT NULL,
    definition    TEXT NOT NULL, -- JSON
    reason        TEXT,
    created_at    INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX proposals_open ON proposals (automation_id) WHERE state = 'open';

CREATE TABLE verdicts (
    seq           INTEGER PRIMARY KEY,
    run_id        TEXT NOT NULL REFERENCES runs (id),
    automation_id TEXT NOT NULL REFERENCES automations,
    kind          TEXT NOT NULL,
    condition     TEXT NOT NULL,
    state         TEXT NOT NULL,
    reason        TEXT,
    evidence      TEXT NOT NULL, -- JSON
    UNIQUE (run_id, kind)
) STRICT;
CREATE INDEX verdicts_by_automation ON verdicts (automation_id, kind);
CREATE INDEX verdicts_pending ON verdicts (automation_id) WHERE state = 'pending';

CREATE TABLE notices (
    id            TEXT PRIMARY KEY,
    automation_id TEXT NOT NULL UNIQUE REFERENCES automations,
    run_id        TEXT NOT NULL REFERENCES runs (id),
    title         TEXT NOT NULL,
    text          TEXT NOT NULL,
    created_at    INTEGER NOT NULL
) STRICT;
