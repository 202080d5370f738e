-- There is one club, with one row.
CREATE TABLE club (is_closed INTEGER NOT NULL) STRICT;
INSERT INTO club VALUES (0);

-- A member who leaves keeps their row, since results name it, and gets it back if they join again.
CREATE TABLE members (
    id         INTEGER PRIMARY KEY,
    -- NULL once the member's browser has taken over another member's seat.
    player     TEXT UNIQUE,
    name       TEXT NOT NULL,
    has_left   INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE tournaments (
    id      TEXT PRIMARY KEY,
    -- The organiser.
    player  TEXT NOT NULL,
    -- The name, the settings and the entrants, as JSON.
    details TEXT NOT NULL
) STRICT;

-- Every game of the club, and every bye. A result outlives its game and its tournament, so that ratings stay.
CREATE TABLE pairings (
    game          TEXT UNIQUE REFERENCES games ON DELETE SET NULL,
    variant       TEXT NOT NULL,
    white_member  INTEGER REFERENCES members,
    black_member  INTEGER REFERENCES members,
    result        TEXT,
    is_rated      INTEGER NOT NULL DEFAULT 0,
    -- Seconds since 1970, with their fraction. Ratings take the results in this order.
    finished_at   REAL,
    -- These are NULL for a challenge. Rounds and boards count from 1, and entrants from 0.
    tournament    TEXT REFERENCES tournaments ON DELETE SET NULL,
    round         INTEGER,
    board         INTEGER,
    white_entrant INTEGER,
    black_entrant INTEGER,
    UNIQUE (tournament, round, board)
) STRICT;

-- The challenge or the tournament that a game of the club belongs to, as JSON.
ALTER TABLE games ADD COLUMN occasion TEXT;
CREATE INDEX running_club_games ON games (id) WHERE occasion NOT NULL AND outcome = 'ongoing';
