//! Reads a map, tileset or template before the `tiled` crate does, which trusts the sizes that a file claims.
//!
//! It refuses what is past a limit, and writes every layer's data as plain base64: that crate has no cap on what it
//! decompresses, does not check the length, and reads neither XML tiles nor, without a C library, Zstandard.

use crate::{Error, Result};
use base64::{Engine, prelude::BASE64_STANDARD};
use quick_xml::{
    Reader, Writer,
    events::{BytesStart, BytesText, Event},
};
use std::io::Read;

const MAX_DEPTH: usize = 64;
const MAX_LAYER_CELLS: u64 = 4096 * 4096;
const MAX_FILE_CELLS: u64 = 4 * MAX_LAYER_CELLS;
const MAX_TILESET_TILES: u64 = 1 << 20;
const MAX_COORDINATE: u64 = 1 << 24;

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the file is damaged or cut short ({cause}); save it again in Tiled"))
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&element.try_get_attribute(name).ok()??.value).trim().into())
}

fn number(element: &BytesStart, name: &str) -> u64 {
    attribute(element, name)
        .and_then(|text| text.parse::<i128>().ok())
        .map_or(0, |value| value.unsigned_abs().min(u32::MAX.into()) as u64)
}

fn refuse_past(value: u64, limit: u64, what: &str) -> Result {
    if value > limit {
        Err(Error::invalid(format!("it has {value} {what}, where the limit is {limit}; make it smaller")))
    } else {
        Ok(())
    }
}

/// The crate would name neither the value nor what is wrong with it.
fn refuse_decimal_commas(element: &BytesStart) -> Result {
    const NUMBERS: [&str; 10] =
        ["x", "y", "width", "height", "rotation", "opacity", "offsetx", "offsety", "parallaxx", "parallaxy"];
    let is_float = attribute(element, "type").is_some_and(|kind| kind == "float");
    for name in NUMBERS.into_iter().chain(is_float.then_some("value")) {
        if let Some(text) = attribute(element, name).filter(|text| text.contains(',')) {
            return Err(Error::invalid(format!("it has {name}={text:?}; write decimals with a point, as in 0.5")));
        }
    }
    Ok(())
}

/// Makes the crate read an element as Tiled does.
fn mend(element: &mut BytesStart) {
    // Old files do not count their tiles.
    if element.name().0 == b"tileset" && ["source", "tilecount"].iter().all(|name| attribute(element, name).is_none()) {
        element.push_attribute(("tilecount", "0"));
    }
    // Tiled ignores a tint that lacks its `#`.
    if attribute(element, "tintcolor").is_some_and(|tint| !tint.starts_with('#')) {
        let old = element.to_owned();
        element.clear_attributes().extend_attributes(old.attributes().flatten().filter(|it| it.key.0 != b"tintcolor"));
    }
}

/// What is being read between `<data>` and `</data>`.
struct Data {
    encoding: Option<String>,
    compression: Option<String>,
    bytes: Vec<u8>,
    has_chunks: bool,
}

