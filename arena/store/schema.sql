-- Formats 1 and 2 of results.db. Every later release must read them, and the text of each statement is checked.
-- checksums.py adds a table, which a store of the first release lacks until a run continues it.

-- `info` is the JSON of arena.store.metadata.TournamentMetadata; `seed` and `seed drawn` are secret.
CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Every version that has been in the field.
CREATE TABLE bots (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    version TEXT NOT NULL,
    reused INTEGER NOT NULL DEFAULT 0,
    UNIQUE (name, version)
);

-- In the order stored. Only `aside` ever changes, when a game is redone.
-- `seating` is the bots' numbers in seat order, four bytes each; codec.py lays out the rest.
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    id BLOB NOT NULL UNIQUE,
    round INTEGER NOT NULL,
    seating BLOB NOT NULL,
    summary BLOB NOT NULL,
    forfeits TEXT,
    aside INTEGER NOT NULL DEFAULT 0
);

-- Apart from `games`, so that rating a tournament reads no moves.
CREATE TABLE records (number INTEGER PRIMARY KEY REFERENCES games, record BLOB NOT NULL);

-- Pairings drawn before play: a JSON list of lists of names. A bot alone has a bye.
CREATE TABLE waves (number INTEGER PRIMARY KEY, groups TEXT NOT NULL);

-- A league's bots and settings, which outlive --fresh. A row with no snapshot withdraws a bot of the file.
CREATE TABLE submissions (
    name TEXT PRIMARY KEY,
    key_hash TEXT NOT NULL,
    submitted TEXT NOT NULL,
    withdrawn INTEGER NOT NULL,
    filename TEXT NOT NULL,
    upload BLOB NOT NULL,
    snapshot BLOB
);
CREATE TABLE league (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
