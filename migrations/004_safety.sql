CREATE TABLE rules (
    id            TEXT PRIMARY KEY,
    project_id    TEXT REFERENCES projects,    -- with neither this
    automation_id TEXT REFERENCES automations, -- nor this, it covers everything
    rule          TEXT NOT NULL                -- JSON
) STRICT;

-- Sums by day, so that a budget is checked without reading runs.
CREATE TABLE spending (
    automation_id TEXT NOT NULL REFERENCES automations,
    day           TEXT NOT NULL, -- in the computer's zone
    project_id    TEXT NOT NULL REFERENCES projects,
    runs          INTEGER NOT NULL,
    tokens        INTEGER NOT NULL,
    cost_usd      REAL NOT NULL,
    unpriced      INTEGER NOT NULL,
    PRIMARY KEY (automation_id, day)
) STRICT;
CREATE INDEX spending_by_day ON spending (day);

CREATE TABLE parked_agents (
    id      TEXT PRIMARY KEY,
    until   INTEGER NOT NULL,
    strikes INTEGER NOT NULL
) STRICT;

ALTER TABLE projects ADD budget TEXT NOT NULL DEFAULT '{}'; -- JSON
ALTER TABLE automations ADD blocked_streak INTEGER NOT NULL DEFAULT 0;

ALTER TABLE runs ADD turns INTEGER;
ALTER TABLE runs ADD cost_is_estimate INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD on_subscription INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD sandbox TEXT;                             -- JSON
ALTER TABLE runs ADD refusals TEXT NOT NULL DEFAULT '[]';      -- JSON
ALTER TABLE runs ADD verifications TEXT NOT NULL DEFAULT '[]'; -- JSON
ALTER TABLE runs ADD continues TEXT REFERENCES runs (id);
ALTER TABLE runs ADD stands_in_for TEXT;
ALTER TABLE runs ADD retries INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD not_before INTEGER;
CREATE INDEX runs_continuing ON runs (continues) WHERE continues IS NOT NULL;
CREATE INDEX runs_priced ON runs (agent) WHERE cost_usd IS NOT NULL;

ALTER TABLE notices RENAME TO watch_notices;
CREATE TABLE notices (
    id            TEXT PRIMARY KEY,
    kind          TEXT NOT NULL,
    subject       TEXT NOT NULL,
    automation_id TEXT NOT NULL REFERENCES automations,
    run_id        TEXT NOT NULL REFERENCES runs (id),
    title         TEXT NOT NULL,
    text          TEXT NOT NULL,
    created_at    INTEGER NOT NULL,
    dismissed     INTEGER NOT NULL,
    UNIQUE (kind, subject)
) STRICT;
INSERT INTO notices
    SELECT id, 'watch', automation_id, automation_id, run_id, title, text, created_at, 0 FROM watch_notices;
DROP TABLE watch_notices;
