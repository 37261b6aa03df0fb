-- Only where each value is. No value is ever in the database.
CREATE TABLE secrets (
    name         TEXT PRIMARY KEY,
    source       TEXT NOT NULL, -- JSON
    outside_text INTEGER NOT NULL,
    updated_at   INTEGER NOT NULL
) STRICT;

-- A built-in connection has a row only once it has been changed.
CREATE TABLE connections (
    name TEXT PRIMARY KEY,
    spec TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE tokens (
    hash       TEXT PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE,
    role       TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE audit (
    id            INTEGER PRIMARY KEY,
    at            INTEGER NOT NULL,
    actor         TEXT NOT NULL, -- JSON
    what          TEXT NOT NULL,
    automation_id TEXT
) STRICT;
CREATE INDEX audit_by_automation ON audit (automation_id) WHERE automation_id IS NOT NULL;
