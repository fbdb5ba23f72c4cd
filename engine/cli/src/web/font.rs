//! A copy of the built-in font that has the outlines of only those glyphs which a page is likely to draw.
//!
//! It shapes and measures all text as the whole font does. Any other outline is empty, and for that the engine
//! downloads the whole font.

use read_fonts::{
    FontRef, ReadError, TableProvider,
    tables::glyf::Glyph,
    types::{GlyphId, Tag},
};
use std::{collections::BTreeSet, ops::RangeInclusive};

/// Europe's Latin letters, punctuation, the euro, arrows, the minus, the ligatures of f, and the mark for a bad character.
const COMMON: [RangeInclusive<char>; 8] =
    [' '..='ſ', 'Ș'..='ț', '\u{2000}'..='›', '€'..='€', '←'..='↓', '−'..='−', 'ﬀ'..='ﬄ', '\u{fffd}'..='\u{fffd}'];
/// Shorter stretches of valid text turn up in any binary file by chance.
const LEAST_TEXT_BYTES: usize = 24;
/// Two points at the origin. A space gets them, so that the engine does not take its outline for missing.
const BLANK_OUTLINE: [u8; 16] = [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0x31, 0x31];
/// The glyphs' names, tables for formulas, kerning that `GPOS` has too, and hints.
const UNUSED_TABLES: [&[u8; 4]; 6] = [b"post", b"MATH", b"kern", b"cvt ", b"fpgm", b"prep"];
/// The number of contours, and the bounds.
const GLYPH_HEADER_BYTES: usize = 10;
const HEADER_BYTES: usize = 12;
const RECORD_BYTES: usize = 16;

pub fn whole() -> &'static [u8] {
    dejavu::sans::regular()
}

/// The characters of whatever text the files hold.
pub fn characters_in<'a>(files: impl Iterator<Item = &'a [u8]>) -> BTreeSet<char> {
    let texts = files.flat_map(|bytes| bytes.utf8_chunks()).map(|chunk| chunk.valid());
    let is_of_interest = |text: &&str| text.len() >= LEAST_TEXT_BYTES && !text.is_ascii();
    let stretches =
        texts.filter(is_of_interest).flat_map(|text| text.split(|it: char| it.is_control() && !it.is_whitespace()));
    stretches.filter(is_of_interest).flat_map(str::chars).collect()
}

/// It can draw these characters, and the common ones.
pub fn thinned(characters: BTreeSet<char>) -> Result<Vec<u8>, ReadError> {
    let font = FontRef::new(whole())?;
    let kept = glyphs_for(&font, COMMON.into_iter().flatten().chain(characters))?;
    let (offsets, outlines) = (font.loca(None)?, font.expect_data_for_tag(Tag::new(b"glyf"))?.as_bytes());
    let mut new_outlines = Vec::new();
    // This font's offsets have 32 bits.
    let mut new_offsets = Vec::from(0_u32.to_be_bytes());
    for glyph in 0..offsets.len() {
        let [start, end] = [glyph, glyph + 1].map(|place| offsets.get_raw(place).unwrap_or_default() as usize);
        if start == end {
            new_outlines.extend(BLANK_OUTLINE);
        } else if kept.contains(&GlyphId::new(glyph as u32)) {
            new_outlines.extend(without_hints(&outlines[start..end]));
        }
        new_offsets.extend((new_outlines.len() as u32).to_be_bytes());
    }
    let mut tables = Vec::new();
    for tag in font.table_directory.table_records().iter().map(|record| record.tag()) {
        match &tag.to_be_bytes() {
            b"glyf" => tables.push((tag, &*new_outlines)),
            b"loca" => tables.push((tag, &*new_offsets)),
            unused if UNUSED_TABLES.contains(&unused) => {}
            _ => tables.push((tag, font.expect_data_for_tag(tag)?.as_bytes())),
        }
    }
    Ok(font_of(&tables))
}

/// The engine draws no hinted text. A simple glyph has its hints after the ends of its contours, and a composite has few.
fn without_hints(glyph: &[u8]) -> Vec<u8> {
    let number_at = |place: usize| usize::from(u16::from_be_bytes([glyph[place], glyph[place + 1]]));
    let is_simple = glyph.first() == Some(&0);
    if !is_simple {
        return glyph.into();
    }
    let hints = GLYPH_HEADER_BYTES + 2 * number_at(0);
    [&glyph[..hints], &[0, 0], &glyph[hints + 2 + number_at(hints)..]].concat()
}

