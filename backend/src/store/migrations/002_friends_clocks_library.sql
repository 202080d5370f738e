-- A key is the SHA-256 hash of a browser's secret. A game with no creator is the owner's.
ALTER TABLE games ADD COLUMN creator TEXT;
-- The keys of those who have sat down to a game by invitation.
ALTER TABLE games ADD COLUMN white_seat TEXT;
ALTER TABLE games ADD COLUMN black_seat TEXT;
-- The open offer, in the JSON form that the API uses, and the id of an agreed rematch.
ALTER TABLE games ADD COLUMN offer TEXT;
ALTER TABLE games ADD COLUMN rematch TEXT;

-- JSON: the time control, and the mover's milliseconds after each move.
ALTER TABLE games ADD COLUMN clock TEXT;
-- The milliseconds used in the current turn, brought up to date every second.
ALTER TABLE games ADD COLUMN spent INTEGER NOT NULL DEFAULT 0;

-- What the library shows and searches. The kind is named as in the API, and the date as in PGN.
ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT 'engine';
ALTER TABLE games ADD COLUMN white_name TEXT;
ALTER TABLE games ADD COLUMN black_name TEXT;
ALTER TABLE games ADD COLUMN event TEXT;
ALTER TABLE games ADD COLUMN opening TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN date TEXT NOT NULL DEFAULT '';
-- In lower case. The server fills it in for older games, as part of this migration.
ALTER TABLE games ADD COLUMN keywords TEXT;

UPDATE games SET date = strftime('%Y.%m.%d', created_at, 'unixepoch', 'localtime');
UPDATE games SET kind = 'board' WHERE white = '"human"' AND black = '"human"';

CREATE INDEX games_by_change ON games (updated_at);
CREATE INDEX games_by_creator ON games (creator) WHERE creator IS NOT NULL;
CREATE INDEX games_by_white_seat ON games (white_seat) WHERE white_seat IS NOT NULL;
CREATE INDEX games_by_black_seat ON games (black_seat) WHERE black_seat IS NOT NULL;

-- The whole text of each imported game. It is apart so that listing games does not read it.
CREATE TABLE documents (
    id  TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    pgn TEXT NOT NULL
) STRICT;
