-- A list, since a draw and a takeback can be on offer together.
ALTER TABLE games RENAME COLUMN offer TO offers;
UPDATE games SET offers = '[' || offers || ']' WHERE offers NOT NULL;
-- The offer that the last change turned down.
ALTER TABLE games ADD COLUMN declined TEXT;

-- A second id for a game by invitation, with which it can be watched but not joined.
ALTER TABLE games ADD COLUMN watch_id TEXT;
UPDATE games SET watch_id = hex(randomblob(12)) WHERE kind = 'friend';
CREATE UNIQUE INDEX games_by_watch_id ON games (watch_id) WHERE watch_id IS NOT NULL;

-- A rematch that is deleted is forgotten.
CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL;
UPDATE games SET rematch = NULL WHERE rematch NOT NULL AND rematch NOT IN (SELECT id FROM games);
CREATE TRIGGER forget_rematch AFTER DELETE ON games BEGIN
    UPDATE games SET rematch = NULL WHERE rematch = old.id;
END;

-- Chess with a numbered GameType tag was stored without the Variant tag that tells it from checkers.
UPDATE documents SET pgn = '[Variant "Standard"]' || char(10) || pgn
WHERE id IN (SELECT id FROM games WHERE variant = 'chess')
    AND lower(pgn) GLOB '*' || char(10) || '[[]gametype "[ +0-9]*';
