//! Stands in for `links` in a build without that feature.

use engine::{Error, ErrorKind, Launch, Result};

engine::register!(engine::LAUNCH, name = "links", value = refuse_scheme, plugin = "engine");

fn refuse_scheme(launch: &mut Launch<'_>) -> Result {
    let message = "the `scheme` option needs the engine's `links` feature; add `features = [\"links\"]` in Cargo.toml";
    launch.info().scheme().map_or(Ok(()), |_| Err(Error::new(ErrorKind::InvalidOption, message)))
}
