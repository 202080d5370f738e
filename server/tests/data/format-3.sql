-- What format 3 added to the sample of format 2. Every later release must open this; never edit it.
PRAGMA user_version = 3;
CREATE TABLE reviews (id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, line TEXT NOT NULL, findings TEXT NOT NULL) STRICT;
CREATE TABLE attempts (
    solver TEXT NOT NULL, puzzle TEXT NOT NULL, is_clean INTEGER NOT NULL, is_solved INTEGER NOT NULL,
    endings INTEGER NOT NULL, UNIQUE (solver, puzzle)
) STRICT;
INSERT INTO reviews VALUES ('imported', 'chess rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 e2e4',
    '[{"score":{"centipawns":30},"line":["d2d4"]},{"score":{"mate":4},"line":["e7e5"]}]');
INSERT INTO attempts VALUES ('', '0340c44e', 1, 1, 1);
