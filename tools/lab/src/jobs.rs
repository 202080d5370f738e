//! Running many independent jobs on all cores, and showing their progress.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Shows progress and the time left: as a bar on a terminal, and as an occasional line in a log.
pub struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    const LINE_INTERVAL: Duration = Duration::from_secs(30);

    pub fn new(steps: u64) -> Progress {
        let style = ProgressStyle::with_template("{bar:24} {pos}/{len}, {eta} left  {msg}")
            .expect("a valid template");
        Progress { bar: ProgressBar::new(steps).with_style(style), last_line: Instant::now() }
    }

    /// Prints a line of results, above the bar.
    pub fn print(&self, line: &str) {
        self.bar.suspend(|| println!("{line}"));
    }

    /// Counts one step as done, and shows `status` beside the count.
    pub fn advance(&mut self, status: String) {
        self.bar.inc(1);
        if self.bar.is_hidden() && self.last_line.elapsed() >= Progress::LINE_INTERVAL {
            self.last_line = Instant::now();
            let done = self.bar.position();
            let steps = self.bar.length().unwrap_or_default();
            eprintln!("{done}/{steps}, {} left  {status}", HumanDuration(self.bar.eta()));
        }
        self.bar.set_message(status);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Runs `work` for each number, and hands the results to `collect` as they come, until `collect` breaks.
/// Each thread keeps its own state, which starts as the default.
pub fn run<State: Default, T: Send>(
    numbers: Range<u64>,
    threads: usize,
    work: impl Fn(&mut State, u64) -> Result<T> + Sync,
    mut collect: impl FnMut(T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let next = AtomicU64::new(numbers.start);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..threads.max(1) {
            let sender = sender.clone();
            let next = &next;
            let work = &work;
            scope.spawn(move || {
                let mut state = State::default();
                loop {
                    let number = next.fetch_add(1, Ordering::Relaxed);
                    // Sending fails once the collector has stopped.
                    if number >= numbers.end || sender.send(work(&mut state, number)).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        for result in results {
            if collect(result?)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}
