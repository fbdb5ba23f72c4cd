//! A snapshot file: JSON with the engine's `format`, the `game`'s id, a table of `assets`, and the `world`.

use super::{
    assets::{self, Entered, Writing},
    format::Fault,
    shape::event_types,
};
use crate::{
    Context, Error, GameInfo, Result,
    base::text_file,
    content::Content,
    world::{BeforeSave, Imported, Leniency, snapshots::record::WorldRecord},
};
use serde::{Deserialize, Serialize};
use serde_json_lenient::{self as json, Value};
use std::collections::BTreeSet;

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct File {
    format: u64,
    game: String,
    assets: Vec<Value>,
    world: WorldRecord,
}

/// A newer format may mean something else by the rest.
#[derive(Deserialize)]
struct Header {
    format: u64,
    game: Option<Value>,
}

fn enter(cx: &Context, writing: Writing) -> Result<Entered> {
    Ok(assets::enter(Some(&*cx.get_service::<Content>()?), writing))
}

fn game_id(cx: &Context) -> Result<String> {
    Ok(cx.get_service::<GameInfo>()?.id().into())
}

/// Gives the file's text if it is one that this game may load or replace.
pub(super) fn open(bytes: &[u8], cx: &Context) -> Result<String, Fault> {
    let text = text_file::decode(bytes).strict().map_err(|error| Fault::Damaged(error.to_string()))?;
    let header: Header = json::from_str(&text).map_err(|cause| Fault::Damaged(cause.to_string()))?;
    let (own, refuse) =
        (game_id(cx).map_err(Fault::Unreadable)?, |cause| Err(Fault::Unreadable(Error::invalid(cause))));
    match header.game.as_ref().and_then(Value::as_str) {
        _ if header.format > FORMAT => refuse("a newer version of the game wrote it; update the game".into()),
        Some(game) if game == own => Ok(text),
        Some(game) => refuse(format!("it is of the game {game:?}, not {own:?}; load it there, or use another slot")),
        None => Err(Fault::Damaged("it names no game, so it is no snapshot".into())),
    }
}

fn import(bytes: &[u8], cx: &mut Context, leniency: Leniency) -> Result<(Imported, Entered)> {
    let damaged =
        |cause: &dyn std::fmt::Display| Error::invalid(format!("it is damaged: {cause}; load another snapshot"));
    let text = open(bytes, cx).map_err(|fault| match fault {
        Fault::Damaged(cause) => damaged(&cause),
        Fault::Unreadable(error) => error,
    })?;
    let file: File = json::from_str(&text).map_err(|cause| damaged(&cause))?;
    let assets = enter(cx, Writing::Held)?;
    assets.scope.table.replace(file.assets);
    Ok((cx.import(&file.world, &event_types(), leniency)?, assets))
}

/// The world as it is now, and warnings of what may not come back.
pub(crate) fn encode(cx: &mut Context) -> Result<(Vec<u8>, BTreeSet<String>)> {
    cx.raise(&BeforeSave);
    let (saved, assets) = (cx.snapshot()?, enter(cx, Writing::ToTable)?);
    let (world, warnings) = Error::catching(|| cx.export(&saved, &event_types()))?;
    let mut bytes =
        json::to_vec(&File { format: FORMAT, game: game_id(cx)?, assets: assets.scope.table.take(), world })?;
    bytes.push(b'\n');
    import(&bytes, cx, Leniency::Refuse).map_err(|error| error.context("it would not load again"))?;
    Ok((bytes, warnings))
}

/// Makes the file the world, and gives warnings of what it had no place for.
pub(crate) fn load(bytes: &[u8], cx: &mut Context, leniency: Leniency) -> Result<BTreeSet<String>> {
    let (mut imported, assets) = import(bytes, cx, leniency)?;
    let mut warnings = std::mem::take(&mut imported.warnings);
    warnings.append(&mut assets.scope.unknown_keys.take());
    assets.scope.apply_changes();
    drop(assets);
    cx.load(imported).map(|()| warnings)
}
