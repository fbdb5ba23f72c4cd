//! Shapes words in an OpenType font, and remembers them.

use super::glyph::Glyph;
use crate::Error;
use glam::{Vec2, vec2};
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{hash::BuildHasher, ops::Range};

/// Past this many glyphs of remembered words, all are forgotten, unless the last that were forgotten came back.
const MAX_REMEMBERED: usize = 1 << 16;
/// That limit doubles no more often than this.
const MOST_DOUBLINGS: u32 = 6;
const SAMPLED_ONE_IN: u64 = 7;
/// What numbers are made of. They change every frame, so remembering them whole would not help.
const NUMERALS: &[u8; 16] = b"0123456789.,:-+%";

#[derive(Default)]
pub(super) struct Shaper {
    buffer: Buffer,
    plans: Vec<(Option<Script>, Direction, ShapePlan)>,
    /// By the hash of the text and direction. The ranges point into the two buffers below.
    words: FxHashMap<u64, Word>,
    text: String,
    glyphs: Vec<Glyph>,
    numerals: Option<Box<Numerals>>,
    /// The keys of a sample of the words that were forgotten, and how many of those were asked for again.
    forgotten: FxHashSet<u64>,
    returned: usize,
    doublings: u32,
}

#[derive(Clone)]
struct Word {
    text: Range<usize>,
    right_to_left: bool,
    glyphs: Range<usize>,
    width: f32,
}

struct Numerals {
    /// The glyph and its width, unless the font does something unusual with it.
    alone: [Option<(u32, f32)>; 16],
    /// The step from one numeral to the next, unless the pair does more than kern.
    steps: [[Option<f32>; 16]; 16],
}

impl Shaper {
    /// Appends the glyphs of a word from left to right, and gives its width.
    pub fn shape(&mut self, font: &harfrust::Font, word: &str, right_to_left: bool, out: &mut Vec<Glyph>) -> f32 {
        if !right_to_left
            && word.as_bytes().first().is_some_and(|&first| first <= b':')
            && word.as_bytes().iter().any(u8::is_ascii_digit)
        {
            let start = out.len();
            if let Some(width) = self.number(font, word, out) {
                return width;
            }
            out.truncate(start);
        }
        let word = self.word(font, word, right_to_left);
        out.extend_from_slice(&self.glyphs[word.glyphs]);
        word.width
    }

    fn word(&mut self, font: &harfrust::Font, text: &str, right_to_left: bool) -> Word {
        let key = rustc_hash::FxBuildHasher.hash_one((text, right_to_left));
        if let Some(word) = self.words.get(&key)
            && (&self.text[word.text.clone()], word.right_to_left) == (text, right_to_left)
        {
            return word.clone();
        }
        self.returned += usize::from(self.forgotten.remove(&key));
        if self.glyphs.len().max(self.words.len()) > MAX_REMEMBERED << self.doublings {
            self.make_room();
        }
        let (text_start, glyph_start) = (self.text.len(), self.glyphs.len());
        // Damage in a font may show only now, and then costs the word and not the game.
        let width = Error::decoding(|| Ok(self.run_harfrust(font, text, right_to_left))).unwrap_or(0.0);
        self.text.push_str(text);
        let word =
            Word { text: text_start..self.text.len(), right_to_left, glyphs: glyph_start..self.glyphs.len(), width };
        self.words.insert(key, word.clone());
        word
    }

    /// Words that keep coming back are in use, perhaps all in each frame, so then there is more room and nothing goes.
    #[cold]
    fn make_room(&mut self) {
        if std::mem::take(&mut self.returned) * SAMPLED_ONE_IN as usize > self.words.len() / 8
            && self.doublings < MOST_DOUBLINGS
        {
            self.doublings += 1;
            return;
        }
        if self.forgotten.len() > MAX_REMEMBERED {
            self.forgotten.clear();
        }
        self.forgotten.extend(self.words.drain().map(|(key, _)| key).filter(|key| key % SAMPLED_ONE_IN == 0));
        self.text.clear();
        self.glyphs.clear();
    }

    fn run_harfrust(&mut self, font: &harfrust::Font, text: &str, right_to_left: bool) -> f32 {
        let direction = if right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        self.buffer.clear();
        self.buffer.push_str(text);
        self.buffer.set_direction(direction);
        self.buffer.guess_segment_properties();
        // Digits and punctuation have no script of their own, and fonts keep their kerning under Latin.
        let script = self.buffer.script().or(Some(Script::LATIN));
        self.buffer.set_script(script);
        let known = self.plans.iter().position(|plan| (plan.0, plan.1) == (script, direction));
        let plan = known.unwrap_or_else(|| {
            self.plans.push((script, direction, ShapePlan::new(font, direction, script, None, &[])));
            self.plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&self.plans[plan].2));
        if harfrust::shape(&ShaperFont::new(font), &mut self.buffer, options).is_err() {
            return 0.0;
        }
        let (em, mut pen) = (font.units_per_em() as f32, 0.0);
        for (info, place) in self.buffer.glyph_infos().iter().zip(self.buffer.glyph_positions()) {
            let position = vec2(pen + place.x_offset as f32, -(place.y_offset as f32)) / em;
            self.glyphs.push(Glyph { id: info.glyph_id, cluster: info.cluster, position });
            pen += place.x_advance as f32;
        }
        pen / em
    }

