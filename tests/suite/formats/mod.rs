//! The files that makers of games have, as their editors write them.

mod aseprite;
mod atlases;
mod damaged_sounds;
mod data;
mod editing;
mod exports;
mod generated_maps;
mod images;
mod ldtk;
mod renamed_maps;
mod samples;
mod sounds;
mod tiled;
mod tiled_classes;
mod tiled_places;

use crate::{drawing::*, support::*};
use engine::content::Asset;
use std::{fs, path::Path};

/// A game with a folder of assets: those of `tests/files`, and the picture that they name.
struct Project {
    folder: TempDir,
    test: TestGame<Empty>,
}

/// No two of its pixels are alike.
fn texel(x: u32, y: u32) -> [u8; 4] {
    [x as u8 * 8, y as u8 * 8, 99, 255]
}

impl Project {
    fn new() -> Self {
        let folder = tempdir().unwrap();
        for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/files")).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let pixels = Vec::from_iter((0..32 * 32).flat_map(|at| texel(at % 32, at / 32)));
        Image::from_rgba((32, 32), pixels).unwrap().save_png(folder.path().join("t.png")).unwrap();
        let content = Content::in_folder(folder.path());
        let test = setup(Empty).options(small().filter(Filter::Nearest)).services(|all| _ = all.add(content)).start();
        Self { folder, test }
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
        self
    }

    /// Runs a line of the shell in the folder.
    fn run(&self, line: &str) -> Vec<u8> {
        tool(self.path(), "sh", &["-c", line])
    }

    fn load<T: Asset>(&self, path: impl AsRef<Path>) -> engine::Result<T> {
        self.test.service::<Content>().load(path)
    }

    fn open<T: Asset>(&self, name: &str, bytes: impl AsRef<[u8]>) -> engine::Result<T> {
        self.write(name, bytes).load(name)
    }

    /// What is drawn in an area, over nothing.
    fn paint(&mut self, area: Rect, draw: impl Fn(&mut Canvas, &GameTime)) -> Image {
        let target = RenderTarget::new(area.size().as_uvec2());
        let paint = |graphics: &Graphics, time: &GameTime| {
            graphics.draw_into(&target, |canvas| {
                canvas.translate(-area.top_left());
                draw(canvas, time);
            })?;
            graphics.read(&target)
        };
        self.test.call(paint).unwrap()
    }

    fn picture(&mut self, map: &TileMap) -> Image {
        self.paint(map.bounds(), |canvas, time| map.draw(canvas, time))
    }

    /// A frame as it was before it was packed.
    fn frame(&mut self, sheet: &SpriteSheet, index: usize) -> Image {
        let area = Rect::from_top_left(Vec2::ZERO, sheet.frame(index).unwrap().size());
        self.paint(area, |canvas, _| _ = sheet.draw(canvas, index, Vec2::ZERO).anchor(Vec2::ZERO))
    }

    /// Steps until a saved file has had an effect.
    fn wait_for(&mut self, has_changed: impl Fn(&TestGame<Empty>) -> bool) {
        wait_until("the change is noticed", || has_changed(self.test.step()).then_some(()));
    }

    /// All that a game can learn of a map.
    fn summary(&mut self, map: &TileMap) -> (String, Image) {
        let (cells, layers) = (|| (-20..40).flat_map(|y| (-20..40).map(move |x| ivec2(x, y))), map.layer_names());
        let tiles = Vec::from_iter(layers.iter().map(|layer| {
            (map.layer_properties(layer), Vec::from_iter(cells().filter_map(|at| Some((at, map.tile(layer, at)?)))))
        }));
        let facts = (map.bounds(), map.background_color(), map.properties(), map.objects(), &layers, tiles);
        (format!("{facts:#?}"), self.picture(map))
    }
}

/// The same text as editors and systems save it.
fn ways_to_save(text: &str) -> [Vec<u8>; 5] {
    [
        text.replace('\n', "\r").into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.trim_end().into(),
        format!("{text}\n\n  \n").into(),
    ]
}

/// The box around all that is not transparent.
fn painted_area(image: &Image) -> Rect {
    let on_black = |x, y| if pixel(image, x, y)[3] == 0 { Color::BLACK } else { Color::WHITE };
    ink(&Image::from_fn(image.size(), on_black).unwrap())
}
