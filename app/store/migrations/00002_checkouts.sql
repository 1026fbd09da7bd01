-- +goose Up

ALTER TABLE tasks ADD COLUMN port INTEGER NOT NULL DEFAULT 0; -- the first of its two
ALTER TABLE conversations ADD COLUMN base TEXT NOT NULL DEFAULT ''; -- the commit at which it began in dir

-- A step that changes a repository is here while it runs, so that the next start can finish or undo it.
CREATE TABLE git_steps (
    id         TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects,
    step       TEXT NOT NULL, -- JSON
    pid        INTEGER NOT NULL
) STRICT;

-- Git cannot tell which merges were ours, nor which branch a squash came from.
CREATE TABLE merges (
    id         INTEGER PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects,
    name       TEXT NOT NULL,
    head       TEXT NOT NULL, -- the checkout's commit
    branch     TEXT NOT NULL, -- the default branch, which moved from old_tip to new_tip
    old_tip    TEXT NOT NULL,
    new_tip    TEXT NOT NULL,
    at         INTEGER NOT NULL,
    undone     INTEGER NOT NULL DEFAULT 0,
    UNIQUE (project_id, new_tip)
) STRICT;
CREATE INDEX merges_by_head ON merges (head);

CREATE TABLE merge_queues (
    project_id TEXT PRIMARY KEY REFERENCES projects,
    items      TEXT NOT NULL -- JSON
) STRICT;
