//! What only a plugin or a tool needs of netplay.

use crate::Netplay;
use engine::__private::forward;

/// Tells a tool when a match is about to end.
#[forward(Netplay)]
pub trait Leaving {
    /// Whether the game has asked to leave the match.
    fn is_leaving(&self) -> bool;
}
