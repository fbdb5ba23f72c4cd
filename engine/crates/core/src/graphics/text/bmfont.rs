//! Reads the three forms of AngelCode's BMFont format: text, XML and binary.

use super::bitmap::{BitmapFace, BitmapGlyph, with_transparency};
use crate::{
    Error, Result,
    base::{spelling::is_same_word, text_file},
    graphics::Image,
};
use glam::{ivec2, uvec2};
use quick_xml::events::Event;
use std::collections::BTreeMap;
use yore::code_pages::*;

/// What the binary form can number.
const MAX_PAGES: i32 = 256;
const EXPORT_AGAIN: &str = "export the font again";

/// A `.fnt` file, before its pictures are read.
#[derive(Default)]
pub(crate) struct Description {
    face: BitmapFace,
    files: BTreeMap<usize, String>,
    is_packed: bool,
    /// Of a font that numbers its characters as one of Windows's code pages does, and not as Unicode.
    code_page: Option<CodePage>,
}

type CodePage = fn(u8) -> Option<char>;

/// The character sets of Windows, by the number and the name that a font gives each.
fn code_page(is_it: impl Fn(u8, &str) -> bool) -> Option<CodePage> {
    let known: [(_, _, CodePage); _] = [
        (0, "ANSI", |byte| CP1252.decode_byte(byte).into()),
        (161, "GREEK", |byte| CP1253.decode_byte(byte)),
        (162, "TURKISH", |byte| CP1254.decode_byte(byte).into()),
        (163, "VIETNAMESE", |byte| CP1258.decode_byte(byte).into()),
        (177, "HEBREW", |byte| CP1255.decode_byte(byte)),
        (178, "ARABIC", |byte| CP1256.decode_byte(byte).into()),
        (186, "BALTIC", |byte| CP1257.decode_byte(byte)),
        (204, "RUSSIAN", |byte| CP1251.decode_byte(byte).into()),
        (222, "THAI", |byte| CP874.decode_byte(byte)),
        (238, "EASTEUROPE", |byte| CP1250.decode_byte(byte).into()),
    ];
    known.into_iter().find(|&(number, name, _)| is_it(number, name)).map(|(.., encoding)| encoding)
}

