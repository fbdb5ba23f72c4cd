//! LDtk's projects and their levels.

mod entities;
mod schema;
mod tiles;

use super::{
    builder::{Builder, PictureFile},
    element::{Place, Source},
};
use crate::{
    MapObject,
    data::{Backdrop, Layer, LayerContent, Level, Look},
    grid::{Grid, Layout},
};
use engine::{
    Error, Result,
    graphics::{Color, Rect},
    plugin::{graphics::ColorFormats, json, storage::Failures},
};
use glam::{BVec2, UVec2, Vec2, uvec2, vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use schema::LayerKind;
use std::{rc::Rc, sync::Arc};

/// The layer of a level's colour and picture.
const BACKGROUND: &str = "background";
/// About how much larger a file is once it has been read.
const GROWTH: usize = 8;

struct Ldtk<'a, 'f> {
    builder: &'a mut Builder<'f>,
    /// The project's file. Paths in the files of levels start there too.
    project: Place,
    default_cell: u32,
    white: usize,
    /// These three are by uid. A layer has the number of the tileset of its integer values.
    layers: FxHashMap<i64, (&'a schema::LayerDefinition, Option<usize>)>,
    tilesets: FxHashMap<i64, usize>,
    entities: FxHashMap<i64, &'a schema::EntityDefinition>,
    /// By IID.
    entity_ids: FxHashMap<&'a str, u32>,
    entity_count: u32,
    /// The uids of the layers that have been said to lack a tileset.
    bare_layers: FxHashSet<i64>,
    /// The kinds of tiles that are moved, faded or larger than a cell of their sheet: by the plain kind, and the bits of those.
    variants: FxHashMap<(u32, [u32; 5]), u32>,
}

pub(super) fn read(builder: &mut Builder, source: &Rc<Source>) -> Result {
    builder.budget.spend(source.text.len().saturating_mul(GROWTH))?;
    let schema::Project { defs, levels, mut worlds, world_layout, default_grid_size } = json::parse(&source.text)?;
    worlds.push(schema::World { identifier: String::new(), levels, world_layout });
    let project = Place { source: source.clone(), offset: None };
    for world in &mut worlds {
        world.levels.iter_mut().try_for_each(|level| read_own_file(level, builder, &project))?;
        arrange(world);
    }
    let layers =
        worlds.iter().flat_map(|world| &world.levels).flat_map(|level| level.layer_instances.iter().flatten().rev());
    let mut ldtk = Ldtk {
        white: builder.add_picture(PictureFile::White, None, &project),
        builder,
        project,
        default_cell: default_grid_size.unwrap_or(16),
        layers: FxHashMap::default(),
        tilesets: FxHashMap::default(),
        entities: defs.entities.iter().map(|entity| (entity.uid, entity)).collect(),
        entity_ids: layers.flat_map(|layer| &layer.entity_instances).map(|entity| &*entity.iid).zip(1..).collect(),
        entity_count: 0,
        bare_layers: FxHashSet::default(),
        variants: FxHashMap::default(),
    };
    ldtk.builder.load_picture(ldtk.white)?;
    ldtk.add_tilesets(&defs)?;
    for world in &worlds {
        let first = ldtk.builder.levels.len();
        for level in &world.levels {
            // Each world numbers its levels from 0.
            let is_taken = ldtk.builder.level_names.number_of(&level.identifier).is_some();
            let name = if is_taken { &format!("{}/{}", world.identifier, level.identifier) } else { &level.identifier };
            ldtk.add_level(level, name).map_err(|error| error.context(format_args!("in the level {name:?}")))?;
        }
        ldtk.builder.worlds.push((world.identifier.clone(), first..ldtk.builder.levels.len()));
    }
    Ok(())
}

fn read_own_file(level: &mut schema::Level, builder: &mut Builder, project: &Place) -> Result {
    if let (None, Some(name)) = (&level.layer_instances, &level.external_rel_path) {
        let source = builder.read(&project.path_of(name))?;
        builder.budget.spend(source.text.len().saturating_mul(GROWTH))?;
        *level = json::parse(&source.text).map_err(|error| source.blame(error))?;
    }
    Ok(())
}

/// The levels of a linear layout have no places in the file, so they are put edge to edge. They have no depths.
fn arrange(world: &mut schema::World) {
    let direction = match world.world_layout.as_deref() {
        Some("LinearHorizontal") => Vec2::X,
        Some("LinearVertical") => Vec2::Y,
        _ => return world.levels.sort_by_key(|level| level.world_depth),
    };
    let mut next = Vec2::ZERO;
    for level in &mut world.levels {
        (level.world_x, level.world_y) = next.into();
        level.world_depth = 0;
        next += direction * uvec2(level.px_wid, level.px_hei).as_vec2();
    }
}

fn color_of(text: &str) -> Result<Color> {
    Color::from_hex_text(text)
        .ok_or_else(|| Error::invalid(format!("\"{text:.20}\" is no colour; write it as #RRGGBB")))
}

impl Ldtk<'_, '_> {
    fn add_level(&mut self, source: &schema::Level, name: &str) -> Result {
        let (position, size) = (vec2(source.world_x, source.world_y), uvec2(source.px_wid, source.px_hei));
        let layers = source.layer_instances.as_deref().unwrap_or_default();
        let cells = || layers.iter().filter(|layer| layer.kind != LayerKind::Entities).map(|layer| layer.cell);
        let cell = cells().find(|&cell| cell == self.default_cell).or(cells().next()).unwrap_or(self.default_cell);
        let grid = Grid::new(Layout::PLAIN, size.map(|side| side.div_ceil(cell.max(1))), UVec2::splat(cell), position)?;
        let (bounds, mut objects) = (Rect::from_top_left(position, size.as_vec2()), Vec::new());
        let mut level = Level {
            identity: source.iid.clone(),
            depth: source.world_depth,
            bounds,
            background: source.color.as_deref().map(color_of).transpose()?,
            parallax_origin: bounds.center(),
            properties: Arc::new(self.properties_of(&source.field_instances, &grid)?),
            ..Level::new(self.builder.level_names.add(name).to_string(), grid)
        };
        self.add_background(source, &mut level)?;
        for layer in layers.iter().rev() {
            let added = self.add_layer(layer, &mut level, &mut objects);
            added.map_err(|error| error.context(format_args!("on the layer {:?}", layer.name)))?;
        }
        self.builder.levels.push(Level { objects: objects.into(), ..level });
        Ok(())
    }

    fn add_background(&mut self, source: &schema::Level, level: &mut Level) -> Result {
        let plain =
            Backdrop { texture: self.white, source: None, area: level.bounds, repeat: BVec2::FALSE, clip: None };
        if let Some(tint) = level.background {
            level.layers.push(Layer::new(Look { tint, ..Look::named(BACKGROUND) }, LayerContent::Image(plain.clone())));
        }
        let (Some(name), Some(place)) = (&source.bg_rel_path, &source.background_place) else { return Ok(()) };
        let texture = self.add_picture(name);
        let ([x, y, width, height], corner) =
            (place.crop_rect, level.bounds.top_left() + Vec2::from(place.top_left_px));
        let whole = self.builder.load_picture(texture)?;
        let picture = if source.bg_pos.as_deref() == Some("Repeat") {
            let area = Rect::from_top_left(corner - vec2(x, y), whole);
            Backdrop { texture, source: None, area, repeat: BVec2::TRUE, clip: Some(level.bounds) }
        } else {
            let area = Rect::from_top_left(corner, vec2(width, height) * Vec2::from(place.scale));
            Backdrop { texture, source: Some(Rect::new(x, y, width, height)), area, ..plain }
        };
        level.layers.push(Layer::new(Look::named(BACKGROUND), LayerContent::Image(picture)));
        Ok(())
    }

    fn add_picture(&mut self, name: &str) -> usize {
        self.builder.add_picture(PictureFile::Path(self.project.path_of(name)), None, &self.project)
    }

    fn add_layer(&mut self, layer: &schema::Layer, level: &mut Level, objects: &mut Vec<MapObject>) -> Result {
        let missing = || Error::invalid("the project does not define this layer; save it again in LDtk");
        let &(definition, values) = self.layers.get(&layer.layer_def_uid).ok_or_else(missing)?;
        let position = level.bounds.top_left() + vec2(layer.offset_x, layer.offset_y);
        let grid = Grid::new(Layout::PLAIN, uvec2(layer.columns, layer.rows), UVec2::splat(layer.cell), position)?;
        let lag = vec2(definition.parallax_factor_x, definition.parallax_factor_y);
        let is_scaled = lag != Vec2::ZERO && definition.parallax_scaling.unwrap_or(true);
        let look = Look {
            id: Some(definition.uid),
            scale: is_scaled.then(|| (1.0 - lag.x).max(0.01)),
            visible: layer.visible.unwrap_or(true),
            parallax: 1.0 - lag,
            tint: Color::WHITE.with_alpha(layer.opacity),
            ..Look::named(&layer.name)
        };
        if layer.kind == LayerKind::Entities {
            let stamps = self.add_entities(layer, &grid, &level.name, objects)?;
            level.layers.push(Layer::new(look, LayerContent::Objects(stamps)));
            return Ok(());
        }
        let is_integer_grid = layer.kind == LayerKind::IntGrid;
        if is_integer_grid {
            // As in the editor, its colours show only if it has no tiles to show.
            let is_dressed = layer.tileset.is_some_and(|uid| self.tilesets.contains_key(&uid));
            let look = Look { visible: look.visible && !is_dressed, ..look.clone() };
            let tiles = self.integer_grid(layer, values, grid)?;
            level.layers.push(Layer::new(look, LayerContent::Tiles(self.cut_off(tiles, level.bounds))));
        }
        for mut tiles in self.stack_tiles(layer, vec2(definition.tile_pivot_x, definition.tile_pivot_y), grid)? {
            tiles.is_decoration = is_integer_grid;
            level.layers.push(Layer::new(look.clone(), LayerContent::Tiles(self.cut_off(tiles, level.bounds))));
        }
        Ok(())
    }
}
