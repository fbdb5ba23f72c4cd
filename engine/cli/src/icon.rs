//! The game's icon, at any size that a system wants.

use anyhow::{Context, Result, anyhow, ensure};
use png::{ColorType, Decoder, Transformations};
use std::{fs, io::Cursor, ops::Range, path::Path};

/// A small file can claim a size that fills the memory.
const MAX_SIDE: u32 = 8192;

pub struct Icon {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 4]>,
}

impl Icon {
    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(&fs::read(path)?)
    }

    pub fn decode(png: &[u8]) -> Result<Self> {
        let broken = |cause| anyhow!("{cause}; save it again as a PNG");
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(broken)?;
        let (width, height) = reader.info().size();
        ensure!(width.max(height) <= MAX_SIDE, "it has {width} × {height} pixels; make it {MAX_SIDE} a side at most");
        let mut bytes = vec![0; reader.output_buffer_size().context("it is too large; make it smaller")?];
        let frame = reader.next_frame(&mut bytes).map_err(broken)?;
        let pixels = match frame.color_type {
            ColorType::GrayscaleAlpha => bytes.as_chunks().0.iter().map(|&[it, alpha]| [it, it, it, alpha]).collect(),
            _ => bytes.as_chunks().0.to_vec(),
        };
        Ok(Self { width: frame.width, height: frame.height, pixels })
    }

    /// The longer one.
    pub fn side(&self) -> u32 {
        self.width.max(self.height)
    }

    /// RGBA, with the picture in the middle. Enlarging repeats pixels, so that pixel art stays sharp.
    pub fn square(&self, side: u32) -> Vec<u8> {
        let whole = self.side();
        let span = |at: u32| at * whole / side..((at + 1) * whole / side).max(at * whole / side + 1);
        (0..side * side).flat_map(|at| self.average(span(at % side), span(at / side))).collect()
    }

    /// A [`square`](Self::square), as a file.
    pub fn square_png(&self, side: u32) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, side, side);
        encoder.set_color(ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.square(side))?;
        writer.finish()?;
        Ok(bytes)
    }

    /// Weighted by opacity, or the colour of clear pixels would show at the edges.
    fn average(&self, columns: Range<u32>, rows: Range<u32>) -> [u8; 4] {
        let (count, mut colour, mut opacity) = ((columns.len() * rows.len()) as u64, [0; 3], 0);
        for [red, green, blue, alpha] in rows.flat_map(|y| columns.clone().filter_map(move |x| self.pixel(x, y))) {
            let alpha = u64::from(alpha);
            colour.iter_mut().zip([red, green, blue]).for_each(|(sum, part)| *sum += u64::from(part) * alpha);
            opacity += alpha;
        }
        let [red, green, blue] = colour.map(|sum| (sum / opacity.max(1)) as u8);
        [red, green, blue, (opacity / count) as u8]
    }

    /// By its place in the square.
    fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let inside = |at: u32, length: u32| at.checked_sub((self.side() - length) / 2).filter(|at| *at < length);
        self.pixels.get((inside(y, self.height)? * self.width + inside(x, self.width)?) as usize).copied()
    }
}
