//! What the club knows only while the server runs: who is here, the open challenges, and the countdowns.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use model::{Challenge, MemberId};

/// A member still counts as here for this long after their last socket closed, since going to another page
/// closes one.
const LINGER: Duration = Duration::from_secs(10);
/// A challenge, or a link that gives a seat back, lapses after this long.
const LIFETIME: Duration = Duration::from_mins(15);

#[derive(Default)]
pub struct Lobby {
    /// Each member's open sockets, and when they were last seen.
    visits: HashMap<MemberId, (usize, Instant)>,
    challenges: Vec<(Challenge, Instant)>,
    /// For each member who has lost their seat, the secret that gives it back.
    seat_secrets: HashMap<MemberId, (String, Instant)>,
    /// The pauses between rounds, by the tournament's id.
    pub countdowns: HashMap<String, Countdown>,
}

#[derive(Clone, PartialEq)]
pub struct Countdown {
    /// The number of rounds that came before the pause.
    pub rounds: usize,
    /// When the next round starts, in game time.
    pub ends_at: Instant,
    /// Why the round could not be started then.
    pub problem: Option<String>,
}

impl Lobby {
    /// Notes that a member has opened sockets, or closed them if `sockets` is negative.
    pub fn note_visit(&mut self, member: MemberId, sockets: isize) {
        let open = self.visits.get(&member).map_or(0, |(open, _)| *open);
        self.visits.insert(member, (open.saturating_add_signed(sockets), Instant::now()));
    }

    pub fn is_here(&self, member: MemberId) -> bool {
        self.visits
            .get(&member)
            .is_some_and(|(sockets, last_seen)| *sockets > 0 || last_seen.elapsed() < LINGER)
    }

    pub fn challenges(&self) -> impl Iterator<Item = &Challenge> {
        self.challenges.iter().map(|(challenge, _)| challenge)
    }

    pub fn add_challenge(&mut self, challenge: Challenge) {
        self.challenges.push((challenge, Instant::now()));
    }

    /// Keeps the challenges for which `keep` returns true. It may change them too.
    pub fn retain_challenges(&mut self, mut keep: impl FnMut(&mut Challenge) -> bool) {
        self.challenges.retain_mut(|(challenge, _)| keep(challenge));
    }

    /// Drops the challenges that have lapsed, and returns whether there were any.
    pub fn expire_challenges(&mut self) -> bool {
        let before = self.challenges.len();
        self.challenges.retain(|(_, made)| made.elapsed() < LIFETIME);
        self.challenges.len() < before
    }

    pub fn set_seat_secret(&mut self, member: MemberId, secret: String) {
        self.seat_secrets.insert(member, (secret, Instant::now()));
    }

    /// The member whose seat a secret gives back.
    pub fn seat_for(&self, secret: &str) -> Option<MemberId> {
        let mut valid = self.seat_secrets.iter().filter(|(_, (_, made))| made.elapsed() < LIFETIME);
        valid.find(|(_, (own, _))| own == secret).map(|(member, _)| *member)
    }

    pub fn forget_seat_secret(&mut self, member: MemberId) {
        self.seat_secrets.remove(&member);
    }
}
