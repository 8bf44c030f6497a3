-- Format 2. Every JSON value spells out all its fields, so a change of default cannot alter a saved game.

-- `step` is the pointer that undo and redo move. `drafts` counts an open preview's steps, which follow `last_step`, and
-- `ahead` holds the dice that players have typed since the last step. The other columns are for the list of encounters.
CREATE TABLE encounters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_current INTEGER NOT NULL DEFAULT 0,
    step INTEGER NOT NULL DEFAULT 0,
    last_step INTEGER NOT NULL DEFAULT 0,
    name TEXT,
    rules TEXT,
    phase TEXT,
    round INTEGER,
    creatures INTEGER,
    example INTEGER,
    played REAL,
    drafts INTEGER NOT NULL DEFAULT 0,
    ahead TEXT NOT NULL DEFAULT '{}'
);

-- `carried` is what the step changed in `kept`, before and after.
CREATE TABLE steps (
    encounter INTEGER NOT NULL,
    number INTEGER NOT NULL,
    phase TEXT NOT NULL,
    step BLOB NOT NULL,
    carried TEXT NOT NULL,
    PRIMARY KEY (encounter, number)
);

-- An encounter at step N is the latest version of each part up to N. Step 0 is its opening.
-- A `map` with a `value` is an edit of the version before it.
-- `checksum` is the CRC-32 of `value`, since SQLite does not notice a changed digit.
CREATE TABLE parts (
    encounter INTEGER NOT NULL,
    step INTEGER NOT NULL,
    name TEXT NOT NULL,
    value BLOB,
    digest TEXT,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (encounter, name, step)
);
CREATE INDEX parts_by_step ON parts (encounter, step);

-- Sheets, maps and pictures, each stored once under its SHA-256.
CREATE TABLE blobs (digest TEXT PRIMARY KEY, data BLOB NOT NULL);

-- What outlives an encounter: the party, the GM's own creatures, the plan, the options and settings.
CREATE TABLE kept (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (kind, key)
);

-- The latest requests that were carried out, so that a retry is answered but not repeated.
CREATE TABLE requests (id INTEGER PRIMARY KEY, request TEXT NOT NULL UNIQUE, rulings TEXT NOT NULL);
