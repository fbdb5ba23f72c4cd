//! What all parts of the reader share: its faults, looking up names, and the format's transforms and tints.

use super::written::{Tint, Transform, or};
use crate::model::Local;
use engine::graphics::Color;
use glam::vec2;
use std::{
    collections::HashMap,
    f64::consts::{PI, TAU},
    fmt::Display,
};

/// Of bones, of slots, and of reaches.
pub const MOST_OF_A_KIND: usize = 4096;

pub enum Fault {
    /// It spoils the file.
    Damaged(String),
    /// It spoils one armature.
    Unsupported(String),
}

pub type Reading<T> = Result<T, Fault>;

pub fn damaged<T>(cause: impl Display) -> Reading<T> {
    Err(Fault::Damaged(format!("{cause}; export it again")))
}

/// `what` is a plural.
pub fn refuse_if(is_used: bool, what: impl Display) -> Reading<()> {
    if is_used {
        Err(Fault::Unsupported(format!("{what} are not supported; remove them in the editor")))
    } else {
        Ok(())
    }
}

/// Says in which named thing a fault lies.
pub fn inside<T>(kind: &str, name: &str, reading: Reading<T>) -> Reading<T> {
    reading.map_err(|mut fault| {
        let (Fault::Damaged(message) | Fault::Unsupported(message)) = &mut fault;
        *message = format!("the {kind} {name:?}: {message}");
        fault
    })
}

/// The numbers of the things of one kind.
pub struct Names<'a> {
    kind: &'static str,
    numbers: HashMap<&'a str, usize>,
}

impl<'a> Names<'a> {
    pub fn new(kind: &'static str, names: impl ExactSizeIterator<Item = &'a String>) -> Reading<Self> {
        if names.len() > MOST_OF_A_KIND {
            return Err(Fault::Damaged(format!("it has more than {MOST_OF_A_KIND} of the kind \"{kind}\"; split it")));
        }
        let mut numbers = HashMap::new();
        for (number, name) in names.enumerate() {
            if numbers.insert(&**name, number).is_some() {
                return damaged(format_args!("the name {name:?} is given to more than one {kind}"));
            }
        }
        Ok(Self { kind, numbers })
    }

    pub fn find(&self, name: &str) -> Reading<usize> {
        self.numbers
            .get(name)
            .map_or_else(|| damaged(format_args!("there is no {} {name:?}", self.kind)), |&number| Ok(number))
    }
}

pub fn or_default_name(name: &str) -> &str {
    if name.is_empty() { "default" } else { name }
}

/// The same direction, from just above -π to π. Exactly half a turn goes clockwise.
pub fn within_half_a_turn(angle: f64) -> f64 {
    PI - (PI - angle).rem_euclid(TAU)
}

/// The rotation and the skew, in radians.
pub fn angles_of(transform: &Transform) -> [f64; 2] {
    let angle = |degrees: f32| within_half_a_turn(f64::from(degrees).to_radians());
    if transform.rotate.is_some() || transform.skew.is_some() {
        return [transform.rotate, transform.skew].map(|degrees| angle(or(degrees, 0.0)));
    }
    [angle(transform.sk_y.0), angle(transform.sk_x.0) - angle(transform.sk_y.0)]
}

pub fn local_of(transform: &Transform) -> Local {
    Local {
        position: vec2(transform.x.0, transform.y.0),
        angles: angles_of(transform).map(|angle| angle as f32).into(),
        scale: vec2(or(transform.sc_x, 1.0), or(transform.sc_y, 1.0)),
    }
}

pub fn color_of(tint: &Tint) -> Reading<Color> {
    refuse_if([tint.r_o, tint.g_o, tint.b_o, tint.a_o].iter().any(|offset| offset.0 != 0.0), "colour offsets")?;
    let [red, green, blue, alpha] = [tint.r_m, tint.g_m, tint.b_m, tint.a_m].map(|percent| or(percent, 100.0) / 100.0);
    Ok(Color::rgba(red, green, blue, alpha))
}
