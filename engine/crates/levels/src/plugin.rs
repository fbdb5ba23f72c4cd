//! What only a plugin needs of maps.

pub use crate::lattice::{Footprint, Lattice};

use crate::Property;
use engine::__private::forward;

/// Reads a [`Property`] of any type as a number.
#[forward(Property)]
pub trait Numeric {
    /// A new property in Tiled is a string, so text that is a number counts too.
    fn as_number(&self) -> Option<f32>;
}
