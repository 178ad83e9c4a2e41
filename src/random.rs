//! Random numbers that are the same on every machine and in every release, as a seed promises.

/// A fixed sequence that is as good as random.
#[derive(Default)]
pub(crate) struct Random(u64);

impl Random {
    /// One of a seed's many unrelated sequences.
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        Self(Self(Self(seed).next() ^ stream).next())
    }

    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(1);
        scramble(scramble(self.0))
    }

    /// A number below `bound`, or 0 if there is none.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    pub(crate) fn choose<T>(&mut self, mut items: impl ExactSizeIterator<Item = T>) -> Option<T> {
        items.nth(self.below(items.len()))
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

/// Multiplies by the golden ratio's fraction, and folds the two halves of the product together.
pub(crate) fn scramble(value: u64) -> u64 {
    let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
