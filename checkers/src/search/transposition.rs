//! The transposition table. Kings reach the same position by very many routes.

/// Four mebibytes.
const MAX_ENTRIES: u64 = 1 << 18;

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
    /// The best move's place in the generator's order.
    pub best: u16,
    pub bound: Bound,
}

pub struct TranspositionTable(Vec<Entry>);

impl TranspositionTable {
    /// A table that suits a search of about this many nodes.
    pub fn for_nodes(nodes: u64) -> TranspositionTable {
        TranspositionTable(vec![Entry::default(); nodes.min(MAX_ENTRIES).next_power_of_two() as usize])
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
