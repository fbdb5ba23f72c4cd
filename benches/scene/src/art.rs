//! Colours, pictures and text.

use std::fmt;

/// Behind everything.
pub const CLEAR: [u8; 3] = [24, 28, 40];
/// Of the first four sprites, of the shapes, and of tints.
pub const PALETTE: [[u8; 3]; 4] = [[240, 80, 60], [80, 220, 100], [70, 130, 250], [250, 210, 60]];
/// The opacity of the shapes.
pub const SHAPE_ALPHA: u8 = 160;
/// In pixels to the em.
pub const FONT_SIZE: f32 = 12.0;

/// A disc with a translucent rim and a darker lower half.
fn texel(sprite: usize, x: usize, y: usize) -> [u8; 4] {
    let color = PALETTE.get(sprite).copied().unwrap_or([37, 101, 173].map(|step| (sprite * step) as u8));
    let [r, g, b] = color.map(|part| if y < 8 { part } else { part / 2 });
    let distance = (2 * x).abs_diff(15).pow(2) + (2 * y).abs_diff(15).pow(2);
    [r, g, b, if distance <= 100 { 255 } else { 128 * u8::from(distance <= 256) }]
}

/// 16 x 16 pixels with straight alpha, top row first.
pub fn sprite(number: usize) -> Vec<u8> {
    (0..256).flat_map(|at| texel(number, at % 16, at / 16)).collect()
}

/// A square of `columns` x `columns` sprites, numbered along the rows.
pub fn atlas(columns: usize) -> Vec<u8> {
    let texels = (0..columns * 16).flat_map(|y| (0..columns * 16).map(move |x| (x, y)));
    texels.flat_map(|(x, y)| texel(y / 16 * columns + x / 16, x % 16, y % 16)).collect()
}

/// 64 x 64 pixels: the first sixteen sprites.
pub fn sheet() -> Vec<u8> {
    atlas(4)
}

/// 128 x 128 pixels: the sheet, and on its right the same in white.
pub fn sheet_with_silhouettes() -> Vec<u8> {
    let sheet = sheet();
    let white = |row: &[u8]| Vec::from_iter(row.chunks(4).flat_map(|texel| [255, 255, 255, texel[3]]));
    Vec::from_iter(sheet.chunks(64 * 4).flat_map(|row| [row, &white(row)].concat())).repeat(2)
}

/// 2048 x 2048 pixels: one sprite at twice its size, over and over.
pub fn large_sheet(number: usize) -> Vec<u8> {
    let band = Vec::from_iter((0..2048 * 32).flat_map(|at| texel(number, at / 2 % 16, at / 4096)));
    band.repeat(64)
}

/// The file that `PEERS_FONT` names.
///
/// # Panics
///
/// If there is none.
pub fn font() -> Vec<u8> {
    let path = std::env::var_os("PEERS_FONT").unwrap_or_default();
    std::fs::read(path).expect("PEERS_FONT must name DejaVuSansMono.ttf")
}

/// The 40 characters of an item of `text`.
pub fn line(item: usize, frame: u32) -> impl fmt::Display {
    let score = item as u64 * 7919 + u64::from(frame) * 104_729;
    fmt::from_fn(move |f| write!(f, "line {item:04} frame {frame:06} score {score:011}"))
}
