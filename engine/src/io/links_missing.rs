//! Stands in for `links` in a build without that feature.

use crate::{Error, ErrorKind, Launch, Result};

crate::register!(crate::LAUNCH, name = "links", value = refuse_scheme);

fn refuse_scheme(launch: &mut Launch<'_>) -> Result {
    let message = "the `scheme` option needs the engine's `links` feature; add `features = [\"links\"]` in Cargo.toml";
    launch.info().scheme().map_or(Ok(()), |_| Err(Error::new(ErrorKind::InvalidOption, message)))
}
