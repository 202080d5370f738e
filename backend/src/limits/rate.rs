//! A limit on how often a client may do something.

use std::num::NonZeroU32;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use model::{ApiError, ErrorKind};

use super::Client;

pub struct Rate {
    things: &'static str,
    flag: &'static str,
    a_minute: NonZeroU32,
    limiter: DefaultKeyedRateLimiter<Client>,
}

impl Rate {
    /// A client may spend a minute's allowance at once, and gets it back evenly over a minute.
    pub fn new(things: &'static str, flag: &'static str, a_minute: NonZeroU32) -> Rate {
        Rate { things, flag, a_minute, limiter: RateLimiter::keyed(Quota::per_minute(a_minute)) }
    }

    pub fn spend(&self, client: Client) -> Result<(), ApiError> {
        let Rate { things, flag, a_minute, limiter } = self;
        limiter.retain_recent();
        limiter.check_key(&client).map_err(|refusal| {
            let wait = refusal.wait_time_from(limiter.clock().now()).as_secs() + 1;
            ErrorKind::TooMany.because(format!(
                "One address may start at most {a_minute} {things} a minute. Try again in {wait} s, or raise {flag}."
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_client_has_an_allowance_of_its_own() {
        let rate = Rate::new("things", "--flag", NonZeroU32::new(2).unwrap());
        let other = Client::at("10.0.0.1".parse().unwrap());
        let allowed =
            [Client::LOCAL, Client::LOCAL, Client::LOCAL, other].map(|client| rate.spend(client).is_ok());
        assert_eq!(allowed, [true, true, false, true]);
    }
}
