-- A dump of what the release with format 8 stored for an owner and a guest. Every later release must open this; never edit it.
PRAGMA user_version = 8;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE games (
    id         TEXT PRIMARY KEY,
    revision   INTEGER NOT NULL,
    variant    TEXT NOT NULL,
    start_fen  TEXT NOT NULL,
    moves      TEXT NOT NULL,
    white      TEXT NOT NULL,
    black      TEXT NOT NULL,
    outcome    TEXT NOT NULL,
    winner     TEXT,
    paused     INTEGER NOT NULL,
    created_at INTEGER NOT NULL DEFAULT (unixepoch()),
    updated_at INTEGER NOT NULL DEFAULT (unixepoch())
, creator TEXT, white_seat TEXT, black_seat TEXT, offers TEXT, rematch TEXT, clock TEXT, spent INTEGER NOT NULL DEFAULT 0, kind TEXT NOT NULL DEFAULT 'engine', white_name TEXT, black_name TEXT, event TEXT, opening TEXT NOT NULL DEFAULT '', date TEXT NOT NULL DEFAULT '', keywords TEXT, declined TEXT, watch_id TEXT, import TEXT, fingerprint INTEGER, first_fingerprint INTEGER, played_on TEXT NOT NULL DEFAULT '', length INTEGER NOT NULL DEFAULT 0, opening_keywords TEXT NOT NULL DEFAULT '', aid TEXT) STRICT;
INSERT INTO games VALUES('dUfX3ic346OOKeMk',3,'sacrifice','rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1','e2e4 a7b7r','"human"','{"level":4}','resignation','black',0,1798881905,1798881905,NULL,NULL,NULL,NULL,NULL,NULL,0,'engine','Olive',NULL,NULL,'','2027.01.02','olive archer (level 4)  ',NULL,NULL,NULL,NULL,NULL,'2027.01.02',2,'king''s pawn opening kings',NULL);
INSERT INTO games VALUES('2XQyVNMebTAzgWas',0,'chess','rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1','d2d4 d7d5','"human"','"human"','recorded','white',0,1798881905,1798881905,NULL,NULL,NULL,NULL,NULL,NULL,0,'imported','Olive_1',NULL,NULL,'','','olive_1 black  ',NULL,NULL,'jaYBXZHaopHG1cGz',5951502596908633928,NULL,'',2,'d00 queen''s pawn game queens',NULL);
INSERT INTO games VALUES('U9j3xUFKcxWcSd09',3,'sacrifice','rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1','e2e4 h7g7r','"human"','{"level":4}','resignation','black',0,1798881905,1798881905,'ebec2554dbc09345eccdeea2246d08bc4f9a1d396b77e7e40512b71602738145',NULL,NULL,NULL,NULL,NULL,0,'engine','Gus',NULL,NULL,'','2027.01.02','gus archer (level 4)  ',NULL,NULL,NULL,NULL,NULL,'2027.01.02',2,'king''s pawn opening kings',NULL);
INSERT INTO games VALUES('xVSQyPnzjh6tvW5F',0,'chess','rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1','d2d4 d7d5','"human"','"human"','recorded','white',0,1798881906,1798881906,'ebec2554dbc09345eccdeea2246d08bc4f9a1d396b77e7e40512b71602738145',NULL,NULL,NULL,NULL,NULL,0,'imported','Gus_1',NULL,NULL,'','','gus_1 black  ',NULL,NULL,'09VY2QoOZnBADiL3',-3003205200133972535,NULL,'',2,'d00 queen''s pawn game queens',NULL);
INSERT INTO games VALUES('WHg300Hoabyf6ZdT',1,'chess','rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1','','"human"','"human"','ongoing',NULL,0,1798881906,1798881906,NULL,'9a142843beb2b5e5a0002a586c12c347ce38bfecc1947805881c22bf55140e08','ebec2554dbc09345eccdeea2246d08bc4f9a1d396b77e7e40512b71602738145','[]',NULL,NULL,0,'friend','Olive',NULL,NULL,'','2027.01.02','olive black  ',NULL,'bbDoqoYN5wdcFY9l',NULL,NULL,NULL,'2027.01.02',0,'',NULL);
CREATE TABLE documents (
    id  TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    pgn TEXT NOT NULL
) STRICT;
INSERT INTO documents VALUES('2XQyVNMebTAzgWas',replace('[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "Olive_1"]\n[Black "?"]\n[Result "1-0"]\n\n1. d4 d5 1-0\n\n','\n',char(10)));
INSERT INTO documents VALUES('xVSQyPnzjh6tvW5F',replace('[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "Gus_1"]\n[Black "?"]\n[Result "1-0"]\n\n1. d4 d5 1-0\n\n','\n',char(10)));
CREATE TABLE reviews (
    id       TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    line     TEXT NOT NULL,
    findings TEXT NOT NULL
) STRICT;
CREATE TABLE attempts (
    solver    TEXT NOT NULL,
    puzzle    TEXT NOT NULL,
    is_clean  INTEGER NOT NULL,
    is_solved INTEGER NOT NULL,
    endings   INTEGER NOT NULL,
    UNIQUE (solver, puzzle)
) STRICT;
INSERT INTO attempts VALUES('','0011c0b1',0,0,1);
INSERT INTO attempts VALUES('ebec2554dbc09345eccdeea2246d08bc4f9a1d396b77e7e40512b71602738145','0011c0b1',0,0,1);
CREATE TABLE imports (
    id         TEXT PRIMARY KEY,
    creator    TEXT,
    is_command INTEGER NOT NULL,
    report     TEXT NOT NULL
) STRICT;
INSERT INTO imports VALUES('jaYBXZHaopHG1cGz',NULL,0,'{"id":"jaYBXZHaopHG1cGz","name":"Olive","bytes":30,"bytes_read":30,"stored":1,"skipped":0,"refused":0,"first":"2XQyVNMebTAzgWas","messages":[],"is_done":true,"is_cancelled":false,"is_interrupted":false}');
INSERT INTO imports VALUES('09VY2QoOZnBADiL3','ebec2554dbc09345eccdeea2246d08bc4f9a1d396b77e7e40512b71602738145',0,'{"id":"09VY2QoOZnBADiL3","name":"Gus","bytes":28,"bytes_read":28,"stored":1,"skipped":0,"refused":0,"first":"xVSQyPnzjh6tvW5F","messages":[],"is_done":true,"is_cancelled":false,"is_interrupted":false}');
CREATE TABLE position_blocks (
    block    INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL DEFAULT 1,
    indexed  INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO position_blocks VALUES(0,12,0);
CREATE TABLE position_entries (
    id      INTEGER PRIMARY KEY,
    entries BLOB NOT NULL
) STRICT;
CREATE TABLE position_index (fingerprint INTEGER NOT NULL) STRICT;
INSERT INTO position_index VALUES(8014221975166183576);
CREATE TABLE notes (
    id       TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    author   TEXT NOT NULL,
    revision INTEGER NOT NULL,
    pgn      TEXT NOT NULL,
    PRIMARY KEY (id, author)
) STRICT;
INSERT INTO notes VALUES('dUfX3ic346OOKeMk','',1,replace('[Event "Casual game"]\n[Site "Hoplite"]\n[Date "2027.01.02"]\n[Round "-"]\n[White "Olive"]\n[Black "Archer (level 4)"]\n[Result "*"]\n[Variant "Sacrifice"]\n\n1. e4 {Olive''s note} *\n\n','\n',char(10)));
INSERT INTO notes VALUES('U9j3xUFKcxWcSd09','ebec2554dbc09345eccdeea2246d08bc4f9a1d396b77e7e40512b71602738145',1,replace('[Event "Casual game"]\n[Site "Hoplite"]\n[Date "2027.01.02"]\n[Round "-"]\n[White "Gus"]\n[Black "Archer (level 4)"]\n[Result "*"]\n[Variant "Sacrifice"]\n\n1. e4 {Gus''s note} *\n\n','\n',char(10)));
CREATE TABLE repetitions (
    solver      TEXT NOT NULL,
    puzzle      TEXT NOT NULL,
    game        TEXT REFERENCES games ON DELETE CASCADE,
    fault       TEXT,
    successes   INTEGER NOT NULL DEFAULT 0,
    has_slipped INTEGER NOT NULL DEFAULT 0,
    due_at      INTEGER DEFAULT (unixepoch()),
    UNIQUE (solver, puzzle)
) STRICT;
INSERT INTO repetitions VALUES('','0011c0b1',NULL,NULL,0,0,1798881905);
INSERT INTO repetitions VALUES('ebec2554dbc09345eccdeea2246d08bc4f9a1d396b77e7e40512b71602738145','0011c0b1',NULL,NULL,0,0,1798881905);
CREATE TABLE lessons (
    solver TEXT NOT NULL,
    lesson TEXT NOT NULL,
    UNIQUE (solver, lesson)
) STRICT;
INSERT INTO lessons VALUES('','castling');
INSERT INTO lessons VALUES('ebec2554dbc09345eccdeea2246d08bc4f9a1d396b77e7e40512b71602738145','promotion');
CREATE TABLE profiles (
    player  TEXT PRIMARY KEY,
    name    TEXT,
    aliases TEXT NOT NULL
) STRICT;
INSERT INTO profiles VALUES('','Olive','["Olive_1"]');
INSERT INTO profiles VALUES('ebec2554dbc09345eccdeea2246d08bc4f9a1d396b77e7e40512b71602738145','Gus','["Gus_1"]');
CREATE TABLE results (
    player  TEXT NOT NULL,
    game    TEXT UNIQUE REFERENCES games ON DELETE SET NULL,
    variant TEXT NOT NULL,
    level   INTEGER NOT NULL,
    side    TEXT NOT NULL,
    winner  TEXT,
    date    TEXT NOT NULL
) STRICT;
INSERT INTO results VALUES('','dUfX3ic346OOKeMk','sacrifice',4,'white','black','2027.01.02');
INSERT INTO results VALUES('ebec2554dbc09345eccdeea2246d08bc4f9a1d396b77e7e40512b71602738145','U9j3xUFKcxWcSd09','sacrifice',4,'white','black','2027.01.02');
CREATE INDEX games_by_change ON games (updated_at);
CREATE INDEX games_by_creator ON games (creator) WHERE creator IS NOT NULL;
CREATE INDEX games_by_white_seat ON games (white_seat) WHERE white_seat IS NOT NULL;
CREATE INDEX games_by_black_seat ON games (black_seat) WHERE black_seat IS NOT NULL;
CREATE UNIQUE INDEX games_by_watch_id ON games (watch_id) WHERE watch_id IS NOT NULL;
CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL;
CREATE TRIGGER forget_rematch AFTER DELETE ON games BEGIN
    UPDATE games SET rematch = NULL WHERE rematch = old.id;
END;
CREATE INDEX games_by_import ON games (import) WHERE import IS NOT NULL;
CREATE TRIGGER forget_import AFTER DELETE ON games WHEN old.import NOT NULL BEGIN
    DELETE FROM imports WHERE id = old.import AND NOT EXISTS (SELECT 1 FROM games WHERE import = old.import);
END;
CREATE INDEX games_by_fingerprint ON games (fingerprint) WHERE fingerprint IS NOT NULL;
CREATE INDEX games_by_first_fingerprint ON games (first_fingerprint) WHERE first_fingerprint IS NOT NULL;
CREATE TRIGGER keep_first_fingerprint AFTER UPDATE OF fingerprint ON games
WHEN old.fingerprint != new.fingerprint AND old.first_fingerprint IS NULL BEGIN
    UPDATE games SET first_fingerprint = old.fingerprint WHERE id = old.id;
END;
CREATE TRIGGER index_new_game AFTER INSERT ON games BEGIN
    INSERT INTO position_blocks (block) VALUES (new.rowid / 256) ON CONFLICT DO UPDATE SET revision = revision + 1;
END;
CREATE TRIGGER index_changed_game AFTER UPDATE OF revision ON games BEGIN
    UPDATE position_blocks SET revision = revision + 1 WHERE block = new.rowid / 256;
END;
CREATE TRIGGER index_deleted_game AFTER DELETE ON games BEGIN
    UPDATE position_blocks SET revision = revision + 1 WHERE block = old.rowid / 256;
END;
CREATE INDEX repetitions_by_game ON repetitions (game) WHERE game IS NOT NULL;
CREATE INDEX games_played ON games (updated_at) WHERE kind IN ('engine', 'friend', 'board');
CREATE INDEX results_by_player ON results (player, variant);
COMMIT;
