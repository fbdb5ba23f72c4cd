//! A quick hash of values, which is the same on every system and in every run. It finds accidents, not forgeries.

mod of_debug;
#[cfg(feature = "storage")]
mod of_serde;

#[cfg(feature = "storage")]
pub use of_serde::{is_digest, portable_words};

/// It is public for the macros' expansions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u64);

impl Default for Digest {
    #[inline]
    fn default() -> Self {
        Self(0x243f_6a88_85a3_08d3)
    }
}

impl Digest {
    /// For each word it is a bijection, so one changed word always changes the result.
    #[inline]
    pub(crate) fn add(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(26) ^ word).wrapping_mul(0xf135_7aea_2e62_a9c5);
    }

    #[inline]
    pub(crate) fn add_bytes(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<8>();
        for &word in words {
            self.add(u64::from_le_bytes(word));
        }
        self.add(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
    }

    /// Enough for comparing it, or for adding it to another.
    #[inline]
    pub(crate) fn word(self) -> u64 {
        self.0
    }

    /// Each of its bits depends on all that was added, so results can be summed or cut short.
    #[inline]
    pub(crate) fn finish(self) -> u64 {
        let mixed = (self.0 ^ self.0 >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        mixed ^ mixed >> 32
    }
}

#[cfg(test)]
mod tests {
    use super::Digest;
    use std::{
        collections::{BTreeSet, HashMap, HashSet},
        fmt::Debug,
    };

    #[derive(Clone, Debug)]
    #[cfg_attr(feature = "storage", derive(serde::Serialize))]
    struct Board {
        cells: Vec<Option<u8>>,
        names: [String; 2],
        visited: HashSet<(i32, i32)>,
        bags: HashMap<String, Vec<u32>>,
    }

    /// Each call builds its hash collections in another order.
    fn board() -> Board {
        Board {
            cells: vec![None, Some(0), None, Some(2)],
            names: ["a, {b".into(), "\"c'}".into()],
            visited: (0..40).map(|x| (x, -x)).collect(),
            bags: (0..40).map(|number| (format!("bag, {number}}}"), vec![number, 1])).collect(),
        }
    }

    fn check(digest: impl Fn(&Board) -> u64) {
        assert_eq!(digest(&board()), digest(&board()));
        let changes: [fn(&mut Board); 8] = [
            |board| board.cells.swap(0, 1),
            |board| board.cells.swap(1, 3),
            |board| board.cells.push(None),
            |board| board.names.reverse(),
            |board| board.names = ["a, {".into(), "b\"c'}".into()],
            |board| board.visited = board.visited.iter().map(|&(x, y)| (y, x)).collect(),
            |board| board.bags.get_mut("bag, 2}").unwrap().reverse(),
            |board| {
                let [one, other] = board.bags.get_disjoint_mut(["bag, 2}", "bag, 3}"]);
                std::mem::swap(one.unwrap(), other.unwrap());
            },
        ];
        let changed = changes.map(|change| {
            let mut board = board();
            change(&mut board);
            digest(&board)
        });
        assert_eq!(BTreeSet::from_iter(changed.into_iter().chain([digest(&board())])).len(), changes.len() + 1);
    }

    #[test]
    fn in_debug_text_order_counts_except_in_maps_and_sets() {
        check(|board| Digest::of_debug(board));
        let of = |value: &dyn Debug| Digest::of_debug(value);
        assert_eq!(of(&HashSet::from(['{', ',', '"', '\''])), of(&HashSet::from(['\'', '"', ',', '{'])));
        assert_ne!(of(&format_args!("}}}} 1")), of(&format_args!("}}}} 2")));
        assert_ne!(of(&format_args!("{{1")), of(&format_args!("{{2")));
    }

    #[test]
    #[cfg(feature = "storage")]
    fn in_values_order_counts_except_in_hash_collections() {
        check(Digest::of);
        assert_eq!(Digest::of(&[0.0, f32::NAN]), Digest::of(&[-0.0, -f32::NAN]));
        assert_ne!(Digest::of(&[1.0_f32, -1.0]), Digest::of(&[-1.0_f32, 1.0]));
        assert_ne!(Digest::of(&[vec![1], vec![]]), Digest::of(&[vec![], vec![1]]));
    }
}
