-- The rating of an engine that played between two levels. `level` is then the lower of the two.
ALTER TABLE results ADD COLUMN matched_rating INTEGER;
