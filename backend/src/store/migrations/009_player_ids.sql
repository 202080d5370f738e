-- Every person is a player with an id and a role. There is exactly one owner.
-- A guest's id is the key of their browser, and their row is written when they first save a profile.
CREATE TABLE players (
    id      TEXT PRIMARY KEY,
    role    TEXT NOT NULL DEFAULT 'guest' CHECK (role IN ('owner', 'guest')),
    name    TEXT,
    -- A JSON list of the player's other names in imported games.
    aliases TEXT NOT NULL DEFAULT '[]'
) STRICT;
CREATE UNIQUE INDEX one_owner ON players (role) WHERE role = 'owner';

INSERT INTO players (id, role) VALUES (lower(hex(randomblob(8))), 'owner');
CREATE TEMP VIEW owner AS SELECT id FROM players WHERE role = 'owner';
UPDATE players SET (name, aliases) = (profiles.name, profiles.aliases) FROM profiles WHERE profiles.player = '';
INSERT INTO players (id, name, aliases) SELECT player, name, aliases FROM profiles WHERE player != '';
DROP TABLE profiles;

-- Every table names its player in a column called `player`.
DROP INDEX IF EXISTS games_by_creator;
ALTER TABLE games RENAME COLUMN creator TO player;
ALTER TABLE imports RENAME COLUMN creator TO player;
ALTER TABLE attempts RENAME COLUMN solver TO player;
ALTER TABLE repetitions RENAME COLUMN solver TO player;
ALTER TABLE lessons RENAME COLUMN solver TO player;
ALTER TABLE notes RENAME COLUMN author TO player;

UPDATE games SET player = (SELECT id FROM owner) WHERE player IS NULL;
UPDATE imports SET player = (SELECT id FROM owner) WHERE player IS NULL;
UPDATE attempts SET player = (SELECT id FROM owner) WHERE player = '';
UPDATE repetitions SET player = (SELECT id FROM owner) WHERE player = '';
UPDATE lessons SET player = (SELECT id FROM owner) WHERE player = '';
UPDATE notes SET player = (SELECT id FROM owner) WHERE player = '';
UPDATE results SET player = (SELECT id FROM owner) WHERE player = '';
DROP VIEW owner;

-- Imported games enter only the first of these indexes, and at its end, which costs an import little.
CREATE INDEX games_by_player ON games (player);
-- `store/own_games.rs` repeats the conditions of these. A game is hosted if its creator plays in it, and no friend.
DROP INDEX IF EXISTS games_played;
CREATE INDEX played_games_by_creation ON games (player, variant, created_at)
WHERE kind IN ('engine', 'friend', 'board');
CREATE INDEX hosted_games_by_change ON games (player, outcome = 'ongoing', updated_at)
WHERE kind IN ('engine', 'board') AND '"human"' IN (white, black) AND length > 0;
CREATE INDEX hosted_games_by_date ON games (player, variant, played_on)
WHERE kind IN ('engine', 'board') AND '"human"' IN (white, black)
    AND outcome NOT IN ('ongoing', 'aborted', 'unfinished');
DROP INDEX IF EXISTS games_by_white_seat;
DROP INDEX IF EXISTS games_by_black_seat;
CREATE INDEX games_by_white_seat ON games (white_seat, outcome = 'ongoing', updated_at) WHERE white_seat IS NOT NULL;
CREATE INDEX games_by_black_seat ON games (black_seat, outcome = 'ongoing', updated_at) WHERE black_seat IS NOT NULL;

CREATE INDEX repetitions_by_due_time ON repetitions (player, due_at, puzzle);
CREATE INDEX imports_by_player ON imports (player);

-- Nobody sits at an imported game or a saved analysis.
UPDATE games SET white = 'null', black = 'null' WHERE kind IN ('imported', 'analysis');

-- Every import's report gets all of its fields.
UPDATE imports SET report = json_patch(
    '{"name": "", "bytes": 0, "bytes_read": 0, "stored": 0, "skipped": 0, "refused": 0, "messages": [],
      "is_done": false, "is_cancelled": false, "is_interrupted": false}',
    report
) WHERE json_valid(report);

CREATE INDEX unfinished_imports ON imports (is_command) WHERE iif(json_valid(report), NOT report ->> 'is_done', 0);

-- A review is the JSON of its method and its verdicts. It holds while the game's moves match its key.
ALTER TABLE reviews RENAME COLUMN line TO key;
ALTER TABLE reviews RENAME COLUMN findings TO verdicts;
UPDATE reviews SET verdicts = json_insert(verdicts, '$.method.table_pieces', 0)
WHERE json_valid(verdicts) AND json_type(verdicts) = 'object';

-- The server finishes this migration. It converts the reviews that hold only a score for each position, and
-- works out the guests' fingerprints again, as a fingerprint is now a hash of the game's text alone.
