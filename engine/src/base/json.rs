//! JSON that people edit. Comments are allowed, and an error names its line.

use crate::{Error, Result};
use serde::Deserialize;
use serde_json_lenient::{self as json, error::Category};

pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    json::from_str_lenient(text).map_err(|cause| {
        let message = cause.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        let kind = if cause.classify() == Category::Data { "" } else { "this is not valid JSON: " };
        let ending = if cause.is_eof() { "; the file is cut short" } else { advice(text, &cause) };
        Error::invalid(format!("line {}: {kind}{message}{ending}", cause.line()))
    })
}

pub(crate) fn advice(text: &str, cause: &json::Error) -> &'static str {
    let line = text.lines().nth(cause.line().wrapping_sub(1)).unwrap_or_default().as_bytes();
    let around = line.get(cause.column().wrapping_sub(3)..cause.column());
    if matches!(around, Some([b'0'..=b'9', b',', b'0'..=b'9'])) {
        " (write decimals with a point, as in 0.5)"
    } else {
        ""
    }
}
