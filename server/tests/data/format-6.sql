-- What format 6 added to the samples before it. Every later release must open this; never edit it.
PRAGMA user_version = 6;
ALTER TABLE games ADD COLUMN opening_keywords TEXT NOT NULL DEFAULT '';
CREATE TABLE position_blocks (
    block    INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL DEFAULT 1,
    indexed  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE TABLE position_entries (
    id      INTEGER PRIMARY KEY,
    entries BLOB NOT NULL
) STRICT;
CREATE TABLE position_index (fingerprint INTEGER NOT NULL) STRICT;
INSERT INTO position_index VALUES (0);
INSERT INTO position_blocks (block) SELECT DISTINCT rowid / 256 FROM games;
CREATE TRIGGER index_new_game AFTER INSERT ON games BEGIN
    INSERT INTO position_blocks (block) VALUES (new.rowid / 256) ON CONFLICT DO UPDATE SET revision = revision + 1;
END;
CREATE TRIGGER index_changed_game AFTER UPDATE OF revision ON games BEGIN
    UPDATE position_blocks SET revision = revision + 1 WHERE block = new.rowid / 256;
END;
CREATE TRIGGER index_deleted_game AFTER DELETE ON games BEGIN
    UPDATE position_blocks SET revision = revision + 1 WHERE block = old.rowid / 256;
END;
UPDATE position_blocks SET indexed = revision;
