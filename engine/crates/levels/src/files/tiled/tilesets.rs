//! Tilesets, and the numbers by which a file names their tiles.

use super::{Element, Tiled, classes::Usage, data::unpack};
use crate::{
    Property,
    cells::Cell,
    files::{budget::refuse_past, builder::PictureFile},
    grid::{Grid, Layout},
    tile::{About, Flips},
    tileset::{Described, Sheet, Tileset},
};
use engine::{Result, graphics::Rect};
use glam::{Affine2, UVec2, Vec2, vec2};
use std::{sync::Arc, time::Duration};

const MAX_TILES: u64 = 1 << 20;
const MAX_EMBEDDED_BYTES: usize = 1 << 28;
const ALIGNMENTS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

/// Each tileset of a file with the gid of its first tile, in the order of those.
pub(super) type Gids = Vec<(u32, usize)>;

impl Tiled<'_, '_> {
    pub(super) fn gids_of(&mut self, owner: &Element) -> Result<Gids> {
        let numbered = owner.all("tileset").map(|set| Ok((set.whole("firstgid")?.max(1), self.tileset(set)?)));
        let mut gids = numbered.collect::<Result<Gids>>()?;
        gids.sort_by_key(|&(first, _)| first);
        Ok(gids)
    }

    /// The number of its tileset, and the cell unless that has lost the tile. `user` is what names it.
    pub(super) fn cell_of(
        &mut self,
        gid: u32,
        gids: &Gids,
        cell: Vec2,
        user: &Element,
    ) -> Result<Option<(usize, Option<Cell>)>> {
        let [x, y, diagonal, third_of_a_turn] = [31, 30, 29, 28].map(|bit| gid >> bit & 1 == 1);
        let (number, flips) = (gid << 4 >> 4, Flips { x, y, diagonal, third_of_a_turn });
        match gids[..gids.partition_point(|&(first, _)| first <= number)].last() {
            Some(&(first, set)) => {
                let kind = self.builder.kind(set, number - first, cell)?;
                Ok(Some((set, kind.map(|kind| Cell { kind, flips }))))
            }
            None if number == 0 => Ok(None),
            None => {
                Err(user.place.fault(format_args!("the tile {number} is in no tileset; add its tileset to the map")))
            }
        }
    }

    fn tileset(&mut self, element: &Element) -> Result<usize> {
        let Some(path) = element.get("source").map(|name| element.place.path_of(name)) else {
            let picture = element.child("image").and_then(|image| image.get("source"));
            return self.add_tileset(element, picture.unwrap_or_default());
        };
        if let Some(&known) = self.tilesets.get(&path) {
            return Ok(known);
        }
        let source = self.builder.read(&path).map_err(|error| element.place.locate(error))?;
        let root = source.parse("tileset", &mut self.builder.budget)?;
        let number = self.add_tileset(&root, element.get("source").unwrap_or_default())?;
        Ok(*self.tilesets.entry(path).or_insert(number))
    }

