//! The registers that a resource occupies.

/// How many registers a resource, or an array of them, takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RangeSize {
    /// At least one.
    Bounded(u32),
    /// Every register from the first to the end of the space.
    Unbounded,
}

impl RangeSize {
    /// Metadata and clang up to 22 write an unbounded size as -1, and later clangs as 0.
    pub fn decode(size: u32) -> Self {
        if matches!(size, 0 | u32::MAX) { Self::Unbounded } else { Self::Bounded(size) }
    }

    pub fn encode(self) -> u32 {
        match self {
            Self::Bounded(size) => size,
            Self::Unbounded => u32::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Binding {
    pub space: u32,
    pub lower_bound: u32,
    pub size: RangeSize,
}

impl Binding {
    /// The last register, which is `u32::MAX` for an unbounded array.
    pub fn upper_bound(self) -> u32 {
        match self.size {
            RangeSize::Bounded(size) => self.lower_bound.saturating_add(size.saturating_sub(1)),
            RangeSize::Unbounded => u32::MAX,
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.space == other.space && self.lower_bound <= other.upper_bound() && other.lower_bound <= self.upper_bound()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn binding(space: u32, lower_bound: u32, size: u32) -> Binding {
        Binding { space, lower_bound, size: RangeSize::decode(size) }
    }

    #[test]
    fn an_unbounded_array_fills_the_rest_of_its_own_space_only() {
        let pool = binding(1, 3, u32::MAX);
        assert_eq!(pool.upper_bound(), u32::MAX);
        assert!(pool.overlaps(binding(1, 4000, 1)));
        assert!(!pool.overlaps(binding(1, 0, 3)));
        assert!(!pool.overlaps(binding(2, 4000, 1)));
    }
}
