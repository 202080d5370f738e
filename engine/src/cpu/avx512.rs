//! The operations of [`Vectors`](super::Vectors) in AVX-512, whose registers hold 32 numbers of a row.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::{MaybeUninit, transmute};

use super::{Change, ChangeList, Row};

type Registers = [__m512i; Row::LENGTH / 32];

/// Whether the processor has what this module needs beyond [`avx2::is_available`](super::avx2::is_available).
pub fn is_available() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
}

#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2")]
pub fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(always)]
fn registers(row: &Row) -> &Registers {
    // SAFETY: the two types have the same size and alignment, and any bits are valid in both.
    unsafe { transmute(row) }
}

#[inline(always)]
fn registers_mut(row: &mut Row) -> &mut Registers {
    // SAFETY: as in `registers`.
    unsafe { transmute(row) }
}

#[inline(always)]
const fn from_words(words: [u64; 8]) -> __m512i {
    // SAFETY: the two types have the same size, and any bits are valid in both.
    unsafe { transmute(words) }
}

/// Builds a constant register of 64 bytes from a formula for each byte.
macro_rules! bytes {
    (|$index:ident| $formula:expr) => {
        const {
            let mut words = [0; 8];
            let mut $index = 0;
            while $index < 64 {
                words[$index / 8] |= ($formula as u64) << ($index % 8 * 8);
                $index += 1;
            }
            from_words(words)
        }
    };
}

#[target_feature(enable = "avx512bw")]
#[inline]
pub fn add_row(sums: &mut Row, weights: &Row, sign: i16) {
    let sign = _mm512_set1_epi16(sign);
    for (sum, &weight) in registers_mut(sums).iter_mut().zip(registers(weights)) {
        *sum = _mm512_add_epi16(*sum, _mm512_mullo_epi16(weight, sign));
    }
}

#[target_feature(enable = "avx512bw")]
#[inline]
pub fn weighted_squares(values: &[Row], weights: &[Row], ceiling: i16) -> i32 {
    let zero = _mm512_setzero_si512();
    let ceiling = _mm512_set1_epi16(ceiling);
    let mut totals = zero;
    for (values, weights) in values.iter().zip(weights) {
        for (&value, &weight) in registers(values).iter().zip(registers(weights)) {
            let clipped = _mm512_min_epi16(_mm512_max_epi16(value, zero), ceiling);
            let weighted = _mm512_mullo_epi16(clipped, weight);
            totals = _mm512_add_epi32(totals, _mm512_madd_epi16(weighted, clipped));
        }
    }
    _mm512_reduce_add_epi32(totals)
}

/// Writes the changes at the start of `list`, and returns their number.
///
/// Each register of bits is squeezed twice: first to the bytes that have changed, and then to the bits that
/// have. A move seldom changes more than eight bytes of a register, so the branches are predictable.
#[target_feature(enable = "popcnt,bmi2,avx512bw,avx512vbmi,avx512vbmi2")]
#[inline]
pub fn write_changes<const WORDS: usize>(
    earlier: &[u64; WORDS],
    now: &[u64; WORDS],
    list: &mut ChangeList,
) -> usize {
    let mut count = 0;
    for register in 0..WORDS.div_ceil(8) {
        let load = |words: &[u64; WORDS]| {
            from_words(std::array::from_fn(|word| words.get(8 * register + word).copied().unwrap_or(0)))
        };
        let now = load(now);
        let difference = _mm512_xor_si512(now, load(earlier));
        let byte_numbers = _mm512_add_epi8(bytes!(|index| index), _mm512_set1_epi8((64 * register) as i8));
        let mut changed_bytes = _mm512_test_epi8_mask(difference, difference);
        loop {
            let eight_bytes = _pdep_u64(0xff, changed_bytes);
            let gather = |bytes| _mm512_maskz_compress_epi8(eight_bytes, bytes);
            let as_bits = |bytes| _mm_cvtsi128_si64(_mm512_castsi512_si128(gather(bytes))) as u64;
            let changed_bits = as_bits(difference);

            // Each of the 64 gathered bits has a lane. A `Change` is its byte's number, followed by a byte
            // that holds its place in that byte and whether it is on.
            let high = _mm512_permutexvar_epi8(bytes!(|index| index / 8), gather(byte_numbers));
            let places = bytes!(|index| (index % 8) << Change::INDEX_SHIFT);
            let low = _mm512_mask_add_epi8(places, as_bits(now), places, _mm512_set1_epi8(1));
            let high = _mm512_maskz_compress_epi8(changed_bits, high);
            let low = _mm512_maskz_compress_epi8(changed_bits, low);

            let found = changed_bits.count_ones() as usize;
            let first_half = bytes!(|index| index / 2 + index % 2 * 64);
            store(&mut list.0[count..], _mm512_permutex2var_epi8(low, first_half, high));
            if found > 32 {
                let second_half = bytes!(|index| 32 + index / 2 + index % 2 * 64);
                store(&mut list.0[count + 32..], _mm512_permutex2var_epi8(low, second_half, high));
            }
            count += found;
            changed_bytes ^= eight_bytes;
            if changed_bytes == 0 {
                break;
            }
        }
    }
    count
}

/// Writes a register of 32 changes at the start of `list`.
#[inline(always)]
fn store(list: &mut [MaybeUninit<Change>], changes: __m512i) {
    // SAFETY: the two types have the same size, and any bits are a valid `Change`.
    list[..32].copy_from_slice(&unsafe { transmute::<__m512i, [MaybeUninit<Change>; 32]>(changes) });
}
