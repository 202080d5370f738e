//! The operations of [`Vectors`](super::Vectors) in AVX2, whose registers hold 16 numbers of a row.
//!
//! PEXT and PDEP are not used: they are very slow on some processors that have AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Row;

type Registers = [__m256i; Row::LENGTH / 16];

pub fn is_available() -> bool {
    is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("avx2")
}

#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
pub fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(always)]
fn registers(row: &Row) -> &Registers {
    // SAFETY: the two types have the same size, a row is the more aligned, and any bits are valid in both.
    unsafe { transmute(row) }
}

#[inline(always)]
fn registers_mut(row: &mut Row) -> &mut Registers {
    // SAFETY: as in `registers`.
    unsafe { transmute(row) }
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn add_row(sums: &mut Row, weights: &Row, sign: i16) {
    let sign = _mm256_set1_epi16(sign);
    for (sum, &weight) in registers_mut(sums).iter_mut().zip(registers(weights)) {
        *sum = _mm256_add_epi16(*sum, _mm256_mullo_epi16(weight, sign));
    }
}

#[target_feature(enable = "avx2")]
#[inline]
pub fn weighted_squares(values: &[Row], weights: &[Row], ceiling: i16) -> i32 {
    let zero = _mm256_setzero_si256();
    let ceiling = _mm256_set1_epi16(ceiling);
    let mut totals = zero;
    for (values, weights) in values.iter().zip(weights) {
        for (&value, &weight) in registers(values).iter().zip(registers(weights)) {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(value, zero), ceiling);
            let weighted = _mm256_mullo_epi16(clipped, weight);
            totals = _mm256_add_epi32(totals, _mm256_madd_epi16(weighted, clipped));
        }
    }
    let four = _mm_add_epi32(_mm256_castsi256_si128(totals), _mm256_extracti128_si256::<1>(totals));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(two).wrapping_add(_mm_extract_epi32::<1>(two))
}
