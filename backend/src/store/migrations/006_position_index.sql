-- The name that Hoplite gives the opening, as the search looks for it. The index fills it in for older games.
ALTER TABLE games ADD COLUMN opening_keywords TEXT NOT NULL DEFAULT '';

-- The position index, which `store/positions` describes. It can always be built again from the games.
-- A block is 256 games by rowid, and its entries are out of date unless `indexed` equals `revision`.
CREATE TABLE position_blocks (
    block    INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL DEFAULT 1,
    indexed  INTEGER NOT NULL DEFAULT 0
) STRICT;
-- The id is 16 times the block, plus the shard.
CREATE TABLE position_entries (
    id      INTEGER PRIMARY KEY,
    entries BLOB NOT NULL
) STRICT;
-- One row: a hash of the keys and names that the index was built with.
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
