//! A limit on how many of something a client may hold at once.

use std::collections::HashMap;
use std::sync::Arc;

use model::{ApiError, ErrorKind};
use parking_lot::Mutex;

use super::Client;

type Counts = Arc<Mutex<HashMap<Client, usize>>>;

pub struct ConcurrencyLimit {
    things: &'static str,
    flag: &'static str,
    each: usize,
    all: usize,
    counts: Counts,
}

/// One unit of a limit, which is given back when it is dropped.
pub struct Slot {
    client: Client,
    counts: Counts,
}

impl ConcurrencyLimit {
    pub fn new(things: &'static str, flag: &'static str, each: usize, all: usize) -> ConcurrencyLimit {
        ConcurrencyLimit { things, flag, each, all, counts: Counts::default() }
    }

    pub fn take(&self, client: Client) -> Result<Slot, ApiError> {
        let slot = self.force(client);
        let counts = self.counts.lock();
        let own = counts[&client];
        let total = counts.values().sum::<usize>();
        drop(counts);
        let ConcurrencyLimit { things, flag, each, .. } = self;
        if own > self.each {
            Err(ErrorKind::TooMany.because(format!(
                "One address may have at most {each} {things} at once. Try again in a moment, or raise {flag}."
            )))
        } else if total > self.all {
            Err(ErrorKind::Busy.because(format!("The server has too many {things}. Try again in a moment.")))
        } else {
            Ok(slot)
        }
    }

    /// Takes a slot even past the limit, for what cannot be refused, such as the next move of a game under
    /// way.
    pub fn force(&self, client: Client) -> Slot {
        *self.counts.lock().entry(client).or_default() += 1;
        Slot { client, counts: Arc::clone(&self.counts) }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut counts = self.counts.lock();
        if let Some(count @ 2..) = counts.remove(&self.client) {
            counts.insert(self.client, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_client_has_its_own_share_of_a_bounded_whole() {
        let limit = ConcurrencyLimit::new("things", "--flag", 2, 3);
        let [one, same_network, other] =
            ["fd00::1", "fd00::2", "10.0.0.1"].map(|ip| Client::at(ip.parse().unwrap()));
        let mut held = vec![limit.take(one).ok(), limit.take(same_network).ok(), limit.take(other).ok()];
        assert!(held.iter().all(Option::is_some));
        let refusal = |client| limit.take(client).err().map(|error| error.kind);
        assert_eq!([refusal(one), refusal(other)], [Some(ErrorKind::TooMany), Some(ErrorKind::Busy)]);
        held.clear();
        assert_eq!((refusal(one), limit.counts.lock().len()), (None, 0));
    }
}
