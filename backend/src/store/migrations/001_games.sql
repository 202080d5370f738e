CREATE TABLE games (
    id         TEXT PRIMARY KEY,
    revision   INTEGER NOT NULL,
    variant    TEXT NOT NULL,
    start_fen  TEXT NOT NULL,
    -- UCI codes, separated by spaces.
    moves      TEXT NOT NULL,
    -- Each player in the JSON form that the API uses.
    white      TEXT NOT NULL,
    black      TEXT NOT NULL,
    -- As the API names them. They are kept here so that a query need not replay the moves.
    outcome    TEXT NOT NULL,
    winner     TEXT,
    paused     INTEGER NOT NULL,
    -- Seconds since 1970.
    created_at INTEGER NOT NULL DEFAULT (unixepoch()),
    updated_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
