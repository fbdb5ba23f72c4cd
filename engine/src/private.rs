//! What the macros' expansions use. None of it is public API.

pub use engine_core::__private::*;

/// What a `#[body]` field expands to.
#[cfg(feature = "physics")]
#[doc(hidden)]
#[macro_export]
macro_rules! __body_field {
    ($hooks:ident, $field:expr) => {
        $crate::physics::__add_body_hooks($hooks, $field)
    };
}

#[cfg(not(feature = "physics"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __body_field {
    ($($any:tt)*) => {
        ::core::compile_error!("`#[body]` needs the engine's feature `physics`; turn it on in Cargo.toml")
    };
}

pub use __body_field as body_field;