    /// Sets a number from the shaped pairs of its numerals. `None` if it is no number, or needs real shaping.
    fn number(&mut self, font: &harfrust::Font, text: &str, out: &mut Vec<Glyph>) -> Option<f32> {
        let index = |byte: u8| {
            if byte.is_ascii_digit() {
                Some((byte - b'0') as usize)
            } else {
                NUMERALS.iter().position(|&numeral| numeral == byte)
            }
        };
        let mut previous = index(*text.as_bytes().first()?)?;
        if self.numerals.is_none() {
            self.numerals = Some(self.shape_numerals(font));
        }
        let (numerals, mut pen) = (self.numerals.as_ref()?, 0.0);
        out.push(Glyph { id: numerals.alone[previous]?.0, cluster: 0, position: Vec2::ZERO });
        for (cluster, &byte) in (1..).zip(&text.as_bytes()[1..]) {
            let numeral = index(byte)?;
            pen += numerals.steps[previous][numeral]?;
            out.push(Glyph { id: numerals.alone[numeral]?.0, cluster, position: vec2(pen, 0.0) });
            previous = numeral;
        }
        Some(pen + numerals.alone[previous]?.1)
    }

    fn shape_numerals(&mut self, font: &harfrust::Font) -> Box<Numerals> {
        let mut shaped = |bytes: &[u8]| {
            let word = self.word(font, str::from_utf8(bytes).unwrap_or_default(), false);
            (self.glyphs[word.glyphs].to_vec(), word.width)
        };
        let alone = NUMERALS.map(|numeral| match shaped(&[numeral]) {
            (glyphs, width) if glyphs.len() == 1 && glyphs[0].position == Vec2::ZERO => Some((glyphs[0].id, width)),
            _ => None,
        });
        let mut step = |a: usize, b: usize| {
            let ((first, _), (second, second_width)) = (alone[a]?, alone[b]?);
            let (glyphs, width) = shaped(&[NUMERALS[a], NUMERALS[b]]);
            let step = width - second_width;
            let plain = matches!(glyphs[..], [left, right] if left == Glyph { id: first, cluster: 0, position: Vec2::ZERO }
                && right.id == second && right.position.abs_diff_eq(vec2(step, 0.0), 1e-5));
            plain.then_some(step)
        };
        Box::new(Numerals { alone, steps: std::array::from_fn(|a| std::array::from_fn(|b| step(a, b))) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn font(bytes: &'static [u8]) -> harfrust::Font {
        harfrust::Font::new(harfrust::font::Blob::from(bytes), 0).unwrap()
    }

    #[test]
    fn numbers_set_from_pairs_match_real_shaping() {
        for font in [dejavu::sans::regular(), dejavu::serif::italic()].map(font) {
            let mut shaper = Shaper::default();
            for number in ["0", "1117", "-12,345.67", "+74%", "10:47.1", "7-7"] {
                let mut quick = Vec::new();
                let width = shaper.number(&font, number, &mut quick).expect(number);
                let real = shaper.word(&font, number, false);
                assert!((width - real.width).abs() < 1e-4, "{number}");
                assert_eq!(quick.len(), real.glyphs.len());
                for (quick, real) in quick.iter().zip(&shaper.glyphs[real.glyphs]) {
                    assert_eq!((quick.id, quick.cluster), (real.id, real.cluster), "{number}");
                    assert!(quick.position.abs_diff_eq(real.position, 1e-4), "{number}");
                }
            }
        }
    }

    fn shape_words(shaper: &mut Shaper, count: usize) {
        let font = font(dejavu::sans::regular());
        (0..count).for_each(|i| _ = shaper.shape(&font, &format!("word{i}x"), false, &mut Vec::new()));
    }

    #[test]
    fn words_that_every_frame_uses_end_up_remembered() {
        let mut shaper = Shaper::default();
        (0..4).for_each(|_| shape_words(&mut shaper, 9000));
        assert_eq!(shaper.words.len(), 9000);
    }

    #[test]
    fn remembered_words_stay_bounded() {
        let mut shaper = Shaper::default();
        shape_words(&mut shaper, 10_000);
        assert!(shaper.glyphs.len() < MAX_REMEMBERED + 16);
    }
}
