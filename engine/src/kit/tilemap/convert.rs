//! From the `tiled` crate's map to the engine's.

use super::{
    MapObject, ObjectShape, Properties, Property,
    data::{Cell, Cells, Layer, LayerContent, Look, MapData, Stamp, TileKind},
    grid::{Grid, Layout},
    preflight,
};
use crate::{
    Error, Result,
    base::text_file,
    content::AssetFile,
    graphics::{Color, Image, Rect},
};
use glam::{BVec2, IVec2, Vec2, ivec2, uvec2, vec2};
use rustc_hash::FxHashMap;
use std::{
    io::{self, Cursor},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};
use tiled::{LayerType, ObjectAlignment, Orientation, RenderOrder, TileLayer, Tileset};

/// Reads for the `tiled` crate, and keeps the real error, which that would wrap.
struct Reader<'a> {
    file: &'a mut AssetFile,
    seen: Vec<PathBuf>,
    error: &'a mut Option<Error>,
}

impl tiled::ResourceReader for Reader<'_> {
    type Resource = Cursor<Vec<u8>>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        // Finished files are cached, so only one that refers to itself is asked for again and again.
        self.seen.push(path.into());
        let repeats = self.seen.iter().filter(|seen| seen.file_name() == path.file_name()).count();
        let rewrite = |bytes: Vec<u8>| preflight::rewrite(&text_file::decode(&bytes).or_warn(path));
        let read = match (self.seen.len(), repeats) {
            (1, _) => self.file.bytes().and_then(rewrite),
            (_, 33..) => Err(Error::invalid(format!("{} refers to itself; detach that template", path.display()))),
            _ => self.file.read(path).and_then(|bytes| rewrite(bytes).map_err(|error| error.context(path.display()))),
        };
        read.map(Cursor::new).map_err(|error| io::Error::other(self.error.insert(error).to_string()))
    }
}

pub(super) fn load(file: &mut AssetFile) -> Result<(MapData, Vec<Image>)> {
    let (path, mut error) = (file.path().to_owned(), None);
    let map = tiled::Loader::with_reader(Reader { file, seen: Vec::new(), error: &mut error }).load_tmx_map(&path);
    let map = map.map_err(|cause| {
        error.unwrap_or_else(|| Error::invalid(format!("this is no whole .tmx map ({cause}); save it again in Tiled")))
    })?;
    let grid = grid(&map)?;
    let data = MapData {
        bounds: grid.bounds_of_all(IVec2::ZERO, grid.size - 1),
        grid,
        background: map.background_color.map(color),
        parallax_origin: vec2(map.parallax_origin_x, map.parallax_origin_y),
        properties: properties(&map.properties, &path),
        path,
        layers: Vec::new(),
        kinds: Vec::new(),
        plain: Vec::new(),
        overhang: 0.0,
        objects: Vec::new(),
        normal_maps: Vec::new(),
    };
    let mut converter = Converter { data, file, images: Vec::new(), kinds: FxHashMap::default() };
    let top = Look { names: Vec::new(), visible: true, offset: Vec2::ZERO, parallax: Vec2::ONE, tint: Color::WHITE };
    map.layers().try_for_each(|layer| converter.layer(layer, &top))?;
    let mut data = converter.data;
    if map.infinite() {
        let filled = data.layers.iter().filter_map(|layer| match &layer.content {
            LayerContent::Tiles(cells) if cells.min.cmple(cells.max).all() => {
                Some(data.grid.bounds_of_all(cells.min, cells.max))
            }
            _ => None,
        });
        data.bounds = filled.reduce(Rect::union).unwrap_or_default();
    }
    Ok((data, converter.images.into_iter().map(|(_, image)| image).collect()))
}

