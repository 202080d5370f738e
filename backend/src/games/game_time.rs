//! The time that games go by. It stands still while the server does, as after Ctrl-Z or while a laptop sleeps, so
//! that nobody loses on time or counts as absent for that.

use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// A thread reads the time this often.
const TICK: Duration = Duration::from_millis(100);
/// A longer gap between two readings means that the process was not running.
const LONGEST_GAP: Duration = Duration::from_millis(500);

struct Stopwatch {
    last_reading: Instant,
    stood_still: Duration,
}

impl Stopwatch {
    fn read(&mut self, real_time: Instant) -> Instant {
        let gap = real_time.saturating_duration_since(self.last_reading);
        if gap > LONGEST_GAP {
            self.stood_still += gap;
        }
        self.last_reading = real_time;
        real_time - self.stood_still
    }
}

static STOPWATCH: LazyLock<Mutex<Stopwatch>> = LazyLock::new(|| {
    thread::spawn(|| {
        loop {
            thread::sleep(TICK);
            now();
        }
    });
    Mutex::new(Stopwatch { last_reading: Instant::now(), stood_still: Duration::ZERO })
});

/// The present moment. It can be compared only with other moments from this function.
pub fn now() -> Instant {
    let mut stopwatch = STOPWATCH.lock();
    stopwatch.read(Instant::now())
}

/// How long the server has stood still, in all.
pub fn stood_still() -> Duration {
    now();
    STOPWATCH.lock().stood_still
}

/// The time from now until a moment, which is zero once the moment has passed.
pub fn until(moment: Instant) -> Duration {
    moment.saturating_duration_since(now())
}
