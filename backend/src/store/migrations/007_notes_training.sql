-- One person's notes on a game that was played here, as PGN. Its main line is the game as it stood then.
CREATE TABLE notes (
    id       TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    -- A guest's key, or '' for the owner, as in the tables below.
    author   TEXT NOT NULL,
    revision INTEGER NOT NULL,
    pgn      TEXT NOT NULL,
    PRIMARY KEY (id, author)
) STRICT;

-- The puzzles that come back at growing intervals.
CREATE TABLE repetitions (
    solver      TEXT NOT NULL,
    puzzle      TEXT NOT NULL,
    -- For a fault in one of the solver's games: that game, and the puzzle itself as JSON.
    game        TEXT REFERENCES games ON DELETE CASCADE,
    fault       TEXT,
    -- Clean solutions in a row.
    successes   INTEGER NOT NULL DEFAULT 0,
    -- Whether the present try has had a wrong move or help.
    has_slipped INTEGER NOT NULL DEFAULT 0,
    -- Seconds since 1970, or null once it has been learned.
    due_at      INTEGER DEFAULT (unixepoch()),
    UNIQUE (solver, puzzle)
) STRICT;
CREATE INDEX repetitions_by_game ON repetitions (game) WHERE game IS NOT NULL;
INSERT INTO repetitions (solver, puzzle) SELECT solver, puzzle FROM attempts WHERE NOT is_clean ORDER BY rowid;

CREATE TABLE lessons (
    solver TEXT NOT NULL,
    lesson TEXT NOT NULL,
    UNIQUE (solver, lesson)
) STRICT;