fn grid(map: &tiled::Map) -> Result<Grid> {
    let (mut cell, size) = (uvec2(map.tile_width, map.tile_height), uvec2(map.width, map.height));
    let hexagonal = map.orientation == Orientation::Hexagonal;
    let layout = match map.orientation {
        Orientation::Isometric => Layout::Isometric,
        Orientation::Staggered | Orientation::Hexagonal => {
            // Tiled rounds the cells of these down to even sizes.
            cell &= !1;
            let side = map.hex_side_length.filter(|_| hexagonal).unwrap_or(0).max(0) as f32;
            let (axis, even) = (
                usize::from(map.stagger_axis == tiled::StaggerAxis::Y),
                map.stagger_index == tiled::StaggerIndex::Even,
            );
            Layout::Staggered { axis, even, side, hexagonal }
        }
        Orientation::Orthogonal | Orientation::Oblique => Layout::Square {
            skew: ivec2(map.skew_x, map.skew_y).as_vec2() * f32::from(map.orientation == Orientation::Oblique),
            order: match map.render_order {
                RenderOrder::RightDown => ivec2(1, 1),
                RenderOrder::RightUp => ivec2(1, -1),
                RenderOrder::LeftDown => ivec2(-1, 1),
                RenderOrder::LeftUp => ivec2(-1, -1),
            },
        },
    };
    if cell.min_element() == 0 || cell.max_element() > Image::MAX_SIDE || size.max_element() > 1 << 24 {
        return Err(Error::invalid(format!(
            "a map of {size} cells of {cell} pixels cannot be drawn; check its properties in Tiled"
        )));
    }
    Ok(Grid { layout, cell: cell.as_vec2(), size: size.as_ivec2() })
}

fn color(color: tiled::Color) -> Color {
    Color::rgba8(color.red, color.green, color.blue, color.alpha)
}

fn properties(list: &tiled::Properties, file: &Path) -> Properties {
    list.iter().map(|(name, value)| (name.clone(), property(value, file))).collect()
}

fn property(value: &tiled::PropertyValue, file: &Path) -> Property {
    use tiled::PropertyValue::*;
    match value {
        BoolValue(value) => Property::Bool(*value),
        IntValue(value) => Property::Int(*value),
        FloatValue(value) => Property::Float(*value),
        StringValue(text) => Property::Text(text.clone()),
        ColorValue(value) => Property::Color(color(*value)),
        FileValue(name) if name.is_empty() => Property::File(PathBuf::new()),
        FileValue(name) => Property::File(file.with_file_name(name)),
        ObjectValue(id) => Property::Object(*id),
        ListValue(values) => Property::List(values.iter().map(|value| property(value, file)).collect()),
        ClassValue { properties: members, .. } => Property::Class(properties(members, file)),
    }
}

struct Converter<'a> {
    data: MapData,
    file: &'a mut AssetFile,
    images: Vec<(tiled::Image, Image)>,
    /// By the tileset's address and the tile's id.
    kinds: FxHashMap<(usize, u32), u32>,
}

