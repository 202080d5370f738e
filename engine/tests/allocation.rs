//! Checks that move generation and search never allocate. Counting allocations needs a global allocator, so
//! this test has a binary of its own.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use engine::search::{Limits, Request, Searcher, Signals};
use engine::{Game, Position, Variant};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[allow(unsafe_code)]
// SAFETY: every call is passed on to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn generation_and_search_do_not_allocate() {
    let game = Game::new(Position::start(Variant::Sacrifice));
    let mut searcher = Searcher::new(1);
    let before = ALLOCATIONS.get();
    assert!(before > 0, "the counter works");

    assert_eq!(game.position().perft(3), 101_990);
    let report = searcher.search(&Request::new(&game, Limits::depth(7)), &Signals::default(), |_| {});
    assert_eq!(report.depth, 7);
    assert_eq!(ALLOCATIONS.get(), before);
}
