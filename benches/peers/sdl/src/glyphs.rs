//! SDL has no text of its own, so the printable ASCII characters are put in one texture.

use scene::{art, painted::Area};

pub const SIDE: usize = 256;

pub struct Glyphs {
    pub pixels: Vec<u8>,
    /// By byte: the source, and its top left from the pen at the top of the line.
    pub all: Vec<(Area, [f32; 2])>,
    pub advance: f32,
}

impl Glyphs {
    pub fn new() -> Self {
        let font = fontdue::Font::from_bytes(art::font(), Default::default()).expect("the font is valid");
        let mut pixels = [255, 255, 255, 0].repeat(SIDE * SIDE);
        let place = |byte: u8| {
            let (metrics, coverage) = font.rasterize(byte.into(), art::FONT_SIZE);
            let (left, top) = (usize::from(byte % 16) * 16, usize::from(byte / 16) * 16);
            for (at, alpha) in coverage.into_iter().enumerate() {
                pixels[((top + at / metrics.width) * SIDE + left + at % metrics.width) * 4 + 3] = alpha;
            }
            let offset = [metrics.xmin, 11 - metrics.ymin - metrics.height as i32].map(|it| it as f32);
            ([left, top, metrics.width, metrics.height].map(|it| it as f32), offset)
        };
        let all = (0..128).map(place).collect();
        Self { pixels, all, advance: font.metrics('0', art::FONT_SIZE).advance_width }
    }
}
