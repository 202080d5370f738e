-- What format 7 added to the samples before it. Every later release must open this; never edit it.
PRAGMA user_version = 7;
CREATE TABLE notes (
    id TEXT NOT NULL REFERENCES games ON DELETE CASCADE, author TEXT NOT NULL, revision INTEGER NOT NULL,
    pgn TEXT NOT NULL, PRIMARY KEY (id, author)
) STRICT;
CREATE TABLE repetitions (
    solver TEXT NOT NULL, puzzle TEXT NOT NULL, game TEXT REFERENCES games ON DELETE CASCADE, fault TEXT,
    successes INTEGER NOT NULL DEFAULT 0, has_slipped INTEGER NOT NULL DEFAULT 0, due_at INTEGER DEFAULT (unixepoch()),
    UNIQUE (solver, puzzle)
) STRICT;
CREATE INDEX repetitions_by_game ON repetitions (game) WHERE game IS NOT NULL;
CREATE TABLE lessons (solver TEXT NOT NULL, lesson TEXT NOT NULL, UNIQUE (solver, lesson)) STRICT;

INSERT INTO notes VALUES ('timed', '', 1, '[Variant "Sacrifice"] {mine} *');
INSERT INTO repetitions VALUES ('', 'chess-0', 'imported',
    '{"lead_in":{"variant":"chess","fen":null,"moves":[]},"played":"e2e4","better":"d2d4"}', 1, 0, 0);
INSERT INTO lessons VALUES ('', 'castling');
UPDATE reviews SET findings = '{"method":{"engine":"Hoplite 0.1.0, network 0","slope":0.0037},"moves":[{
    "best":{"score":{"centipawns":30},"line":["d2d4"]},"played":{"score":{"centipawns":-90},"line":["e2e4","e7e5"]},
    "drop":11.0,"severity":"mistake","credit":null}]}';
