-- +goose Up
-- Times are Unix milliseconds.

CREATE TABLE projects (
    id      TEXT PRIMARY KEY,
    name    TEXT NOT NULL,
    dir     TEXT NOT NULL UNIQUE,
    -- A removed project keeps its closed tasks, and comes back with them.
    removed INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE settings (
    project_id TEXT NOT NULL, -- empty for the application
    key        TEXT NOT NULL,
    value      TEXT NOT NULL,
    PRIMARY KEY (project_id, key)
) STRICT;

CREATE TABLE tasks (
    id         TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects,
    title      TEXT NOT NULL,
    titled_by  INTEGER NOT NULL, -- 0 nobody, 1 its prompt, 2 its agent, 3 a person
    brief      TEXT NOT NULL,
    status     TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX tasks_by_status ON tasks (status);
CREATE INDEX tasks_by_title ON tasks (title COLLATE NOCASE);

CREATE TABLE conversations (
    id      TEXT PRIMARY KEY,
    task_id TEXT NOT NULL REFERENCES tasks ON DELETE CASCADE,
    agent   TEXT NOT NULL,
    dir     TEXT NOT NULL,
    pane    TEXT NOT NULL UNIQUE,
    state   TEXT NOT NULL, -- JSON of conversation.State
    since   INTEGER NOT NULL
) STRICT;
CREATE INDEX conversations_by_task ON conversations (task_id);

CREATE TABLE asks (
    id              TEXT PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    created_at      INTEGER NOT NULL,
    -- The request is dropped once settled, since it may hold a whole file.
    request         BLOB,
    settled_at      INTEGER,
    settled_by      TEXT,
    outcome         TEXT
) STRICT;
CREATE INDEX asks_by_conversation ON asks (conversation_id);
CREATE INDEX pending_asks ON asks (created_at) WHERE settled_at IS NULL;

CREATE TABLE events (
    id      INTEGER PRIMARY KEY,
    task_id TEXT NOT NULL REFERENCES tasks ON DELETE CASCADE,
    at      INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    source  TEXT NOT NULL,
    text    TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_task ON events (task_id, id);

-- One row: how far the pane host's journal has been applied.
CREATE TABLE journal_cursor (
    epoch TEXT NOT NULL,
    seq   INTEGER NOT NULL
) STRICT;
INSERT INTO journal_cursor VALUES ('', 0);

CREATE TABLE tokens (
    hash       TEXT PRIMARY KEY, -- SHA-256
    port       INTEGER NOT NULL, -- the loopback port that it was made for
    created_at INTEGER NOT NULL
) STRICT;
