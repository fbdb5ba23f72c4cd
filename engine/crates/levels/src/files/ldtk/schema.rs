//! The parts of LDtk's JSON that a game needs. What older versions lack has a default.

use serde::Deserialize;
use serde_json_lenient::value::RawValue;

macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub(super) struct $name { $($(#[$attribute])* pub $field: $type,)* }
    )*};
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

records! {
    Project {
        defs: Definitions,
        #[serde(default)] levels: Vec<Level>,
        #[serde(default)] worlds: Vec<World>,
        world_layout: Option<String>,
        default_grid_size: Option<u32>,
    }
    World {
        identifier: String,
        levels: Vec<Level>,
        world_layout: Option<String>,
    }
    Definitions {
        layers: Vec<LayerDefinition>,
        entities: Vec<EntityDefinition>,
        tilesets: Vec<Tileset>,
    }
    LayerDefinition {
        uid: i64,
        identifier: String,
        #[serde(default)] int_grid_values: Vec<GridValue>,
        #[serde(default)] parallax_factor_x: f32,
        #[serde(default)] parallax_factor_y: f32,
        parallax_scaling: Option<bool>,
        #[serde(default)] tile_pivot_x: f32,
        #[serde(default)] tile_pivot_y: f32,
    }
    GridValue {
        value: u32,
        identifier: Option<String>,
        color: String,
    }
    EntityDefinition {
        uid: i64,
        #[serde(default)] render_mode: String,
        #[serde(default)] tile_render_mode: String,
        tile_opacity: Option<f32>,
        /// Top, right, bottom and left.
        #[serde(default)] nine_slice_borders: Vec<f32>,
    }
    Tileset {
        uid: i64,
        identifier: String,
        rel_path: Option<String>,
        px_wid: u32,
        tile_grid_size: u32,
        spacing: u32,
        padding: u32,
        #[serde(default)] enum_tags: Vec<EnumTag>,
        #[serde(default)] custom_data: Vec<CustomData>,
    }
    EnumTag {
        enum_value_id: String,
        tile_ids: Vec<u32>,
    }
    CustomData {
        tile_id: u32,
        data: String,
    }
    Level {
        identifier: String,
        #[serde(default)] iid: String,
        #[serde(default)] world_x: f32,
        #[serde(default)] world_y: f32,
        #[serde(default)] world_depth: i32,
        px_wid: u32,
        px_hei: u32,
        #[serde(rename = "__bgColor")] color: Option<String>,
        bg_rel_path: Option<String>,
        bg_pos: Option<String>,
        #[serde(rename = "__bgPos")] background_place: Option<BackgroundPlace>,
        external_rel_path: Option<String>,
        #[serde(default)] field_instances: Vec<Field>,
        /// The top one is first. A level with a file of its own has them there.
        layer_instances: Option<Vec<Layer>>,
    }
    BackgroundPlace {
        top_left_px: [f32; 2],
        scale: [f32; 2],
        crop_rect: [f32; 4],
    }
    Layer {
        #[serde(rename = "__identifier")] name: String,
        #[serde(rename = "__type")] kind: LayerKind,
        #[serde(rename = "__cWid")] columns: u32,
        #[serde(rename = "__cHei")] rows: u32,
        #[serde(rename = "__gridSize")] cell: u32,
        #[serde(rename = "__opacity")] opacity: f32,
        #[serde(rename = "__pxTotalOffsetX", default)] offset_x: f32,
        #[serde(rename = "__pxTotalOffsetY", default)] offset_y: f32,
        #[serde(rename = "__tilesetDefUid")] tileset: Option<i64>,
        layer_def_uid: i64,
        visible: Option<bool>,
        #[serde(default)] int_grid_csv: Vec<u32>,
        #[serde(default)] auto_layer_tiles: Vec<PlacedTile>,
        #[serde(default)] grid_tiles: Vec<PlacedTile>,
        #[serde(default)] entity_instances: Vec<Entity>,
    }
    PlacedTile {
        px: [i32; 2],
        /// It is -1 once the tileset has been deleted.
        src: [i32; 2],
        #[serde(rename = "f", default)] flips: u8,
        #[serde(rename = "a")] alpha: Option<f32>,
    }
    Entity {
        #[serde(rename = "__identifier")] class: String,
        #[serde(rename = "__pivot")] pivot: [f32; 2],
        #[serde(rename = "__tile")] tile: Option<TileRect>,
        #[serde(default)] iid: String,
        def_uid: i64,
        px: [f32; 2],
        width: f32,
        height: f32,
        #[serde(default)] field_instances: Vec<Field>,
    }
    TileRect {
        tileset_uid: Option<i64>,
        #[serde(default)] x: u32,
        #[serde(default)] y: u32,
        #[serde(default)] w: u32,
        #[serde(default)] h: u32,
    }
    Field {
        #[serde(rename = "__identifier")] name: String,
        #[serde(rename = "__type")] kind: String,
        #[serde(rename = "__value")] value: Option<Box<RawValue>>,
    }
    GridPoint {
        cx: i32,
        cy: i32,
    }
    EntityReference {
        entity_iid: String,
    }
}
