//! The network's operations on vectors. Each is written here in portable code, which defines its result, and
//! again with explicit instructions where that is faster.

use std::mem::MaybeUninit;

use super::Instructions;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};

/// A number for each of 128 neurons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [i16; Row::LENGTH]);

impl Row {
    pub const LENGTH: usize = 128;
    pub const ZERO: Row = Row([0; Row::LENGTH]);
}

/// A bit that differs between two sets of bits. The bit's number is in the top 11 bits, and the lowest bit
/// tells whether it is now on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Change(u16);

impl Change {
    pub(super) const INDEX_SHIFT: u32 = 5;
    /// The most bits that a set may have.
    pub(super) const MAX_BITS: usize = 1 << (u16::BITS - Change::INDEX_SHIFT);

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 >> Change::INDEX_SHIFT)
    }

    /// Returns 1 if the bit came on, and −1 if it went off.
    #[inline(always)]
    pub fn sign(self) -> i16 {
        2 * (self.0 & 1) as i16 - 1
    }
}

/// Room for a list of changes. The spare entries let a whole vector be written at the end of the list.
pub(crate) struct ChangeList(pub(super) [MaybeUninit<Change>; Change::MAX_BITS + 64]);

impl ChangeList {
    #[inline(always)]
    pub fn new() -> ChangeList {
        ChangeList([const { MaybeUninit::uninit() }; _])
    }
}

/// A set of instructions that this processor is known to have. Inside a dispatch it is a constant, so each
/// operation compiles to just the code for that set.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(Instructions);

#[allow(unsafe_code)]
impl Vectors {
    #[inline(always)]
    pub(super) fn chosen() -> Vectors {
        Vectors(Instructions::chosen())
    }

    /// Returns every set that this processor has, starting with the portable one.
    #[cfg(test)]
    pub(crate) fn available() -> impl Iterator<Item = Vectors> {
        let all = [Instructions::Portable, Instructions::Avx2, Instructions::Avx512];
        all.into_iter().filter(|&set| set <= Instructions::best()).map(Vectors)
    }

    /// Runs the copy of `work` that is compiled for these instructions.
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce(Vectors) -> R) -> R {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Vectors` names only instructions that the processor has.
            Instructions::Avx512 => unsafe {
                avx512::run(
                    #[inline(always)]
                    || work(Vectors(Instructions::Avx512)),
                )
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Instructions::Avx2 => unsafe {
                avx2::run(
                    #[inline(always)]
                    || work(Vectors(Instructions::Avx2)),
                )
            },
            _ => run_portably(
                #[inline(always)]
                || work(Vectors(Instructions::Portable)),
            ),
        }
    }

    /// Whether the registers hold up to six rows. Otherwise they hold one.
    #[inline(always)]
    pub(crate) fn holds_six_rows(self) -> bool {
        self.0 == Instructions::Avx512
    }

    /// Adds `weights` to `sums` if `sign` is 1, and subtracts them if it is −1. The sums wrap.
    #[inline(always)]
    pub(crate) fn add_row(self, sums: &mut Row, weights: &Row, sign: i16) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Vectors` names only instructions that the processor has.
            Instructions::Avx512 => unsafe { avx512::add_row(sums, weights, sign) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Instructions::Avx2 => unsafe { avx2::add_row(sums, weights, sign) },
            _ => {
                for (sum, weight) in sums.0.iter_mut().zip(&weights.0) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
            }
        }
    }

    /// Clips each value to between 0 and `ceiling`, squares it and weighs it, and returns the wrapping sum.
    /// The product of `ceiling` and any weight must fit in 16 bits.
    #[inline(always)]
    pub(crate) fn weighted_squares(self, values: &[Row], weights: &[Row], ceiling: i16) -> i32 {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Vectors` names only instructions that the processor has.
            Instructions::Avx512 => unsafe { avx512::weighted_squares(values, weights, ceiling) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Instructions::Avx2 => unsafe { avx2::weighted_squares(values, weights, ceiling) },
            _ => {
                let mut total = 0_i32;
                for (values, weights) in values.iter().zip(weights) {
                    for (&value, &weight) in values.0.iter().zip(&weights.0) {
                        let clipped = value.clamp(0, ceiling);
                        total =
                            total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
                    }
                }
                total
            }
        }
    }

    /// Lists the bits that differ between `earlier` and `now`, lowest first.
    #[inline(always)]
    pub(crate) fn changes<'a, const WORDS: usize>(
        self,
        earlier: &[u64; WORDS],
        now: &[u64; WORDS],
        list: &'a mut ChangeList,
    ) -> &'a [Change] {
        const { assert!(64 * WORDS <= Change::MAX_BITS) };
        let count = match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Vectors` names only instructions that the processor has.
            Instructions::Avx512 => unsafe { avx512::write_changes(earlier, now, list) },
            _ => write_changes(earlier, now, list),
        };
        // SAFETY: both functions return the number of entries that they have written from the start.
        unsafe { list.0[..count].assume_init_ref() }
    }
}

