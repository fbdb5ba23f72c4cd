//! Finds the words of Thai, Lao, Khmer and Burmese, which are written with no space between them.

use harfrust::Script;
use icu_segmenter::LineSegmenter;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use unicode_linebreak::{BreakClass, break_property};
use unicode_segmentation::UnicodeSegmentation;

/// Past this many bytes of remembered text, all is forgotten.
const MAX_REMEMBERED: usize = 1 << 20;

/// The model is far too slow to run on the same text in every frame.
#[derive(Default)]
struct Remembered {
    breaks: FxHashMap<String, Vec<usize>>,
    bytes: usize,
}

thread_local! {
    static REMEMBERED: RefCell<Remembered> = RefCell::default();
}

/// Appends the byte at which each word starts that follows another directly.
pub(super) fn find(text: &str, out: &mut Vec<usize>) {
    let mut end = 0;
    while let Some(distance) = text[end..].find(needs_model) {
        let start = end + distance;
        end = text[start..].find(|character| !needs_model(character)).map_or(text.len(), |length| start + length);
        REMEMBERED.with_borrow_mut(|remembered| {
            out.extend(remembered.breaks_in(&text[start..end]).iter().map(|at| start + at));
        });
    }
}

fn needs_model(character: char) -> bool {
    break_property(character.into()) == BreakClass::ComplexContext
        && [Script::THAI, Script::LAO, Script::KHMER, Script::MYANMAR]
            .contains(&harfrust::unicode::script(character.into()))
}

impl Remembered {
    fn breaks_in(&mut self, run: &str) -> &[usize] {
        if !self.breaks.contains_key(run) {
            if self.bytes > MAX_REMEMBERED {
                *self = Self::default();
            }
            // The model may guess at a break between a letter and its mark.
            let inside = Vec::from_iter(run.grapheme_indices(true).skip(1).map(|(at, _)| at));
            let breaks = LineSegmenter::new_lstm(Default::default()).segment_str(run);
            self.breaks.insert(run.to_owned(), breaks.filter(|at| inside.binary_search(at).is_ok()).collect());
            self.bytes += run.len();
        }
        &self.breaks[run]
    }
}
