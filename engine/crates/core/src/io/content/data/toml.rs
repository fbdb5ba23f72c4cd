//! Data files in TOML.

use super::fault;
use crate::{
    Result,
    base::{text_file::line_at, tree::Tree},
    io::storage::path::{Place, Step},
};
use toml::de::{DeTable, DeValue};

pub(super) fn parse(text: &str) -> Result<Tree> {
    toml::from_str(text).map_err(|cause| {
        let line = line_at(text, cause.span().map_or(0, |span| span.start));
        fault(line, "", format_args!("this is not valid TOML: {}", cause.message()))
    })
}

/// Of the value at a place, or of the nearest one around it that the text has.
pub(super) fn line_of(text: &str, place: &Place) -> usize {
    let Ok(table) = DeTable::parse(text) else { return 1 };
    let whole = DeValue::Table(table.into_inner());
    let mut value = &whole;
    let mut start = 0;
    for step in &place.0 {
        let part = match step {
            Step::Key(key) => value.get(key.as_str()),
            Step::Index(index) => value.get(*index),
        };
        let Some(part) = part else { break };
        value = part.get_ref();
        start = part.span().start;
    }
    line_at(text, start)
}
