//! A snapshot file: JSON with the engine's `format`, the `game`'s id, the `world`, the plugins' sections, and a table of `assets`.

use super::{
    assets::{self, Entered, Scope, Writing},
    backups::BackupReason,
    findings::Origin,
    keeper::Fault,
    shape::stored_types,
    writer,
};
use crate::{
    Context, Error, GameInfo, Result,
    base::{
        json::{parse, without_trailing_commas},
        reach::SNAPSHOT_FILES,
        text_file,
        tree::{Buffer, Node, Tree},
    },
    content::Content,
    world::{
        Leniency,
        snapshots::{fields::Codec, record::WorldRecord},
    },
};
use serde::{Deserialize, Serialize, Serializer};
use serde_json_lenient::{self as json, value::RawValue};
use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

/// Format 2 added the versions of `#[stored]` types.
const FORMAT: u64 = 2;
/// The levels of the file that lie around a component's field, beside the file itself.
const LEVELS_AROUND_A_FIELD: usize = 7;
/// What a component with one small field takes in the file.
const SHORT_COMPONENT_BYTES: usize = 64;

#[derive(Deserialize)]
struct File {
    format: u64,
    world: WorldRecord,
    assets: Vec<Tree>,
}

/// The table comes last, since writing the world fills it.
#[derive(Serialize)]
struct WrittenFile<'a, World> {
    format: u64,
    game: String,
    world: World,
    #[serde(flatten)]
    sections: BTreeMap<&'static str, Box<RawValue>>,
    assets: TableOf<'a>,
}

/// What plugins keep in a snapshot file beside the world, each under its entry's name.
#[crate::registry(crate = crate, unique, plugin = "engine")]
pub static SNAPSHOT_SECTIONS: [SectionKind];

/// Takes state that is derived from the world, such as a UI's widgets, to a file and back. Both functions are called
/// while the file's table of assets is open.
pub trait Section {
    /// Gives the section's JSON, or `None` to leave it out.
    fn write(cx: &Context) -> Option<Box<RawValue>>;

    /// Reads that JSON. With `None`, the file loads without the section.
    fn read(written: &RawValue) -> Option<ApplySection>;
}

/// A [`Section`], as an entry of [`SNAPSHOT_SECTIONS`].
#[derive(Clone, Copy, Debug)]
pub struct SectionKind {
    write: fn(&Context) -> Option<Box<RawValue>>,
    read: fn(&RawValue) -> Option<ApplySection>,
}

impl SectionKind {
    /// The entry for the section `S`. A shipped game that has no snapshot files has none of its code.
    pub const fn of<S: Section>() -> Self {
        Self {
            write: |cx| {
                SNAPSHOT_FILES.expect();
                S::write(cx)
            },
            read: |written| {
                SNAPSHOT_FILES.expect();
                S::read(written)
            },
        }
    }
}

/// It is called once the file has become the world.
pub type ApplySection = Box<dyn FnOnce(&Context)>;

fn write_sections(cx: &Context) -> BTreeMap<&'static str, Box<RawValue>> {
    let sections = cx.registrations(&SNAPSHOT_SECTIONS).into_iter();
    sections.filter_map(|section| Some((section.name(), (section.write)(cx)?))).collect()
}

fn read_sections(written: &BTreeMap<String, &RawValue>, cx: &Context) -> Vec<ApplySection> {
    let sections = cx.registrations(&SNAPSHOT_SECTIONS).into_iter();
    sections.filter_map(|section| (section.read)(written.get(section.name())?)).collect()
}

struct TableOf<'a>(&'a Scope);

impl Serialize for TableOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.finish_table().serialize(serializer)
    }
}

/// A newer format may mean something else by the rest.
#[derive(Deserialize)]
struct Header<'a> {
    format: u64,
    game: Option<Tree>,
    /// Raw text is the quickest to pass over.
    #[serde(borrow, rename = "world")]
    _world: Option<&'a RawValue>,
}

fn enter(cx: &Context, writing: Writing) -> Result<Entered> {
    Ok(assets::enter(Some(cx.get_service::<Content>()?.for_stored_paths()), writing))
}

fn game_id(cx: &Context) -> Result<String> {
    Ok(cx.get_service::<GameInfo>()?.id().into())
}

fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault::damaged(format_args!("it is damaged: {cause}; load another snapshot"))
}

