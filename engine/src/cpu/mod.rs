//! Using what the machine offers, from a build that runs anywhere: newer instructions, prefetching
//! and huge pages. This module holds all of the engine's `unsafe`.
//!
//! Bitboards need fast instructions to count, find and clear bits, and the network needs wide vectors.
//! Baseline x86-64 has neither, so each hot function is compiled once for each set of [`Instructions`], and
//! one copy is chosen at run time. Arm needs only the portable copy.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod memory;
mod vectors;

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) use memory::{prefer_huge_pages, prefetch};
pub use vectors::Vectors;
pub(crate) use vectors::{Change, ChangeList, Row};

/// A set of processor instructions. Each set includes the ones before it, and all give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Instructions {
    /// The instructions that every processor of this architecture has.
    Portable = 1,
    /// AVX2, with POPCNT, LZCNT, BMI1 and BMI2.
    Avx2,
    /// AVX-512, as Intel has had it since Ice Lake and AMD since Zen 4. Earlier processors with AVX-512 lack
    /// its instructions for bytes, and use AVX2.
    Avx512,
}

/// The instructions in use, or zero before they are chosen. Every node needs the answer, so the processor is
/// asked only once.
static CHOICE: AtomicU8 = AtomicU8::new(0);

impl Instructions {
    /// Returns the best set that this processor has.
    fn best() -> Instructions {
        #[cfg(target_arch = "x86_64")]
        if avx2::is_available() {
            return if avx512::is_available() { Instructions::Avx512 } else { Instructions::Avx2 };
        }
        Instructions::Portable
    }

    /// Returns the set in use, which is never better than [`Instructions::best`].
    #[inline(always)]
    fn chosen() -> Instructions {
        #[cold]
        fn choose() -> Instructions {
            _ = CHOICE.compare_exchange(0, Instructions::best() as u8, Relaxed, Relaxed);
            Instructions::chosen()
        }
        match CHOICE.load(Relaxed) {
            3 => Instructions::Avx512,
            2 => Instructions::Avx2,
            1 => Instructions::Portable,
            _ => choose(),
        }
    }
}

/// Makes the whole process use nothing newer than `limit`, so that the code for older processors can be
/// tested on any machine.
pub fn limit_instructions(limit: Instructions) {
    CHOICE.store(limit.min(Instructions::best()) as u8, Relaxed);
}

/// Makes the whole process use the portable code.
pub fn use_portable_code() {
    limit_instructions(Instructions::Portable);
}

/// Runs `work` with the best instructions available. Only code that is inlined into it benefits,
/// so the closure and what it calls are marked `#[inline(always)]`.
#[inline(always)]
pub fn dispatch<R>(work: impl FnOnce() -> R) -> R {
    dispatch_with_vectors(
        #[inline(always)]
        |_| work(),
    )
}

/// Like [`dispatch`], but also gives `work` the vector operations of those instructions.
#[inline(always)]
pub fn dispatch_with_vectors<R>(work: impl FnOnce(Vectors) -> R) -> R {
    Vectors::chosen().run(work)
}