    fn add_tileset(&mut self, set: &Element, identity: &str) -> Result<usize> {
        refuse_past(set.whole("tilecount")?.into(), MAX_TILES, "tiles in a tileset")
            .map_err(|error| set.place.locate(error))?;
        let mut tileset = Tileset {
            name: set.get("name").unwrap_or_default().into(),
            identity: identity.into(),
            sheet: self.picture_of(set)?.map(|texture| self.sheet_of(set, texture)).transpose()?,
            offset: set.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.pair("x", "y", Vec2::ZERO))?,
            fills_cells: set.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: set.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            alignment: set.choice("objectalignment", &ALIGNMENTS)?,
            ..Tileset::default()
        };
        let floor = set.child("grid").filter(|grid| grid.word("orientation").as_deref() == Some("isometric"));
        for tile in set.all("tile") {
            self.describe(tile, set, floor, tileset.tiles.entry(tile.whole("id")?).or_default())?;
        }
        Ok(self.builder.palette.add_tileset(tileset))
    }

    fn sheet_of(&mut self, set: &Element, texture: usize) -> Result<Sheet> {
        let tile_size = set.size("tilewidth", "tileheight")?.as_vec2();
        if tile_size.min_element() == 0.0 {
            return Err(set
                .place
                .fault("the tileset has a picture and no size for its tiles; give it `tilewidth` and `tileheight`"));
        }
        if let Some(Property::File(path)) = self.properties_with_defaults(set, Usage::Tileset)?.remove("normal_map")
            && !path.as_os_str().is_empty()
        {
            let normals = self.builder.add_picture(PictureFile::Path(path), None, &set.place);
            self.builder.normal_maps.insert(texture, normals);
        }
        Ok(Sheet {
            texture,
            tile_size,
            margin: set.whole("margin")? as f32,
            spacing: set.whole("spacing")? as f32,
            columns: None,
        })
    }

    /// Old JSON describes a tile in two parts. `floor` is the tileset's grid, if that is isometric.
    fn describe(
        &mut self,
        tile: &Element,
        set: &Element,
        floor: Option<&Element>,
        described: &mut Described,
    ) -> Result {
        if let Some(texture) = self.picture_of(tile)? {
            let part = Rect::from_top_left(tile.pair("x", "y", Vec2::ZERO)?, tile.pair("width", "height", Vec2::ZERO)?);
            described.picture = Some((texture, part));
        }
        let About { class, properties, shapes } = Arc::make_mut(&mut described.about);
        if let Some(name) = tile.class() {
            name.clone_into(class);
        }
        for group in tile.all("objectgroup") {
            // Before Tiled 1.1 a tile's properties could be here.
            described.own_properties.extend(self.own_properties(group)?);
            let projection = self.collision_projection(set, floor, described.picture)?;
            for object in group.all("object") {
                shapes.push(self.collision_shape(object, projection)?);
            }
        }
        described.own_properties.extend(self.own_properties(tile)?);
        *properties = self.defaults_of(class, Usage::Tile, tile)?;
        properties.extend(described.own_properties.clone());
        for frame in tile.child("animation").unwrap_or(tile).all("frame") {
            described.animation.push((frame.whole("tileid")?, Duration::from_millis(frame.whole("duration")?.into())));
        }
        Ok(())
    }

    /// From the coordinates of a tile's collision shapes to its picture. On an isometric grid they lie on the tile's floor.
    fn collision_projection(
        &mut self,
        set: &Element,
        floor: Option<&Element>,
        picture: Option<(usize, Rect)>,
    ) -> Result<Affine2> {
        let Some(grid) = floor else { return Ok(Affine2::IDENTITY) };
        let tile_size = set.size("tilewidth", "tileheight")?;
        let mut cell = grid.size("width", "height")?;
        if cell.min_element() == 0 {
            cell = tile_size;
        }
        let height = match picture {
            Some((_, part)) if part.h > 0.0 => part.h,
            // A picture that is missing matters only if the map uses the tile, and is reported then.
            Some((texture, _)) => self.builder.load_spare_picture(texture).map_or(0.0, |size| size.y),
            None => tile_size.y as f32,
        };
        let floor = Grid::new(Layout::Isometric, UVec2::ONE, cell, vec2(0.0, height - cell.y as f32));
        floor.map(|floor| floor.projection()).map_err(|error| grid.place.locate(error))
    }

    /// The texture of its `<image>`, which is not loaded yet.
    pub(super) fn picture_of(&mut self, owner: &Element) -> Result<Option<usize>> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let file = match (image.get("source"), image.child("data")) {
            (Some(name), _) => PictureFile::Path(image.place.path_of(name)),
            (None, Some(data)) => {
                let bytes = unpack(data, data, MAX_EMBEDDED_BYTES)?;
                self.builder.budget.spend(bytes.len())?;
                PictureFile::Embedded(bytes.into())
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(self.builder.add_picture(file, image.color("trans")?, &image.place)))
    }
}
