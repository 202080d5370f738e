CREATE TABLE studies (
    id     TEXT PRIMARY KEY,
    -- The author.
    player TEXT NOT NULL,
    -- NULL for a study that goes by its first chapter's name.
    name   TEXT,
    -- For a study that was made of the theory: the side and the position that it was made for.
    origin TEXT
) STRICT;
CREATE INDEX studies_by_player ON studies (player);

-- Every saved analysis is a chapter of exactly one study.
CREATE TABLE chapters (
    game      TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    study     TEXT NOT NULL REFERENCES studies,
    place     INTEGER NOT NULL,
    -- NULL for a chapter that goes by its game's event or players.
    name      TEXT,
    -- NULL for the side that moves first in the chapter.
    side      TEXT,
    is_lesson INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX chapters_by_study ON chapters (study, place);

CREATE TRIGGER delete_empty_study AFTER DELETE ON chapters
WHEN NOT EXISTS (SELECT 1 FROM chapters WHERE study = old.study) BEGIN
    DELETE FROM studies WHERE id = old.study;
END;

INSERT INTO studies (id, player) SELECT id, player FROM games WHERE kind = 'analysis' ORDER BY rowid;
INSERT INTO chapters (game, study, place) SELECT id, id, 0 FROM studies;

-- What pupils have done in the lessons.
CREATE TABLE lesson_results (
    chapter   TEXT NOT NULL REFERENCES chapters ON DELETE CASCADE,
    player    TEXT NOT NULL,
    is_solved INTEGER NOT NULL,
    slips     INTEGER NOT NULL,
    UNIQUE (chapter, player)
) STRICT;
CREATE INDEX lesson_results_by_player ON lesson_results (player);

-- The studies whose lines a player practises. Each move's schedule is in `repetitions`.
CREATE TABLE repertoires (
    player TEXT NOT NULL,
    study  TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
    UNIQUE (player, study)
) STRICT;
CREATE INDEX repertoires_by_study ON repertoires (study);

-- Each player's latest run of ever harder puzzles.
CREATE TABLE streaks (
    player  TEXT NOT NULL,
    variant TEXT NOT NULL,
    length  INTEGER NOT NULL,
    best    INTEGER NOT NULL,
    is_over INTEGER NOT NULL,
    -- The puzzle that has been posed and not yet solved or missed.
    puzzle  TEXT,
    UNIQUE (player, variant)
) STRICT;

-- A first attempt that was made in a streak does not count for the puzzle rating.
ALTER TABLE attempts ADD COLUMN is_rated INTEGER NOT NULL DEFAULT 1;
