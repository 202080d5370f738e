-- What format 8 added to the samples before it. Every later release must open this; never edit it.
PRAGMA user_version = 8;
ALTER TABLE games ADD COLUMN aid TEXT;
CREATE INDEX games_played ON games (updated_at) WHERE kind IN ('engine', 'friend', 'board');
CREATE TABLE profiles (player TEXT PRIMARY KEY, name TEXT, aliases TEXT NOT NULL) STRICT;
CREATE TABLE results (
    player TEXT NOT NULL, game TEXT UNIQUE REFERENCES games ON DELETE SET NULL, variant TEXT NOT NULL,
    level INTEGER NOT NULL, side TEXT NOT NULL, winner TEXT, date TEXT NOT NULL
) STRICT;
CREATE INDEX results_by_player ON results (player, variant);

INSERT INTO profiles VALUES ('', 'Al', '["al_b"]');
INSERT INTO results VALUES ('', NULL, 'sacrifice', 6, 'black', 'black', '2026.12.29');