impl Converter<'_> {
    fn layer(&mut self, layer: tiled::Layer, group: &Look) -> Result {
        let (own, outer) = (layer.tint_color.map_or(Color::WHITE, color), group.tint);
        let look = Look {
            names: [&group.names[..], std::slice::from_ref(&layer.name)].concat(),
            visible: group.visible && layer.visible,
            offset: group.offset + vec2(layer.offset_x, layer.offset_y),
            parallax: group.parallax * vec2(layer.parallax_x, layer.parallax_y),
            tint: Color::rgba(own.r * outer.r, own.g * outer.g, own.b * outer.b, own.a * outer.a * layer.opacity),
        };
        let content = match layer.layer_type() {
            LayerType::Group(group) => {
                group.layers().try_for_each(|inner| self.layer(inner, &look)).map(|()| LayerContent::Group)?
            }
            LayerType::Tiles(tiles) => LayerContent::Tiles(self.cells(&tiles)?),
            LayerType::Image(picture) => match &picture.image {
                Some(image) => LayerContent::Image {
                    texture: self.image(image)?,
                    repeat: BVec2::new(picture.repeat_x, picture.repeat_y),
                },
                None => LayerContent::Group,
            },
            LayerType::Objects(objects) => {
                let mut stamps = objects
                    .objects()
                    .filter_map(|object| self.object(object, &look).transpose())
                    .collect::<Result<Vec<_>>>()?;
                if objects.draw_order == tiled::DrawOrder::TopDown {
                    stamps.sort_by(|a, b| a.0.total_cmp(&b.0));
                }
                LayerContent::Objects(stamps.into_iter().map(|(_, stamp)| stamp).collect())
            }
        };
        self.data.layers.push(Layer { look, properties: properties(&layer.properties, &self.data.path), content });
        Ok(())
    }

    fn cells(&mut self, layer: &TileLayer) -> Result<Cells> {
        let areas: Vec<(IVec2, IVec2)> = match layer {
            TileLayer::Finite(tiles) => vec![(IVec2::ZERO, uvec2(tiles.width(), tiles.height()).as_ivec2())],
            TileLayer::Infinite(tiles) => {
                let size = uvec2(tiled::ChunkData::WIDTH, tiled::ChunkData::HEIGHT).as_ivec2();
                tiles.chunks().map(|(at, _)| (IVec2::from(at) * size, size)).collect()
            }
        };
        let mut cells = Cells::new();
        for at in areas
            .into_iter()
            .flat_map(|(corner, size)| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + ivec2(x, y))))
        {
            let Some(tile) = layer.get_tile(at.x, at.y) else { continue };
            let kind = self.kind(tile.get_tileset(), tile.id())?;
            cells.set(at, Cell { kind, flip_x: tile.flip_h, flip_y: tile.flip_v, flip_diagonal: tile.flip_d });
        }
        Ok(cells)
    }

    fn image(&mut self, wanted: &tiled::Image) -> Result<usize> {
        if let Some(index) = self.images.iter().position(|(known, _)| known == wanted) {
            return Ok(index);
        }
        let mut image =
            Image::decode(&self.file.read(&wanted.source)?).map_err(|error| error.context(wanted.source.display()))?;
        if let Some(key) = wanted.transparent_colour {
            let pixels = image.rgba_mut().as_chunks_mut::<4>().0.iter_mut();
            pixels.filter(|pixel| pixel[..3] == [key.red, key.green, key.blue]).for_each(|pixel| pixel[3] = 0);
        }
        self.images.push((wanted.clone(), image));
        Ok(self.images.len() - 1)
    }

    /// The texture, and the part of it.
    fn picture(&mut self, set: &Tileset, id: u32) -> Result<(usize, Rect)> {
        let missing = || {
            Error::invalid(format!("the tileset \"{}\" has no picture for tile {id}; mend the map in Tiled", set.name))
        };
        let Some(sheet) = &set.image else {
            let tile = set.get_tile(id).ok_or_else(missing)?;
            let texture = self.image(tile.image.as_ref().ok_or_else(missing)?)?;
            let whole = Rect::from_top_left(Vec2::ZERO, self.images[texture].1.size().as_vec2());
            return Ok((
                texture,
                tile.image_rect
                    .map_or(whole, |it| Rect::new(it.x as f32, it.y as f32, it.width as f32, it.height as f32)),
            ));
        };
        let texture = self.image(sheet)?;
        if let Some(tiled::PropertyValue::FileValue(name)) = set.properties.get("normal_map")
            && !name.is_empty()
            && self.data.normal_maps.iter().all(|&(known, _)| known != texture)
        {
            let normals =
                tiled::Image { source: set.source.with_file_name(name), transparent_colour: None, ..sheet.clone() };
            let normals = self.image(&normals)?;
            self.data.normal_maps.push((texture, normals));
        }
        let (size, margin, spacing) =
            (uvec2(set.tile_width, set.tile_height).as_vec2(), set.margin as f32, set.spacing as f32);
        // As in Tiled, the picture itself says how many columns there are.
        let columns = ((self.images[texture].1.width() as f32 - margin + spacing) / (size.x + spacing)) as u32;
        let place = uvec2(id.checked_rem(columns).ok_or_else(missing)?, id / columns);
        Ok((texture, Rect::from_top_left(margin + place.as_vec2() * (size + spacing), size)))
    }

    fn kind(&mut self, set: &Tileset, id: u32) -> Result<u32> {
        let key = (std::ptr::from_ref(set).addr(), id);
        if let Some(&kind) = self.kinds.get(&key) {
            return Ok(kind);
        }
        let ((texture, source), tile, cell) = (self.picture(set, id)?, set.get_tile(id), self.data.grid.cell);
        let frames = tile.as_ref().and_then(|tile| tile.animation.clone()).unwrap_or_default().into_iter();
        let animation = frames
            .map(|frame| Ok((self.picture(set, frame.tile_id)?, Duration::from_millis(frame.duration.into()))))
            .collect::<Result<_>>()?;
        let (mut size, mut offset) = (source.size(), ivec2(set.offset_x, set.offset_y).as_vec2());
        if set.tile_render_size == tiled::TileRenderSize::Grid {
            size = if set.fill_mode == tiled::FillMode::Stretch { cell } else { size * (cell / size).min_element() };
            offset += (cell - size) * vec2(0.5, -0.5);
        }
        let is_inside = source.top_left().min_element() >= 0.0
            && source.bottom_right().cmple(self.images[texture].1.size().as_vec2()).all();
        let fills_cell = size == cell && offset == Vec2::ZERO;
        let is_plain = fills_cell && is_inside && source.size().min_element() > 0.0 && Vec::is_empty(&animation);
        self.data.plain.push(is_plain.then(|| (texture, (source.top_left(), source.bottom_right()).into())));
        // Flipped on its diagonal, a tile is as wide as it was high.
        let overhang = size.max_element() - cell.min_element() + offset.abs().max_element();
        self.data.overhang = self.data.overhang.max(overhang);
        let class = tile.as_ref().map(|tile| tile.user_type.clone()).unwrap_or_default();
        let drawn = tile.as_ref().and_then(|tile| tile.collision.as_ref()).map(|layer| layer.object_data());
        let shapes =
            drawn.unwrap_or_default().iter().filter_map(|object| collision_shape(object, source.size())).collect();
        let properties = tile.map(|tile| properties(&tile.properties, &set.source)).unwrap_or_default();
        self.data.kinds.push(Arc::new(TileKind {
            id,
            class,
            properties,
            texture,
            source,
            size,
            offset,
            animation,
            shapes,
        }));
        Ok(*self.kinds.entry(key).or_insert(self.data.kinds.len() as u32 - 1))
    }

    /// Adds the object. For a tile, it gives the height to sort it by and what to draw.
    fn object(&mut self, object: tiled::Object, layer: &Look) -> Result<Option<(f32, Stamp)>> {
        use tiled::ObjectShape as Theirs;
        let tile = object
            .get_tile()
            .map(|tile| Ok::<_, Error>((self.kind(tile.get_tileset(), tile.id())?, tile)))
            .transpose()?;
        let (grid, stored, rotation) = (&self.data.grid, vec2(object.x, object.y), object.rotation.to_radians());
        let (anchor, facing) = (grid.object_point(stored), Vec2::from_angle(rotation));
        let place =
            |relative: Vec2| layer.offset + anchor + facing.rotate(grid.object_point(stored + relative) - anchor);
        let points = |points: &[(f32, f32)]| Vec::from_iter(points.iter().map(|&point| place(point.into())));
        let (mut shape, mut size) = match &object.shape {
            Theirs::Rect { width, height } => (ObjectShape::Rect, vec2(*width, *height)),
            Theirs::Ellipse { width, height } => (ObjectShape::Ellipse, vec2(*width, *height)),
            Theirs::Capsule { width, height } => (ObjectShape::Capsule, vec2(*width, *height)),
            Theirs::Text { text, width, height, .. } => (ObjectShape::Text(text.clone()), vec2(*width, *height)),
            Theirs::Polyline { points: list } => (ObjectShape::Polyline(points(list)), Vec2::ZERO),
            Theirs::Polygon { points: list } => (ObjectShape::Polygon(points(list)), Vec2::ZERO),
            Theirs::Point(..) => (ObjectShape::Point, Vec2::ZERO),
        };
        let (mut center, mut class, mut all_properties) =
            (place(size / 2.0), object.user_type.clone(), Properties::new());
        if let Some((kind, tile)) = &tile {
            let kind = &self.data.kinds[*kind as usize];
            size = if size == Vec2::ZERO { kind.source.size() } else { size };
            let pinned = alignment(tile.get_tileset().object_alignment, grid.layout);
            center =
                layer.offset + anchor + facing.rotate((0.5 - pinned) * size + kind.offset * size / kind.source.size());
            (shape, all_properties) = (ObjectShape::Tile, kind.properties.clone());
            class = if class.is_empty() { kind.class.clone() } else { class };
        }
        all_properties.extend(properties(&object.properties, &self.data.path));
        let (bounds, rotation) = match &shape {
            ObjectShape::Polyline(points) | ObjectShape::Polygon(points) => (
                points.iter().map(|&point| Rect::from_corners(point, point)).reduce(Rect::union).unwrap_or_default(),
                0.0,
            ),
            _ => (Rect::from_center(center, size), rotation),
        };
        let (name, layer) = (object.name.clone(), layer.names.last().cloned().unwrap_or_default());
        self.data.objects.push(MapObject {
            id: object.id(),
            name,
            class,
            layer,
            bounds,
            rotation,
            visible: object.visible,
            shape,
            properties: all_properties,
        });
        Ok(tile.map(|(kind, tile)| {
            let cell = Cell { kind, flip_x: tile.flip_h, flip_y: tile.flip_v, flip_diagonal: tile.flip_d };
            (anchor.y, Stamp { object: self.data.objects.len() - 1, cell, opacity: object.opacity })
        }))
    }
}

