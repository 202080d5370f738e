//! Using what the machine offers, from a build that runs anywhere: newer instructions, prefetching
//! and huge pages. This is all of the engine's `unsafe`.
//!
//! Bitboards need fast instructions to count, find and clear bits, and the network needs wide vectors.
//! Baseline x86-64 has neither, so the hot functions are compiled twice and one copy is chosen at run time.
//! PEXT is not used: it is very slow on some processors that have it. Arm needs no second copy.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

/// Which copy of the hot functions runs. Every node needs the answer, so the processor is asked only once.
static CHOICE: AtomicU8 = AtomicU8::new(UNDECIDED);
const UNDECIDED: u8 = 0;
const PORTABLE: u8 = 1;
#[cfg(target_arch = "x86_64")]
const BIT_INSTRUCTIONS: u8 = 2;

/// Makes the whole process use the portable code, so that it can be tested on any machine.
pub fn use_portable_code() {
    CHOICE.store(PORTABLE, Relaxed);
}

/// Runs `work` with the best instructions available. Only code that is inlined into it benefits,
/// so the closure and what it calls are marked `#[inline(always)]`.
#[inline(always)]
pub fn dispatch<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    match CHOICE.load(Relaxed) {
        #[allow(unsafe_code)]
        // SAFETY: `decide` makes this choice only if the processor has every feature that is enabled.
        BIT_INSTRUCTIONS => return unsafe { with_bit_instructions(work) },
        UNDECIDED => decide(),
        _ => {}
    }
    portably(work)
}

/// Runs `work` with AVX-512 if the processor has it, and otherwise as [`dispatch`] does. The trainer
/// uses this for its long floating-point loops.
#[cfg(feature = "tuning")]
#[inline(always)]
pub fn dispatch_widest<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if CHOICE.load(Relaxed) != PORTABLE && is_x86_feature_detected!("avx512f") {
        #[allow(unsafe_code)]
        // SAFETY: the processor has the one feature that is enabled.
        return unsafe { with_avx512(work) };
    }
    dispatch(work)
}

#[cfg(all(feature = "tuning", target_arch = "x86_64"))]
#[target_feature(enable = "avx512f")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[cold]
fn decide() {
    let has_all = is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("avx2");
    _ = CHOICE.compare_exchange(
        UNDECIDED,
        if has_all { BIT_INSTRUCTIONS } else { PORTABLE },
        Relaxed,
        Relaxed,
    );
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
fn with_bit_instructions<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(never)]
fn portably<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Some values, and a weight for each.
type WeightedRow<'a> = (&'a [i16; 128], &'a [i16; 128]);

/// Clips each value to between 0 and `ceiling`, squares it and weighs it, and returns the wrapping sum.
/// The product of `ceiling` and any weight must fit in 16 bits.
///
/// This is the network's output layer. Left to itself, the compiler uses only half of each AVX2 register for
/// it.
#[inline(always)]
pub(crate) fn weighted_squares(rows: [WeightedRow; 2], ceiling: i16) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if CHOICE.load(Relaxed) == BIT_INSTRUCTIONS {
        #[allow(unsafe_code)]
        // SAFETY: `decide` makes this choice only if the processor has AVX2.
        return unsafe { weighted_squares_avx2(rows, ceiling) };
    }
    weighted_squares_portable(rows, ceiling)
}

#[inline(always)]
fn weighted_squares_portable(rows: [WeightedRow; 2], ceiling: i16) -> i32 {
    let mut total = 0_i32;
    for (values, weights) in rows {
        for (&value, &weight) in values.iter().zip(weights) {
            let clipped = value.clamp(0, ceiling);
            total = total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
        }
    }
    total
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
#[allow(unsafe_code)]
fn weighted_squares_avx2(rows: [WeightedRow; 2], ceiling: i16) -> i32 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    // SAFETY: the two types have the same size, and every bit pattern is valid in both.
    let vector = |lanes: &[i16; 16]| unsafe { transmute::<[i16; 16], __m256i>(*lanes) };
    let zero = _mm256_setzero_si256();
    let ceiling = _mm256_set1_epi16(ceiling);
    let mut totals = zero;
    for (values, weights) in rows {
        for (values, weights) in values.as_chunks().0.iter().zip(weights.as_chunks().0) {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(vector(values), zero), ceiling);
            let weighted = _mm256_mullo_epi16(clipped, vector(weights));
            totals = _mm256_add_epi32(totals, _mm256_madd_epi16(weighted, clipped));
        }
    }
    // SAFETY: the two types have the same size, and every bit pattern is valid in both.
    let totals = unsafe { transmute::<__m256i, [i32; 8]>(totals) };
    totals.into_iter().fold(0, i32::wrapping_add)
}

/// Starts loading a value into the cache, so that other work can hide the wait. Set `ONCE` for a value
/// that will not be needed again soon, so that it evicts less from the cache.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn prefetch<const ONCE: bool>(value: &impl Sized) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes the value.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_NTA, _MM_HINT_T0, _mm_prefetch};
        let address = std::ptr::from_ref(value).cast();
        if ONCE { _mm_prefetch::<_MM_HINT_NTA>(address) } else { _mm_prefetch::<_MM_HINT_T0>(address) }
    }
}

/// Asks for fresh memory to be mapped in huge pages. Random access to a large table otherwise spends
/// much of its time on translating addresses.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub(crate) fn prefer_huge_pages<T>(memory: &mut [std::mem::MaybeUninit<T>]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        if let Some(length) = size_of_val(memory).checked_sub(skipped) {
            #[allow(unsafe_code)]
            // SAFETY: the range lies within `memory`, and this advice never changes its contents.
            unsafe {
                libc::madvise(start.add(skipped).cast(), length - length % HUGE_PAGE, libc::MADV_HUGEPAGE);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_output_layer_gives_the_same_sum_with_any_instructions() {
        let mut rng = fastrand::Rng::with_seed(1);
        // The first dispatch chooses the instructions.
        dispatch(|| ());
        for _ in 0..100 {
            let values = std::array::from_fn(|_| rng.i16(-300..600));
            let weights = std::array::from_fn(|_| rng.i16(-128..=128));
            let rows = [(&values, &weights), (&[255; 128], &[128; 128])];
            assert_eq!(weighted_squares(rows, 255), weighted_squares_portable(rows, 255));
        }
    }
}
