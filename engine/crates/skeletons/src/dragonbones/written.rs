//! The JSON as DragonBones writes it. What is not supported is read only to be refused.

use serde::{Deserialize, Deserializer, de::IgnoredAny};
use serde_json_lenient::Value;

/// Older versions write 0 and 1, or the word in quotes.
#[derive(Clone, Copy)]
pub struct Flag(pub bool);

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Bool(is_on) => Ok(Self(is_on)),
            Value::Number(number) => Ok(Self(number.as_f64() != Some(0.0))),
            Value::String(word) if let Ok(is_on) = word.parse() => Ok(Self(is_on)),
            other => Err(serde::de::Error::custom(format_args!("{other} is neither true nor false"))),
        }
    }
}

pub fn is_on(flag: Option<Flag>, usually: bool) -> bool {
    flag.map_or(usually, |flag| flag.0)
}

/// A number that is finite, and small enough for sums and products of it to be.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Number(pub f32);

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.abs() <= 1e9 {
            Ok(Self(number as f32))
        } else {
            Err(format!("{number} is past the limit of a billion"))
        }
    }
}

pub fn or(number: Option<Number>, usual: f32) -> f32 {
    number.map_or(usual, |number| number.0)
}

/// Declares structs whose keys are in camel case, and may all be missing.
macro_rules! records {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name {
            $($(#[$attribute])* pub $field: $type,)*
        }
    )*};
}

records! {
    File {
        version: String,
        compatible_version: String,
        frame_rate: Number,
        is_global: Option<Flag>,
        armature: Vec<Armature>,
        texture_atlas: Vec<Atlas>,
        skeleton: Option<IgnoredAny>,
        #[serde(rename = "SubTexture")]
        sub_texture: Option<IgnoredAny>,
    }
    Atlas {
        image_path: String,
        scale: Option<Number>,
        #[serde(rename = "SubTexture")]
        sub_texture: Vec<Region>,
    }
    Region {
        name: String,
        x: Number,
        y: Number,
        width: Number,
        height: Number,
        rotated: Option<Flag>,
        frame_x: Number,
        frame_y: Number,
        frame_width: Number,
        frame_height: Number,
    }
    Armature {
        name: String,
        frame_rate: Number,
        bone: Vec<Bone>,
        ik: Vec<Ik>,
        path: Vec<IgnoredAny>,
        slot: Vec<Slot>,
        skin: Vec<Skin>,
        animation: Vec<Animation>,
    }
    Transform {
        x: Number,
        y: Number,
        sk_x: Number,
        sk_y: Number,
        rotate: Option<Number>,
        skew: Option<Number>,
        sc_x: Option<Number>,
        sc_y: Option<Number>,
    }
    Bone {
        name: String,
        #[serde(rename = "type")]
        kind: Option<String>,
        parent: String,
        length: Number,
        alpha: Option<Number>,
        transform: Transform,
        inherit_translation: Option<Flag>,
        inherit_rotation: Option<Flag>,
        inherit_scale: Option<Flag>,
        inherit_reflection: Option<Flag>,
    }
    Ik {
        name: String,
        bone: String,
        target: String,
        chain: u32,
        weight: Option<Number>,
        bend_positive: Option<Flag>,
    }
    Tint {
        a_m: Option<Number>,
        r_m: Option<Number>,
        g_m: Option<Number>,
        b_m: Option<Number>,
        a_o: Number,
        r_o: Number,
        g_o: Number,
        b_o: Number,
    }
    Slot {
        name: String,
        parent: String,
        display_index: i32,
        z_index: Number,
        alpha: Option<Number>,
        blend_mode: Option<String>,
        color: Tint,
    }
    Skin {
        name: String,
        slot: Vec<SkinSlot>,
    }
    SkinSlot {
        name: String,
        display: Vec<Option<Display>>,
    }
    Point {
        x: Number,
        y: Number,
    }
    Display {
        name: String,
        path: String,
        #[serde(rename = "type")]
        kind: Option<String>,
        transform: Transform,
        pivot: Option<Point>,
        share: Option<IgnoredAny>,
        vertices: Vec<Number>,
        uvs: Vec<Number>,
        triangles: Vec<u16>,
        weights: Vec<Number>,
        slot_pose: Vec<Number>,
        bone_pose: Vec<Number>,
    }
    Animation {
        name: String,
        duration: u32,
        play_times: Option<u32>,
        scale: Option<Number>,
        frame: Vec<Frame>,
        z_order: Timeline,
        bone: Vec<Timeline>,
        slot: Vec<Timeline>,
        ffd: Vec<Timeline>,
        ik: Vec<Timeline>,
        timeline: Vec<IgnoredAny>,
    }
    Timeline {
        name: String,
        skin: String,
        slot: String,
        scale: Option<Number>,
        offset: Number,
        frame: Vec<Frame>,
        translate_frame: Vec<Frame>,
        rotate_frame: Vec<Frame>,
        scale_frame: Vec<Frame>,
        display_frame: Vec<Frame>,
        color_frame: Vec<Frame>,
    }
    Frame {
        duration: Option<u32>,
        tween_easing: Option<Number>,
        curve: Vec<Number>,
        x: Option<Number>,
        y: Option<Number>,
        rotate: Number,
        skew: Number,
        #[serde(alias = "tweenRotate")]
        clockwise: i16,
        transform: Transform,
        // A display's index, or a tint.
        value: Option<Value>,
        display_index: i32,
        color: Tint,
        offset: usize,
        vertices: Vec<Number>,
        weight: Option<Number>,
        bend_positive: Option<Flag>,
        z_order: Vec<i32>,
        event: String,
        sound: String,
        action: String,
        events: Vec<Event>,
        actions: Vec<Event>,
    }
    Event {
        #[serde(alias = "gotoAndPlay")]
        name: String,
        #[serde(rename = "type")]
        kind: Option<Value>,
        bone: String,
        ints: Vec<i32>,
        floats: Vec<Number>,
        strings: Vec<String>,
    }
}
