//! What the macros' expansions use. None of it is public API.

pub use engine_core::__private::*;
