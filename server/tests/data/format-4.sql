-- What format 4 added to the samples before it. Every later release must open this; never edit it.
PRAGMA user_version = 4;
ALTER TABLE games RENAME COLUMN offer TO offers;
ALTER TABLE games ADD COLUMN declined TEXT;
ALTER TABLE games ADD COLUMN watch_id TEXT;
UPDATE games SET watch_id = 'watching', offers = '[{"kind":"draw","by":"white"},{"kind":"takeback","by":"black"}]'
WHERE id = 'timed';
