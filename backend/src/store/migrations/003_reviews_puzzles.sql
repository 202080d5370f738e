-- What the engine found in each position of a game, as JSON. It holds only while the game has these moves.
CREATE TABLE reviews (
    id       TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    line     TEXT NOT NULL,
    findings TEXT NOT NULL
) STRICT;

-- Rows are in the order of first attempts.
CREATE TABLE attempts (
    -- A guest's key, or '' for the owner.
    solver    TEXT NOT NULL,
    puzzle    TEXT NOT NULL,
    -- Solved at the first try, with no help.
    is_clean  INTEGER NOT NULL,
    is_solved INTEGER NOT NULL,
    -- How many times it has been played to its end.
    endings   INTEGER NOT NULL,
    UNIQUE (solver, puzzle)
) STRICT;