/// A shape from the collision editor, in fractions of its tile. Points, lines and text have no inside.
fn collision_shape(object: &tiled::ObjectData, tile_size: Vec2) -> Option<Vec<Vec2>> {
    use tiled::ObjectShape as Theirs;
    const SIDES: u8 = 12;
    let round = |size: Vec2, radii: Vec2| {
        let directions =
            (0..SIDES).map(|side| Vec2::from_angle((f32::from(side) + 0.5) * std::f32::consts::TAU / f32::from(SIDES)));
        directions.map(|it| size / 2.0 + it.signum() * (size / 2.0 - radii) + it * radii).collect()
    };
    let corners: Vec<Vec2> = match object.shape {
        Theirs::Rect { width, height } => vec![Vec2::ZERO, vec2(width, 0.0), vec2(width, height), vec2(0.0, height)],
        Theirs::Ellipse { width, height } => round(vec2(width, height), vec2(width, height) / 2.0),
        Theirs::Capsule { width, height } => round(vec2(width, height), Vec2::splat(width.min(height) / 2.0)),
        Theirs::Polygon { ref points } => points.iter().copied().map(Vec2::from).collect(),
        _ => return None,
    };
    let facing = Vec2::from_angle(object.rotation.to_radians());
    Some(corners.into_iter().map(|corner| (vec2(object.x, object.y) + facing.rotate(corner)) / tile_size).collect())
}

/// The point of a tile object that its position gives, as a fraction of its size.
fn alignment(alignment: ObjectAlignment, layout: Layout) -> Vec2 {
    match alignment {
        ObjectAlignment::Unspecified if matches!(layout, Layout::Isometric) => vec2(0.5, 1.0),
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => vec2(0.0, 1.0),
        ObjectAlignment::TopLeft => vec2(0.0, 0.0),
        ObjectAlignment::Top => vec2(0.5, 0.0),
        ObjectAlignment::TopRight => vec2(1.0, 0.0),
        ObjectAlignment::Left => vec2(0.0, 0.5),
        ObjectAlignment::Center => vec2(0.5, 0.5),
        ObjectAlignment::Right => vec2(1.0, 0.5),
        ObjectAlignment::Bottom => vec2(0.5, 1.0),
        ObjectAlignment::BottomRight => vec2(1.0, 1.0),
    }
}
