//! The folder of one game: its page, its program and its assets.

use super::{
    Built, font, ordering,
    parts::{self, Asset, Part, When},
};
use crate::{folders, licences};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{
    Artifact,
    camino::{Utf8Path, Utf8PathBuf},
};
use serde_json::{Value, json};
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    thread,
};
use wasm_bindgen_cli_support::Bindgen;

const PAGE: &str = include_str!("../../web/index.html");
const LOADER: &str = include_str!("../../web/game.js");
const WAITING: &str = include_str!("../../web/waiting.js");
const FONT_IMPORT: &str = "enginePage.builtInFontNumber";
const RESERVED: [&str; 6] =
    ["game.js", "game.json", "waiting.js", "program.js", "program_bg.wasm", licences::FILE_NAME];

/// Gives each program a folder in `root`.
pub fn write_all(built: &Built, root: &Utf8Path, debug: bool) -> Result<Vec<Utf8PathBuf>> {
    let mut games = Vec::from_iter(built.programs().map(|game| (game, root.join(&game.target.name))));
    games.sort_by(|a, b| a.1.cmp(&b.1));
    let licences = licences::of_build(&built.artifacts, &built.metadata)?;
    let fill = |(game, folder): &(&Artifact, Utf8PathBuf)| {
        write(game, folder, &licences, debug).with_context(|| format!("cannot fill {folder}"))
    };
    let share = games.len().div_ceil(thread::available_parallelism().map_or(1, usize::from));
    thread::scope(|scope| {
        let workers = Vec::from_iter(games.chunks(share).map(|games| scope.spawn(|| games.iter().try_for_each(fill))));
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    if let Some(local_paths) = &built.local_paths {
        for (_, folder) in &games {
            local_paths.report_any_in(folder.join("program_bg.wasm").as_ref())?;
        }
    }
    Ok(games.into_iter().map(|(_, folder)| folder).collect())
}

fn write(game: &Artifact, folder: &Utf8Path, licences: &str, debug: bool) -> Result<()> {
    let (assets, own_page) = (game.manifest_path.with_file_name("assets"), game.manifest_path.with_file_name("web"));
    for name in RESERVED {
        ensure!(
            !own_page.join(name).exists(),
            "{own_page}/{name} has the name of a file that the build writes; rename it"
        );
    }
    let files = parts::read_assets(&assets)?;
    folders::make_empty(folder)?;

    let mut bindgen = Bindgen::new();
    bindgen.input_path(game.executable.as_ref().context("cargo named no program")?).out_name("program").web(true)?;
    bindgen.demangle(debug).remove_producers_section(true).generate(folder)?;
    let mut program = fs::read(folder.join("program_bg.wasm"))?;
    if !debug {
        program = ordering::by_name(&program)?;
        fs::write(folder.join("program_bg.wasm"), &program)?;
    }
    let mut version = DefaultHasher::new();
    program.hash(&mut version);
    let version = format!("{:x}", version.finish());
    let (paths, parts) = write_parts(files, &program, folder)?;
    let manifest = json!({ "version": version, "programBytes": program.len(), "assets": paths, "parts": parts });

    let has_icon = fs::copy(assets.join("icon.png"), folder.join("icon.png")).is_ok();
    let page = PAGE.replace("{icon}", if has_icon { "icon.png" } else { "data:," });
    fs::write(folder.join("index.html"), page.replace("{title}", &html_escape::encode_text(&game.target.name)))?;
    fs::write(folder.join("game.js"), LOADER)?;
    fs::write(folder.join("game.json"), manifest.to_string())?;
    fs::write(folder.join("waiting.js"), WAITING)?;
    fs::write(folder.join(licences::FILE_NAME), licences)?;
    folders::copy(&own_page, folder)
}

/// The assets, and the built-in font if the program asks for it.
fn write_parts(assets: Vec<Asset>, program: &[u8], folder: &Utf8Path) -> Result<(Vec<String>, Vec<Value>)> {
    let mut fonts = Vec::new();
    if fs::read_to_string(folder.join("program.js"))?.contains(FONT_IMPORT) {
        let characters = font::characters_in(assets.iter().map(|asset| &*asset.bytes).chain([program]));
        fonts = vec![(When::WithTheProgram, font::thinned(characters)?), (When::OnlyIfNeeded, font::whole().into())];
    }
    let parts = parts::divide(assets);
    let paths = parts.iter().flat_map(|part| &part.files).map(|file| file.path.clone()).collect();
    // Servers choose by its ending whether to compress a file.
    let fonts = fonts.into_iter().map(|(when, bytes)| Part { when, files: vec![Asset { path: String::new(), bytes }] });
    let entries = parts.iter().map(|part| part.write(folder, "bin")).chain(fonts.map(|part| part.write(folder, "ttf")));
    Ok((paths, entries.collect::<Result<_>>()?))
}
