-- A database as format 1 wrote it. Every later release must open this; never edit it.
PRAGMA user_version = 1;
CREATE TABLE games (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL, variant TEXT NOT NULL, start_fen TEXT NOT NULL,
    moves TEXT NOT NULL, white TEXT NOT NULL, black TEXT NOT NULL, outcome TEXT NOT NULL, winner TEXT,
    paused INTEGER NOT NULL,
    created_at INTEGER NOT NULL DEFAULT (unixepoch()), updated_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
INSERT INTO games VALUES
    ('resigned', 3, 'sacrifice', 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', 'e2d2r e7e5',
     '"human"', '{"level":4}', 'resignation', 'black', 0, 1798000000, 1798000060),
    ('paused', 2, 'chess', '4k3/8/8/8/8/8/8/R3K3 w Q - 3 20', 'e1c1',
     '{"custom":{"depth":6,"millis":500}}', '{"level":0}', 'ongoing', NULL, 1, 1798000100, 1798000160);
