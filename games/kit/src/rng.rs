//! Seeded random numbers.

/// The mulberry32 generator.
#[derive(Clone, Debug, PartialEq)]
pub struct Rng(u32);

impl Rng {
    /// A generator whose state is the seed.
    pub fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// A generator for making up a scenario, unrelated to the one that the same seed gives its game.
    pub fn for_sample(seed: u32) -> Self {
        Self(Self(!seed).draw())
    }

    /// All that decides the numbers to come, for a state hash.
    pub fn state(&self) -> u32 {
        self.0
    }

    /// The next number.
    pub fn draw(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x6d2b_79f5);
        let mut mixed = (self.0 ^ (self.0 >> 15)).wrapping_mul(self.0 | 1);
        mixed ^= mixed.wrapping_add((mixed ^ (mixed >> 7)).wrapping_mul(mixed | 61));
        mixed ^ (mixed >> 14)
    }

    /// `floor(next * length)`, where `next` is a draw over 2^32. Doubles agree up to a length of 2^21.
    pub fn below(&mut self, length: usize) -> usize {
        ((u64::from(self.draw()) * length as u64) >> 32) as usize
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as usize) as i32
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent as usize
    }

    /// One of the items. An empty list costs no draw.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    /// Takes one of the items out, keeping the order of the rest. An empty list costs no draw.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.remove(self.below(items.len())))
    }
}
