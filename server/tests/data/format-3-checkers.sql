-- A game of checkers, added to the sample of format 3. Every later release must open this; never edit it.
INSERT INTO games (id, revision, variant, start_fen, moves, white, black, outcome, winner, paused, created_at, updated_at, kind, keywords)
VALUES ('checkers', 2, 'checkers', 'B:W22,30:B11,14', '14-18 22x15x8', '"human"', '"human"', 'no-moves', 'white', 0, 1798156800, 1798156800, 'board', 'white black');