pub(super) fn rewrite(text: &str) -> Result<Vec<u8>> {
    let (mut reader, mut writer) = (Reader::from_str(text), Writer::new(Vec::new()));
    let (mut depth, mut cells, mut all_cells, mut infinite, mut data) = (0, 0, 0, false, None::<Data>);
    loop {
        let mut event = reader.read_event().map_err(damaged)?;
        if let Event::Start(element) | Event::Empty(element) = &mut event {
            if element.contains(&b',') {
                refuse_decimal_commas(element)?;
            }
            mend(element);
        }
        depth = (depth + usize::from(matches!(event, Event::Start(_))))
            .saturating_sub(matches!(event, Event::End(_)).into());
        refuse_past(depth as u64, MAX_DEPTH as u64, "levels of nesting")?;
        match (&event, &mut data) {
            (Event::Empty(element), _) if element.name().0 == b"data" && !infinite => {
                return Err(damaged("a layer has no data"));
            }
            (Event::Eof, _) if depth > 0 => return Err(damaged("an element is not closed")),
            (Event::Eof, _) => return Ok(writer.into_inner()),
            // The text is UTF-8 by now, whatever this says.
            (Event::Decl(_), _) => continue,
            (Event::Start(element) | Event::Empty(element), Some(data)) if element.name().0 == b"tile" => {
                data.bytes.extend((number(element, "gid") as u32).to_le_bytes());
                continue;
            }
            (Event::End(element), Some(_)) if element.name().0 == b"tile" => continue,
            (Event::Text(_) | Event::CData(_), Some(data)) => {
                data.decode(String::from_utf8_lossy(&event).trim(), cells)?;
                continue;
            }
            (Event::Start(element) | Event::Empty(element), _) => match element.name().0 {
                b"map" => infinite = number(element, "infinite") == 1,
                b"layer" if infinite => cells = 0,
                b"layer" | b"chunk" => {
                    cells = number(element, "width") * number(element, "height");
                    all_cells += cells.min(MAX_FILE_CELLS);
                    refuse_past(cells, MAX_LAYER_CELLS, "cells in a layer")?;
                    refuse_past(all_cells, MAX_FILE_CELLS, "cells in all")?;
                    refuse_past(
                        number(element, "x").max(number(element, "y")),
                        MAX_COORDINATE,
                        "cells between a chunk and the origin",
                    )?;
                    data.iter_mut().for_each(|data| data.has_chunks = true);
                }
                b"tileset" => refuse_past(number(element, "tilecount"), MAX_TILESET_TILES, "tiles in a tileset")?,
                b"data" if matches!(event, Event::Start(_)) => {
                    let (encoding, compression) = (attribute(element, "encoding"), attribute(element, "compression"));
                    data = Some(Data { encoding, compression, bytes: Vec::new(), has_chunks: false });
                    writer
                        .write_event(Event::Start(BytesStart::new("data").with_attributes([("encoding", "base64")])))
                        .map_err(damaged)?;
                    continue;
                }
                _ => {}
            },
            (Event::End(element), Some(open)) => {
                let is_chunk = element.name().0 == b"chunk";
                if is_chunk || !(open.has_chunks || infinite) {
                    if open.bytes.len() as u64 != cells * 4 {
                        return Err(damaged(format_args!(
                            "a layer of {cells} cells has data for {}",
                            open.bytes.len() / 4
                        )));
                    }
                    let encoded = BASE64_STANDARD.encode(std::mem::take(&mut open.bytes));
                    writer.write_event(Event::Text(BytesText::from_escaped(encoded))).map_err(damaged)?;
                }
                data.take_if(|_| !is_chunk);
            }
            _ => {}
        }
        writer.write_event(event).map_err(damaged)?;
    }
}

impl Data {
    fn decode(&mut self, text: &str, cells: u64) -> Result {
        match self.encoding.as_deref() {
            _ if text.is_empty() => {}
            Some("csv") => {
                for gid in text.split(',').map(str::trim).filter(|gid| !gid.is_empty()) {
                    self.bytes.extend(
                        gid.parse::<u32>().map_err(|_| damaged(format_args!("{gid:.20} is no tile")))?.to_le_bytes(),
                    );
                }
            }
            Some("base64") => {
                let packed = &BASE64_STANDARD.decode(text.replace(char::is_whitespace, "")).map_err(damaged)?[..];
                let unpacked: Box<dyn Read> = match self.compression.as_deref() {
                    None | Some("") => Box::new(packed),
                    Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
                    Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(packed)),
                    Some("zstd") => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?),
                    Some(other) => return Err(damaged(format_args!("{other:?} is no compression"))),
                };
                unpacked.take(cells * 4 + 4).read_to_end(&mut self.bytes).map_err(damaged)?;
            }
            other => return Err(damaged(format_args!("{other:?} is no encoding"))),
        }
        Ok(())
    }
}
