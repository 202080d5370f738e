//! A limit on how often a client may do something.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use model::{ApiError, ErrorKind};
use parking_lot::Mutex;

use super::Client;

const PERIOD: Duration = Duration::from_secs(60);

pub struct Rate {
    things: &'static str,
    flag: &'static str,
    each: usize,
    /// When the current period began, and each client's count in it.
    period: Mutex<(Instant, HashMap<Client, usize>)>,
}

impl Rate {
    pub fn new(things: &'static str, flag: &'static str, each: usize) -> Rate {
        Rate { things, flag, each, period: Mutex::new((Instant::now(), HashMap::new())) }
    }

    pub fn spend(&self, client: Client) -> Result<(), ApiError> {
        self.spend_at(client, Instant::now())
    }

    fn spend_at(&self, client: Client, now: Instant) -> Result<(), ApiError> {
        let (began, counts) = &mut *self.period.lock();
        if counts.is_empty() || now >= *began + PERIOD {
            (*began, *counts) = (now, HashMap::new());
        }
        let (count, Rate { things, flag, each, .. }) = (counts.entry(client).or_default(), self);
        if *count >= self.each {
            let wait = (*began + PERIOD - now).as_secs() + 1;
            return Err(ErrorKind::TooMany.because(format!(
                "One address may start at most {each} {things} a minute. Try again in {wait} s, or raise {flag}."
            )));
        }
        *count += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_starts_again_each_minute() {
        let (rate, now) = (Rate::new("things", "--flag", 2), Instant::now());
        let allowed = [0, 1, 59, 60]
            .map(|second| rate.spend_at(Client::LOCAL, now + Duration::from_secs(second)).is_ok());
        assert_eq!(allowed, [true, true, false, true]);
    }
}
