-- What format 5 added to the samples before it. Every later release must open this; never edit it.
PRAGMA user_version = 5;
CREATE TABLE imports (
    id         TEXT PRIMARY KEY,
    creator    TEXT,
    is_command INTEGER NOT NULL,
    report     TEXT NOT NULL
) STRICT;
ALTER TABLE games ADD COLUMN import TEXT;
CREATE INDEX games_by_import ON games (import) WHERE import IS NOT NULL;
CREATE TRIGGER forget_import AFTER DELETE ON games WHEN old.import NOT NULL BEGIN
    DELETE FROM imports WHERE id = old.import AND NOT EXISTS (SELECT 1 FROM games WHERE import = old.import);
END;
ALTER TABLE games ADD COLUMN fingerprint INTEGER;
ALTER TABLE games ADD COLUMN first_fingerprint INTEGER;
CREATE INDEX games_by_fingerprint ON games (fingerprint) WHERE fingerprint IS NOT NULL;
CREATE INDEX games_by_first_fingerprint ON games (first_fingerprint) WHERE first_fingerprint IS NOT NULL;
CREATE TRIGGER keep_first_fingerprint AFTER UPDATE OF fingerprint ON games
WHEN old.fingerprint != new.fingerprint AND old.first_fingerprint IS NULL BEGIN
    UPDATE games SET first_fingerprint = old.fingerprint WHERE id = old.id;
END;
ALTER TABLE games ADD COLUMN played_on TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN length INTEGER NOT NULL DEFAULT 0;
INSERT INTO imports VALUES ('batch', NULL, 0, '{"id":"batch","name":"club.pgn","stored":1,"skipped":2,"is_done":true}');
UPDATE games SET import = 'batch' WHERE id = 'timed';
