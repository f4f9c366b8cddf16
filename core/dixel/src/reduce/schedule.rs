//! The order in which cuts are tried.
//!
//! In a round, each kind of cut is tried on its places in a few large parts. Parts get smaller only when a whole round
//! has gained little, so single places are tried on what is left, and not on the input.

use std::ops::Range;

pub(super) struct Schedule {
    pub cut: usize,
    parts: usize,
    /// What is left of this cut's places, and how many go into a part. `None` until they are counted.
    window: Option<(usize, usize)>,
    /// Whether every part of this round was a single place.
    is_finest: bool,
    has_helped: bool,
    /// The length of the text when the round began.
    length: usize,
}

impl Schedule {
    pub fn new(length: usize) -> Self {
        Self::round(1, length)
    }

    fn round(parts: usize, length: usize) -> Self {
        Self { cut: 0, parts, window: None, is_finest: true, has_helped: false, length }
    }

    /// The next part of the cut's `count` places. They go from the end, so users go before what they use.
    pub fn next_part(&mut self, count: usize) -> Option<Range<usize>> {
        let (end, size) = self.window.get_or_insert((count, count.div_ceil(self.parts)));
        self.is_finest &= *size <= 1;
        let part = count.min(*end).saturating_sub(*size)..count.min(*end);
        *end = part.start;
        (!part.is_empty()).then_some(part)
    }

    pub fn note_success(&mut self) {
        self.has_helped = true;
    }

    /// Returns whether anything is left to try, with so many kinds of cut and a text of this length.
    pub fn next_cut(&mut self, kinds: usize, length: usize) -> bool {
        if self.cut + 1 < kinds {
            (self.cut, self.window) = (self.cut + 1, None);
        } else if self.is_finest && !self.has_helped {
            return false;
        } else {
            let stays = self.is_finest || length < self.length - self.length / 4;
            *self = Self::round(if stays { self.parts } else { self.parts * 2 }, length);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cut_is_tried_on_large_parts_first_and_on_every_single_place_last() {
        let (mut schedule, mut tried) = (Schedule::new(100), Vec::new());
        loop {
            match schedule.next_part([3, 1][schedule.cut]) {
                Some(part) => tried.push(format!("{}:{part:?}", schedule.cut)),
                None if schedule.next_cut(2, 100) => {}
                None => break,
            }
        }
        assert_eq!(tried.join(" "), "0:0..3 1:0..1 0:1..3 0:0..1 1:0..1 0:2..3 0:1..2 0:0..1 1:0..1");
    }
}