/// With those that they are composed of.
fn glyphs_for(font: &FontRef, characters: impl Iterator<Item = char>) -> Result<BTreeSet<GlyphId>, ReadError> {
    let (map, offsets, outlines) = (font.cmap()?, font.loca(None)?, font.glyf()?);
    let mut waiting = Vec::from_iter(characters.filter_map(|it| map.map_codepoint(it)).chain([GlyphId::NOTDEF]));
    let mut found = BTreeSet::new();
    while let Some(glyph) = waiting.pop() {
        if found.insert(glyph)
            && let Some(Some(Glyph::Composite(composite))) = offsets.get(glyph, &outlines).map(|it| it.into_glyph())
        {
            waiting.extend(composite.components().map(|component| component.glyph));
        }
    }
    Ok(found)
}

/// The engine reads neither the checksums nor the hints for a binary search, which stay zero.
fn font_of(tables: &[(Tag, &[u8])]) -> Vec<u8> {
    let mut file = [&whole()[..4], &(tables.len() as u16).to_be_bytes(), &[0; 6]].concat();
    let mut contents = Vec::new();
    for (tag, bytes) in tables {
        let offset = HEADER_BYTES + tables.len() * RECORD_BYTES + contents.len();
        file.extend(
            [tag.to_be_bytes(), [0; 4], (offset as u32).to_be_bytes(), (bytes.len() as u32).to_be_bytes()].concat(),
        );
        contents.extend(*bytes);
        contents.resize(contents.len().next_multiple_of(4), 0);
    }
    [file, contents].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};

    fn outline(font: &harfrust::Font, glyph: u32) -> Vec<PathElement> {
        let mut path = Vec::new();
        font.outline_glyphs()
            .get(glyph.into())
            .unwrap()
            .draw(&DrawOptions::new(), DrawMemory::default(), &mut path)
            .unwrap();
        path
    }

    /// The characters that it can draw. Each has the outline of the whole font, or is blank there.
    fn drawable_with(characters: BTreeSet<char>) -> BTreeSet<char> {
        let [thin, whole] =
            [thinned(characters).unwrap(), whole().into()].map(|it| harfrust::Font::new(it, 0).unwrap());
        let is_drawable = |&character: &char| {
            let Some(glyph) = whole.charmap().map_unicode(character).map(|it| it.to_u32()) else { return false };
            let [kept, original] = [&thin, &whole].map(|font| outline(font, glyph));
            assert!(kept.is_empty() || kept == original || (original.is_empty() && kept.len() <= 3), "{character:?}");
            !kept.is_empty()
        };
        ('\0'..'\u{20000}').filter(is_drawable).collect()
    }

    #[test]
    fn it_has_the_common_characters_and_those_of_texts() {
        let files = [&b"\0\xd0\xa9\0"[..], "title = Добро пожаловать".as_bytes()];
        let drawable = drawable_with(characters_in(files.into_iter()));
        assert!("A \u{a0}\u{200b}ő…Дж".chars().all(|it| drawable.contains(&it)));
        assert!("Щא".chars().all(|it| !drawable.contains(&it)));
        assert!((400..700).contains(&drawable.len()), "{}", drawable.len());
    }

    #[test]
    fn every_character_can_be_kept() {
        assert!(drawable_with(('\0'..'\u{20000}').collect()).len() > 5900);
    }

    #[test]
    fn all_text_measures_as_in_the_whole_font() {
        let fonts =
            [thinned(BTreeSet::new()).unwrap(), whole().into()].map(|it| engine::graphics::Font::decode(it).unwrap());
        let characters = Vec::from_iter(' '..'\u{2bff}');
        for (place, word) in characters.chunks(3).enumerate() {
            let text = format!("AV{}{}To", String::from_iter(word), characters[place * 31 % 1700]);
            assert_eq!(fonts[0].measure(&text, 20.0), fonts[1].measure(&text, 20.0), "{text}");
        }
    }
}
