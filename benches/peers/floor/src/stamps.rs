//! One atlas of 16 x 16 cells, and the quad for each thing in it.

use scene::{Scene, art};

/// The first cells are sprites, and glyphs are at their ASCII codes.
const DISC: usize = 4;
const SOLID: usize = 5;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Quad {
    pub position: [f32; 2],
    pub color: [u8; 4],
    pub uv: [f32; 4],
    pub axes: [f32; 4],
}

#[repr(C)]
pub struct Vertex([f32; 2], [u8; 4], [f32; 2]);

impl Quad {
    fn cell(index: usize, w: f32, h: f32) -> Self {
        let (u, v) = ((index % 16) as f32 / 16.0, (index / 16) as f32 / 16.0);
        Self { position: [0.0; 2], color: [255; 4], uv: [u, v, u + w / 256.0, v + h / 256.0], axes: [w, 0.0, 0.0, h] }
    }

    #[inline(always)]
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { position: [self.position[0] + x, self.position[1] + y], ..self }
    }

    #[inline(always)]
    pub fn corners(self) -> [Vertex; 4] {
        let Self { position: [x, y], color, uv: [u0, v0, u1, v1], axes: [ax, ay, bx, by] } = self;
        [
            Vertex([x, y], color, [u0, v0]),
            Vertex([x + ax, y + ay], color, [u1, v0]),
            Vertex([x + ax + bx, y + ay + by], color, [u1, v1]),
            Vertex([x + bx, y + by], color, [u0, v1]),
        ]
    }
}

/// The atlas with straight alpha, and the quads that the items take in turn, or for `text` by character.
pub fn prepare(scene: Scene) -> (Vec<u8>, Vec<Quad>) {
    let mut atlas = vec![0; 256 * 256 * 4];
    let mut paint = |cell: usize, width: usize, rgba: &[u8]| {
        for (y, row) in rgba.chunks(width.max(1) * 4).enumerate() {
            atlas[((cell / 16 * 16 + y) * 256 + cell % 16 * 16) * 4..][..row.len()].copy_from_slice(row);
        }
        Quad::cell(cell, width as f32, (rgba.len() / 4 / width.max(1)) as f32)
    };
    let stamps = match scene {
        Scene::Text => {
            let font = fontdue::Font::from_bytes(art::font(), Default::default()).unwrap();
            let glyph = |code: u8| {
                let (place, coverage) = font.rasterize(code.clamp(b' ', b'~').into(), art::FONT_SIZE);
                let white = Vec::from_iter(coverage.iter().flat_map(|&alpha| [255, 255, 255, alpha]));
                paint(code.into(), place.width, &white)
                    .at(place.xmin as f32, 12.0 - (place.height as i32 + place.ymin) as f32)
            };
            (0..128).map(glyph).collect()
        }
        Scene::Shapes => {
            let disc =
                Vec::from_iter(art::sprite(0).chunks(4).flat_map(|pixel| [255, 255, 255, pixel[3].min(1) * 255]));
            let (disc, solid) = (paint(DISC, 16, &disc), paint(SOLID, 16, &[255; 1024]));
            let kinds = [disc, Quad { position: [0.6, 1.2], axes: [16.0, 12.0, -1.2, 1.6], ..solid }, solid];
            let colors = art::PALETTE.map(|[r, g, b]| [r, g, b, art::SHAPE_ALPHA]);
            (0..12).map(|item| Quad { color: colors[item % 4], ..kinds[item % 3] }).collect()
        }
        _ => (0..if scene == Scene::Mixed { 4 } else { 1 })
            .map(|number| paint(number, 16, &art::sprite(number)))
            .collect(),
    };
    (atlas, stamps)
}
