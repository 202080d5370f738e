-- The help that made a game against the engine unrated, as the API names it.
ALTER TABLE games ADD COLUMN aid TEXT;
-- Only an undo or a restart can have changed such a game more often than its moves and its ending did.
UPDATE games SET aid = 'undo'
WHERE kind = 'engine' AND '"human"' IN (white, black) AND revision > length + (outcome IN ('resignation', 'timeout'));

-- Those played here, which may be few among the imported ones.
CREATE INDEX games_played ON games (updated_at) WHERE kind IN ('engine', 'friend', 'board');

CREATE TABLE profiles (
    -- A guest's key, or '' for the owner.
    player  TEXT PRIMARY KEY,
    name    TEXT,
    -- A JSON list.
    aliases TEXT NOT NULL
) STRICT;

-- Rated games, in the order of their endings. A result outlives its game, so deleting one changes no rating.
-- The server fills this in for older games, as part of this migration.
CREATE TABLE results (
    player  TEXT NOT NULL,
    game    TEXT UNIQUE REFERENCES games ON DELETE SET NULL,
    variant TEXT NOT NULL,
    level   INTEGER NOT NULL,
    side    TEXT NOT NULL,
    winner  TEXT,
    date    TEXT NOT NULL
) STRICT;
CREATE INDEX results_by_player ON results (player, variant);
