//! The transposition table: a hash table of search results. It matters most in endings, where kings reach the
//! same position by very many routes.

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Bound {
    #[default]
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub key: u64,
    pub score: i16,
    pub depth: i16,
    /// The best move's index in the generator's order.
    pub best: u16,
    pub bound: Bound,
}

pub struct TranspositionTable(Vec<Entry>);

impl TranspositionTable {
    /// Creates a table of at most this size. Size 0 gives a minimal table, which holds a few thousand nodes
    /// and is quick to clear.
    pub fn new(megabytes: usize) -> TranspositionTable {
        const LEAST_ENTRIES: usize = 1 << 12;
        let entries = ((megabytes << 20) / size_of::<Entry>()).max(LEAST_ENTRIES);
        TranspositionTable(vec![Entry::default(); 1 << entries.ilog2()])
    }

    pub fn clear(&mut self) {
        self.0.fill(Entry::default());
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        Some(self.0[self.index(key)]).filter(|entry| entry.key == key)
    }

    pub fn put(&mut self, entry: Entry) {
        let index = self.index(entry.key);
        self.0[index] = entry;
    }
}