impl Description {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut font = Self::default();
        if let Some(blocks) = bytes.strip_prefix(b"BMF") {
            font.read_binary(blocks)?;
        } else {
            let text = text_file::with_line_feeds(text_file::decode(bytes)?);
            if text.trim_start().starts_with('<') { font.read_xml(&text)? } else { font.read_text(&text)? }
        }
        font.renumber_as_unicode();
        let face = &mut font.face;
        if face.line_height <= 0.0 || face.glyphs.is_empty() || font.files.is_empty() {
            return Err(Error::invalid(
                "this is not a whole BMFont file, which has `common`, `page` and `char` entries; export it from the \
                 font's tool as BMFont text, XML or binary",
            ));
        }
        if face.size == 0.0 {
            face.size = face.line_height;
        }
        Ok(font)
    }

    fn renumber_as_unicode(&mut self) {
        let face = &mut self.face;
        // Some tools name a character set and write Unicode all the same.
        let Some(code_page) = self.code_page.filter(|_| face.glyphs.keys().all(|&id| id < 256)) else { return };
        let unicode = |id: u32| code_page(u8::try_from(id).ok()?).map(u32::from);
        face.glyphs = face.glyphs.iter().filter_map(|(&id, &glyph)| Some((unicode(id)?, glyph))).collect();
        let renumbered = |(&(first, second), &amount)| Some(((unicode(first)?, unicode(second)?), amount));
        face.kerning = face.kerning.iter().filter_map(renumbered).collect();
    }

    /// The names of the pictures, in the order in which `into_face` wants them.
    pub fn page_files(&self) -> impl Iterator<Item = &str> {
        self.files.values().map(String::as_str)
    }

    pub(super) fn into_face(self, pages: Vec<Image>) -> Result<BitmapFace> {
        let Self { mut face, files, is_packed, .. } = self;
        for (code, glyph) in &mut face.glyphs {
            glyph.channel = glyph.channel.filter(|_| is_packed);
            let Some((index, file)) =
                files.iter().enumerate().find_map(|(index, (id, file))| (*id == glyph.page).then_some((index, file)))
            else {
                return Err(Error::invalid(format!(
                    "character {code} is on page {}, which is not listed; {EXPORT_AGAIN}",
                    glyph.page
                )));
            };
            let size = pages[index].size();
            if glyph.size.min_element() > 0 && (glyph.corner + glyph.size).cmpgt(size).any() {
                return Err(Error::invalid(format!(
                    "character {code} lies outside {file}, which is {} × {} pixels; export the font and its picture together",
                    size.x, size.y
                )));
            }
            glyph.page = index;
        }
        face.pages = if is_packed { pages } else { pages.into_iter().map(with_transparency).collect() };
        Ok(face)
    }

    fn read_text(&mut self, text: &str) -> Result {
        for (index, line) in text.lines().enumerate() {
            let (tag, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line, ""));
            let mut fields = Vec::new();
            while let Some((name, after)) = rest.split_once('=') {
                let (value, after) = match after.strip_prefix('"') {
                    Some(quoted) => quoted.split_once('"'),
                    None => after.split_once(char::is_whitespace),
                }
                .unwrap_or((after.trim_start_matches('"'), ""));
                // A face's name with spaces and no quotes leaves words before the next name.
                fields.push((name.split_whitespace().next_back().unwrap_or("").to_owned(), value.to_owned()));
                rest = after;
            }
            self.read_entry(tag, &fields).map_err(|error| error.context(format!("line {}", index + 1)))?;
        }
        Ok(())
    }

    fn read_xml(&mut self, text: &str) -> Result {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().allow_dangling_amp = true;
        loop {
            let start = reader.buffer_position() as usize;
            let line =
                || format!("line {}", text.as_bytes()[..start].iter().filter(|&&byte| byte == b'\n').count() + 1);
            match reader.read_event() {
                Ok(Event::Start(tag) | Event::Empty(tag)) => {
                    // Some tools write `letter="""`, which is not XML, after all that matters.
                    let fields = Vec::from_iter(tag.attributes().map_while(std::result::Result::ok).map(|field| {
                        let value = String::from_utf8_lossy(&field.value);
                        let value = quick_xml::escape::unescape(&value).map_or_else(|_| value.to_string(), Into::into);
                        (String::from_utf8_lossy(field.key.as_ref()).into_owned(), value)
                    }));
                    let name = tag.name();
                    self.read_entry(&String::from_utf8_lossy(name.as_ref()), &fields)
                        .map_err(|error| error.context(line()))?;
                }
                Ok(Event::Eof) => return Ok(()),
                Ok(_) => {}
                Err(error) => return Err(Error::invalid(format!("{}: {error}; {EXPORT_AGAIN}", line()))),
            }
        }
    }

    fn read_entry(&mut self, tag: &str, fields: &[(String, String)]) -> Result {
        let text = |name: &str| fields.iter().find(|field| is_same_word(&field.0, name)).map(|field| field.1.as_str());
        let optional = |name: &str| {
            let Some(value) = text(name) else { return Ok(None) };
            let number = value.trim().parse::<f64>().ok().filter(|number| number.abs() < 2e6);
            let wrong =
                || Error::invalid(format!("`{name}` is `{value}`, where a number of pixels belongs; {EXPORT_AGAIN}"));
            number.map(|number| Some(number.round() as i32)).ok_or_else(wrong)
        };
        let or_zero = |name: &str| optional(name).map(Option::unwrap_or_default);
        let number = |name: &str| {
            optional(name)?.ok_or_else(|| Error::invalid(format!("`{tag}` has no `{name}`; {EXPORT_AGAIN}")))
        };
        match &*tag.to_ascii_lowercase() {
            "info" => {
                self.face.size = or_zero("size")?.abs() as f32;
                if text("unicode") == Some("0") {
                    self.code_page = code_page(|_, name| text("charset").is_some_and(|own| is_same_word(own, name)));
                }
            }
            "common" => self.set_common(number("lineHeight")?, number("base")?, or_zero("packed")? != 0),
            "page" => {
                let file =
                    text("file").ok_or_else(|| Error::invalid(format!("`page` has no `file`; {EXPORT_AGAIN}")))?;
                self.add_page(or_zero("id")?, file)?;
            }
            "char" => {
                let area = [number("x")?, number("y")?, number("width")?, number("height")?];
                let placing = [or_zero("xoffset")?, or_zero("yoffset")?, number("xadvance")?];
                self.add_glyph(number("id")?, area, placing, or_zero("page")?, or_zero("chnl")?);
            }
            "kerning" => self.add_kerning(number("first")?, number("second")?, number("amount")?),
            _ => {}
        }
        Ok(())
    }

    fn read_binary(&mut self, bytes: &[u8]) -> Result {
        let cut_short = || Error::invalid(format!("the file is cut short; {EXPORT_AGAIN}"));
        let (&version, mut rest) = bytes.split_first().ok_or_else(cut_short)?;
        if version != 3 {
            return Err(Error::invalid(format!(
                "this is version {version} of binary BMFont, not 3; export it as text"
            )));
        }
        let signed = |bytes: &[u8], at: usize| i32::from(i16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let unsigned = |bytes: &[u8], at: usize| signed(bytes, at) & 0xffff;
        let long = |bytes: &[u8], at: usize| unsigned(bytes, at) | signed(bytes, at + 2) << 16;
        while !rest.is_empty() {
            let (head, after) = rest.split_at_checked(5).ok_or_else(cut_short)?;
            let (block, after) = after.split_at_checked(long(head, 1) as u32 as usize).ok_or_else(cut_short)?;
            rest = after;
            match (head[0], block.len()) {
                // The format numbers bits from the top, and tools disagree on whether it means that.
                (1, 4..) => {
                    self.face.size = signed(block, 0).abs() as f32;
                    if block[2] & 0x42 == 0 {
                        self.code_page = code_page(|number, _| number == block[3]);
                    }
                }
                (2, 11..) => self.set_common(unsigned(block, 0), unsigned(block, 2), block[10] & 0x81 != 0),
                (3, _) => {
                    for (id, name) in (0..).zip(block.split(|&byte| byte == 0).filter(|name| !name.is_empty())) {
                        let name = text_file::decode(name).map_err(|error| error.context("the name of a page"))?;
                        self.add_page(id, &name)?;
                    }
                }
                (4, _) => block.chunks_exact(20).for_each(|entry| {
                    let (area, placing) =
                        ([4, 6, 8, 10].map(|at| unsigned(entry, at)), [12, 14, 16].map(|at| signed(entry, at)));
                    self.add_glyph(long(entry, 0), area, placing, entry[18].into(), entry[19].into());
                }),
                (5, _) => block
                    .chunks_exact(10)
                    .for_each(|pair| self.add_kerning(long(pair, 0), long(pair, 4), signed(pair, 8))),
                _ => {}
            }
        }
        Ok(())
    }

    fn set_common(&mut self, line_height: i32, base: i32, is_packed: bool) {
        (self.face.line_height, self.face.base, self.is_packed) = (line_height as f32, base as f32, is_packed);
    }

    fn add_page(&mut self, id: i32, file: &str) -> Result {
        if !(0..MAX_PAGES).contains(&id) {
            return Err(Error::invalid(format!(
                "a font has pages 0 to {}, not {id}; export it with larger pages",
                MAX_PAGES - 1
            )));
        }
        self.files.insert(id as usize, file.replace('\\', "/"));
        Ok(())
    }

    fn add_glyph(&mut self, id: i32, area: [i32; 4], [x, y, advance]: [i32; 3], page: i32, channels: i32) {
        // An id of -1 is the font's own mark for a missing character, where the fallbacks do better.
        let Some(character) = u32::try_from(id).ok().and_then(char::from_u32) else { return };
        let [left, top, width, height] = area.map(|number| number.max(0) as u32);
        let glyph = BitmapGlyph {
            page: page as usize,
            corner: uvec2(left, top),
            size: uvec2(width, height),
            offset: ivec2(x, y).as_vec2(),
            advance: advance as f32,
            channel: [4, 2, 1, 8].iter().position(|&bit| bit == channels),
        };
        self.face.glyphs.insert(character.into(), glyph);
    }

    fn add_kerning(&mut self, first: i32, second: i32, amount: i32) {
        self.face.kerning.insert((first as u32, second as u32), amount as f32);
    }
}
