-- A seat against a friend now holds a player's id. Older seats hold a browser's key, which is that browser's id as
-- a guest, so they stay with that browser. This column has the browser in which the owner took a seat.
ALTER TABLE games ADD COLUMN owner_browser TEXT;

-- A replay is a game that was taken up again after its end. Only the copy of its first ending is counted.
ALTER TABLE games ADD COLUMN is_replay INTEGER NOT NULL DEFAULT 0;
-- The ply at which a resignation was withdrawn, until a person next moves.
ALTER TABLE games ADD COLUMN resumed_ply INTEGER;

-- The games in which a player made the fault behind a puzzle of "My mistakes". The fault is JSON.
CREATE TABLE faults (
    player TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    fault  TEXT NOT NULL,
    UNIQUE (player, puzzle, game)
) STRICT;
CREATE INDEX faults_by_game ON faults (game);
INSERT INTO faults SELECT player, puzzle, game, fault FROM repetitions WHERE game NOT NULL AND fault NOT NULL;
DROP INDEX repetitions_by_game;
ALTER TABLE repetitions DROP COLUMN game;
ALTER TABLE repetitions DROP COLUMN fault;
CREATE TRIGGER forget_puzzle AFTER DELETE ON faults
WHEN NOT EXISTS (SELECT 1 FROM faults WHERE player = old.player AND puzzle = old.puzzle) BEGIN
    DELETE FROM repetitions WHERE player = old.player AND puzzle = old.puzzle;
END;

-- A puzzle is solved once it has been played through with no wrong move and no help.
UPDATE attempts SET is_solved = 0 WHERE NOT is_clean AND NOT EXISTS (
    SELECT 1 FROM repetitions WHERE player = attempts.player AND puzzle = attempts.puzzle AND successes > 0
);
-- The day of the first attempt, counted from 1970. It is not known for older attempts.
ALTER TABLE attempts ADD COLUMN day INTEGER;

-- The games that an import skipped because the library had them. Undoing the import that stored such a game
-- hands it to the import here.
CREATE TABLE duplicates (
    game   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    import TEXT NOT NULL,
    PRIMARY KEY (game, import)
) STRICT, WITHOUT ROWID;
CREATE INDEX duplicates_by_import ON duplicates (import);
DROP TRIGGER forget_import;
CREATE TRIGGER forget_import AFTER DELETE ON games WHEN old.import NOT NULL BEGIN
    DELETE FROM imports WHERE id = old.import
        AND NOT EXISTS (SELECT 1 FROM games WHERE import = old.import)
        AND NOT EXISTS (SELECT 1 FROM duplicates WHERE import = old.import);
END;

-- The games that a large deletion has yet to reach.
CREATE TABLE deletions (id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE) STRICT, WITHOUT ROWID;

-- The server finishes this migration. It reads again the dates that it could not read before, and it
-- rewrites the texts of checkers games.
