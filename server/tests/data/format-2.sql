-- A database as format 2 wrote it. Every later release must open this; never edit it.
PRAGMA user_version = 2;
CREATE TABLE games (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL, variant TEXT NOT NULL, start_fen TEXT NOT NULL,
    moves TEXT NOT NULL, white TEXT NOT NULL, black TEXT NOT NULL, outcome TEXT NOT NULL, winner TEXT,
    paused INTEGER NOT NULL,
    created_at INTEGER NOT NULL DEFAULT (unixepoch()), updated_at INTEGER NOT NULL DEFAULT (unixepoch()),
    creator TEXT, white_seat TEXT, black_seat TEXT, offer TEXT, rematch TEXT, clock TEXT,
    spent INTEGER NOT NULL DEFAULT 0, kind TEXT NOT NULL DEFAULT 'engine', white_name TEXT, black_name TEXT,
    event TEXT, opening TEXT NOT NULL DEFAULT '', date TEXT NOT NULL DEFAULT '', keywords TEXT
) STRICT;
CREATE INDEX games_by_change ON games (updated_at);
CREATE INDEX games_by_creator ON games (creator) WHERE creator IS NOT NULL;
CREATE INDEX games_by_white_seat ON games (white_seat) WHERE white_seat IS NOT NULL;
CREATE INDEX games_by_black_seat ON games (black_seat) WHERE black_seat IS NOT NULL;
CREATE TABLE documents (id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, pgn TEXT NOT NULL) STRICT;
INSERT INTO games VALUES
    ('timed', 5, 'sacrifice', 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', 'e2d2r e7e5 g1f3',
     '"human"', '"human"', 'ongoing', NULL, 0, 1798000000, 1798000060, NULL,
     '425ed4e4a36b30ea21b90e21c712c649e8214c29b7eaf68089d1039c6e55384c',
     '22a48051594c1949deed7040850c1f0f8764537f5191be56732d16a54c1d8153',
     '{"by":"white","kind":"draw"}', NULL, '{"control":{"base":3600,"increment":2},"times":[3600000,3600000,3598000]}',
     10000, 'friend', 'Al', 'Bo', NULL, '', '2026.12.23', 'al bo  '),
    ('imported', 0, 'chess', 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', 'e2e4',
     '"human"', '"human"', 'recorded', 'white', 0, 1798000100, 1798000100, NULL, NULL, NULL, NULL, NULL, NULL,
     0, 'imported', 'Al', NULL, NULL, '', '', 'al black  ');
INSERT INTO documents VALUES ('imported', '[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Al"]
[Black "?"]
[Result "1-0"]

1. e4 $1 {best} (1. d4) 1-0

');