#[inline(never)]
fn run_portably<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Writes the changes at the start of `list`, and returns their number.
#[inline(always)]
fn write_changes<const WORDS: usize>(
    earlier: &[u64; WORDS],
    now: &[u64; WORDS],
    list: &mut ChangeList,
) -> usize {
    let mut differences = [0_u64; WORDS];
    let mut changed_words = 0_u32;
    for word in 0..WORDS {
        differences[word] = now[word] ^ earlier[word];
        changed_words |= u32::from(differences[word] != 0) << word;
    }
    // A single loop serves all the words, because the processor mispredicts the end of every loop.
    let mut count = 0;
    while changed_words != 0 {
        let word = changed_words.trailing_zeros() as usize % WORDS;
        let bit = differences[word].trailing_zeros() as usize % 64;
        differences[word] &= differences[word].wrapping_sub(1);
        changed_words ^= u32::from(differences[word] == 0) << word;
        let is_on = (now[word] >> bit & 1) as u16;
        list.0[count].write(Change(((64 * word + bit) as u16) << Change::INDEX_SHIFT | is_on));
        count += 1;
    }
    count
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn random_row(rng: &mut Rng, range: std::ops::RangeInclusive<i16>) -> Row {
        Row(std::array::from_fn(|_| rng.i16(range.clone())))
    }

    #[test]
    fn arithmetic_on_rows_agrees_with_the_portable_code_even_when_it_wraps() {
        let rng = &mut Rng::with_seed(1);
        for sign in [1, -1].repeat(50) {
            let [sums, weights] = [(); 2].map(|()| random_row(rng, i16::MIN..=i16::MAX));
            let values = [random_row(rng, -300..=600), sums, Row([255; _]), Row([255; _])];
            let outputs = [random_row(rng, -128..=128), Row([-128; _]), Row([128; _]), Row([128; _])];
            let results = |vectors: Vectors| {
                let mut sums = sums;
                vectors.add_row(&mut sums, &weights, sign);
                (sums, vectors.weighted_squares(&values, &outputs, 255))
            };
            for vectors in Vectors::available() {
                assert_eq!(vectors.run(results), results(Vectors(Instructions::Portable)), "{vectors:?}");
            }
        }
    }

    fn check_changes<const WORDS: usize>() {
        let mut rng = Rng::with_seed(1);
        for percent_changed in [0, 1, 1, 1, 3, 10, 50, 90, 100] {
            let earlier: [u64; WORDS] = std::array::from_fn(|_| rng.u64(..));
            let mut now = earlier;
            let mut expected = Vec::new();
            for index in (0..64 * WORDS).filter(|_| rng.u8(..100) < percent_changed) {
                now[index / 64] ^= 1 << (index % 64);
                expected.push((index, if now[index / 64] >> (index % 64) & 1 == 1 { 1 } else { -1 }));
            }
            for vectors in Vectors::available() {
                let mut list = ChangeList::new();
                let changes = vectors.changes(&earlier, &now, &mut list).iter();
                let found = Vec::from_iter(changes.map(|change| (change.index(), change.sign())));
                assert_eq!(found, expected, "{vectors:?}");
            }
        }
    }

    #[test]
    fn every_changed_bit_is_listed_however_many_there_are() {
        check_changes::<4>();
        check_changes::<32>();
    }
}
