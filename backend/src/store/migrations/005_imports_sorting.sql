-- Each import that has a game here. The report is JSON, in the form that the API uses.
CREATE TABLE imports (
    id         TEXT PRIMARY KEY,
    creator    TEXT,
    -- Made by `hoplite import`, and not by a server.
    is_command INTEGER NOT NULL,
    report     TEXT NOT NULL
) STRICT;
ALTER TABLE games ADD COLUMN import TEXT;
CREATE INDEX games_by_import ON games (import) WHERE import IS NOT NULL;
CREATE TRIGGER forget_import AFTER DELETE ON games WHEN old.import NOT NULL BEGIN
    DELETE FROM imports WHERE id = old.import AND NOT EXISTS (SELECT 1 FROM games WHERE import = old.import);
END;

-- A hash of the creator and the game's text, by which a second copy is known; and the one that it had
-- before it was first saved over. The server fills in this and the next two for older games.
ALTER TABLE games ADD COLUMN fingerprint INTEGER;
ALTER TABLE games ADD COLUMN first_fingerprint INTEGER;
CREATE INDEX games_by_fingerprint ON games (fingerprint) WHERE fingerprint IS NOT NULL;
CREATE INDEX games_by_first_fingerprint ON games (first_fingerprint) WHERE first_fingerprint IS NOT NULL;
CREATE TRIGGER keep_first_fingerprint AFTER UPDATE OF fingerprint ON games
WHEN old.fingerprint != new.fingerprint AND old.first_fingerprint IS NULL BEGIN
    UPDATE games SET first_fingerprint = old.fingerprint WHERE id = old.id;
END;

-- As 2025.02.03, 2025.02 or 2025, or empty if it is not known.
ALTER TABLE games ADD COLUMN played_on TEXT NOT NULL DEFAULT '';
-- The plies of the main line. The moves column has only those after the last null move.
ALTER TABLE games ADD COLUMN length INTEGER NOT NULL DEFAULT 0;