/// Gives the file's text if it is one of this game's.
pub(super) fn open<'a>(bytes: &'a [u8], cx: &Context) -> Result<Cow<'a, str>, Fault> {
    let text = text_file::decode(bytes).map_err(damaged)?;
    let text = without_trailing_commas(text_file::with_line_feeds(text));
    let header: Header = parse(&text).map_err(damaged)?;
    let own = game_id(cx)?;
    match header.game.as_ref().and_then(|game| game.root().as_text()) {
        _ if header.format > FORMAT => Err(Fault::newer()),
        Some(game) if game == own => Ok(text),
        Some(game) => {
            Err(Error::invalid(format!("it is of the game {game:?}, not {own:?}; load it there, or use another slot"))
                .into())
        }
        None => Err(damaged("it names no game, so it is no snapshot")),
    }
}

/// Each field is read back by itself, so that there is never a second copy of the world.
fn check_that_it_loads(codec: Codec, field: Node<'_>) -> Result {
    writer::check_depth(field, writer::MAX_DEPTH - LEVELS_AROUND_A_FIELD).map_err(Error::invalid)?;
    (codec.reader)(field, &|_, _| ()).map(drop).map_err(|error| error.context("it would not load again"))
}

/// The world as it is now, and warnings of what may not come back.
///
/// # Errors
///
/// If a value cannot be written.
pub fn encode(cx: &mut Context) -> Result<(Vec<u8>, BTreeSet<String>)> {
    SNAPSHOT_FILES.set();
    let types = stored_types();
    let saved = cx.snapshot_for_a_file(&types)?;
    let assets = enter(cx, Writing::ToTable)?;
    let game = game_id(cx)?;
    let sections = write_sections(cx);
    let mut text = Buffer::default();
    let warnings = Error::catching(|| {
        cx.export(saved, &types, check_that_it_loads, |world| {
            // The text of a tree is seldom much longer, and a buffer that grows is held twice.
            let services: usize = world.services.iter().map(|service| service.state.fields.len() / 4 * 5).sum();
            let components: usize = world.components.iter().map(|kind| kind.all.count()).sum();
            text.make_room(services + components * SHORT_COMPONENT_BYTES);
            let file = WrittenFile { format: FORMAT, game, world, sections, assets: TableOf(&assets.scope) };
            json::to_writer(&mut text, &file).map_err(Error::invalid)
        })
    })?;
    text.append(b"\n");
    Ok((text.0, warnings))
}

/// What came of loading a snapshot.
pub struct Loaded {
    /// Of what the game had no place for, or the file no value for.
    pub warnings: BTreeSet<String>,
    /// Whether the file has something that the world now lacks.
    pub(crate) is_partial: bool,
}

/// Makes the file the world.
///
/// # Errors
///
/// If the file is damaged, or does not fit the game.
pub fn load(bytes: &[u8], cx: &mut Context, leniency: Leniency) -> Result<Loaded, Fault> {
    SNAPSHOT_FILES.set();
    let text = open(bytes, cx)?;
    let file: File = parse(&text).map_err(damaged)?;
    let assets = enter(cx, Writing::Held)?;
    let scope = &assets.scope;
    scope.table.replace(file.assets);
    scope.origin.set(if file.format < 2 { Origin::StoredWithoutVersions } else { Origin::Stored });
    scope.checks_coverage.set(leniency == Leniency::Refuse);
    let types = stored_types();
    let imported = cx.import(&file.world, &types, leniency).and_then(|mut imported| {
        for loose in scope.loose_components.take() {
            imported.warnings.append(&mut cx.read_loose(&loose, &types, leniency)?);
        }
        Ok(imported)
    });
    drop(file.world);
    let mut findings = scope.findings.take();
    let mut imported = imported.map_err(|error| Fault::of(error, &findings, BackupReason::NotLoaded))?;
    if leniency == Leniency::ResetChangedFields {
        // The author has just added them.
        findings.zeroed_fields.clear();
    }
    let mut warnings = std::mem::take(&mut imported.warnings);
    let is_partial = findings.has_lost_something() || imported.has_migrated || !warnings.is_empty();
    warnings.append(&mut findings.into_warnings());
    let sections = read_sections(&parse(&text).map_err(damaged)?, cx);
    scope.apply_changes();
    drop(assets);
    cx.load(imported)?;
    for apply in sections {
        apply(cx);
    }
    Ok(Loaded { warnings, is_partial })
}
