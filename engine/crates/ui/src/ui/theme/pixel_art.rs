//! The font and the frames of the pixel theme, from their drawings in text.

use engine::graphics::{Color, Filter, Font, Image, Rect, Texture};
use glam::{UVec2, Vec2};

/// Each row of glyphs is a line with their characters, and then a line for each row of pixels.
const FONT: &str = include_str!("font.txt");
const CELL: UVec2 = UVec2::new(6, 10);
/// Each is a line with its name and the width of its border, and then its pixels as letters of the palette.
const FRAMES: &str = include_str!("frames.txt");
/// With the name of the theme's colour that each is a shade of.
const PALETTE: [(u8, u32, &str); 23] = [
    (b'k', 0x1a1226, "ink"),
    (b'p', 0x3a2d52, "panel"),
    (b'q', 0x4f4070, "panel"),
    (b'n', 0x251b38, "sunken"),
    (b'm', 0x8f84a8, "muted"),
    (b'y', 0xffcf5c, "accent"),
    (b'Y', 0xfff3c4, "accent"),
    (b'o', 0xb9722f, "accent"),
    (b'd', 0x3b4391, "raised"),
    (b'b', 0x5566c4, "raised"),
    (b'l', 0x7486e0, "raised"),
    (b'w', 0xa6b6ff, "raised"),
    (b'h', 0x25664a, ""),
    (b'g', 0x3a9457, ""),
    (b'G', 0x74cf6e, ""),
    (b's', 0x7d2a48, "danger"),
    (b'r', 0xbd4052, "danger"),
    (b'R', 0xf07a6e, "danger"),
    (b'W', 0xfbf2da, "text"),
    (b'F', 0xffffff, ""),
    (b'f', 0xe0e0e0, ""),
    (b'e', 0xa8a0a0, ""),
    (b'#', 0xffffff, ""),
];

/// Gives a named colour as it was and as the theme has changed it.
type Recolor<'a> = &'a dyn Fn(&str) -> Option<(Color, Color)>;

/// A shade moves as far as the colour that it belongs to.
fn shade(letter: u8, recolor: Recolor) -> Option<Color> {
    let &(_, hex, name) = PALETTE.iter().find(|entry| entry.0 == letter)?;
    let own = Color::hex(hex);
    let Some((from, to)) = recolor(name).filter(|(from, to)| from != to) else { return Some(own) };
    let moved = |own: f32, from: f32, to: f32| (own + to - from).clamp(0.0, 1.0);
    Some(Color { r: moved(own.r, from.r, to.r), g: moved(own.g, from.g, to.g), b: moved(own.b, from.b, to.b), a: 1.0 })
}

fn picture(rows: &[&str], recolor: Recolor) -> Image {
    let color = |x: u32, y: u32| {
        let letter = rows[y as usize].as_bytes().get(x as usize);
        letter.and_then(|&letter| shade(letter, recolor)).unwrap_or(Color::TRANSPARENT)
    };
    // One more column, for the space that the last glyph of a line goes without.
    let width = rows[0].len() + usize::from(rows[0].contains(' '));
    Image::from_fn([width as u32, rows.len() as u32], color).expect("the drawings are small")
}

pub(super) fn font() -> Font {
    let (mut characters, mut rows) = (String::new(), Vec::new());
    for band in Vec::from_iter(FONT.lines()).chunks(CELL.y as usize + 1) {
        characters.extend(band[0].chars().step_by(CELL.x as usize));
        rows.extend(&band[1..]);
    }
    Font::from_proportional_grid(&picture(&rows, &|_| None), CELL, &characters, 1).expect("each character has a cell")
}

pub(super) fn frame(name: &str, recolor: Recolor) -> Option<(Texture, Rect)> {
    let mut lines = FRAMES.lines().skip_while(|line| line.split_once(' ').is_none_or(|title| title.0 != name));
    let border = lines.next()?.split_once(' ')?.1.parse().ok()?;
    let texture = Texture::new(picture(&Vec::from_iter(lines.take_while(|line| !line.is_empty())), recolor));
    texture.set_filter(Filter::Nearest);
    let center = Rect::from_corners(Vec2::splat(border), texture.size() - border);
    Some((texture, center))
}
