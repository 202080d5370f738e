-- What format 3 could store and not open again. Every later release must open this; never edit it.
INSERT INTO games (id, revision, variant, start_fen, moves, white, black, outcome, paused, kind, keywords, rematch)
VALUES ('game-type', 0, 'chess', 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', 'e2e4', '"human"', '"human"',
    'unfinished', 0, 'imported', '', NULL);
INSERT INTO documents VALUES ('game-type', '[Event "?"]
[Result "*"]
[GameType "21"]

1. e4 *

');
UPDATE games SET rematch = 'deleted' WHERE id = 'timed';
