//! The folder of one game: its page, its program and its assets.

use super::Built;
use crate::{folders, licences};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{
    Artifact,
    camino::{Utf8Path, Utf8PathBuf},
};
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    thread,
};
use wasm_bindgen_cli_support::Bindgen;

const PAGE: &str = include_str!("../../web/index.html");
const LOADER: &str = include_str!("../../web/game.js");
/// They are all in memory, twice for a moment, and a page has 4 GiB at most.
const MAX_ASSET_BYTES: u64 = 1 << 30;
const RESERVED: [&str; 6] =
    ["game.js", "game.json", "program.js", "program_bg.wasm", "assets.bin", licences::FILE_NAME];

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
    let Pack { bytes: pack, sizes } = pack_assets(&assets)?;
    folders::make_empty(folder)?;

    let mut bindgen = Bindgen::new();
    bindgen.input_path(game.executable.as_ref().context("cargo named no program")?).out_name("program").web(true)?;
    bindgen.demangle(debug).remove_name_section(!debug).remove_producers_section(true).generate(folder)?;
    let (program, mut version) = (fs::read(folder.join("program_bg.wasm"))?, DefaultHasher::new());
    (&program, &pack).hash(&mut version);
    let version = format!("{:x}", version.finish());
    let manifest = serde_json::json!({ "version": version, "programBytes": program.len(), "assets": sizes });

    let has_icon = fs::copy(assets.join("icon.png"), folder.join("icon.png")).is_ok();
    let page = PAGE.replace("{icon}", if has_icon { "icon.png" } else { "data:," });
    fs::write(folder.join("index.html"), page.replace("{title}", &html_escape::encode_text(&game.target.name)))?;
    fs::write(folder.join("game.js"), LOADER)?;
    fs::write(folder.join("game.json"), manifest.to_string())?;
    fs::write(folder.join("assets.bin"), pack)?;
    fs::write(folder.join(licences::FILE_NAME), licences)?;
    folders::copy(&own_page, folder)
}

/// The assets as one file, so that no server can trip over their names, types or number.
#[derive(Default)]
struct Pack {
    bytes: Vec<u8>,
    /// Each asset's path and size, in order.
    sizes: Vec<(String, usize)>,
}

fn pack_assets(assets: &Utf8Path) -> Result<Pack> {
    let files = folders::files_in(assets)?;
    let total: u64 = files.iter().filter_map(|file| Some(assets.join(file).metadata().ok()?.len())).sum();
    ensure!(
        total <= MAX_ASSET_BYTES,
        "{assets} has {} MiB, and a page can load 1,024; move some files out",
        total >> 20
    );
    let mut pack = Pack::default();
    for file in files {
        let bytes = fs::read(assets.join(&file)).with_context(|| format!("cannot read {}", assets.join(&file)))?;
        pack.sizes.push((file, bytes.len()));
        pack.bytes.extend(bytes);
    }
    Ok(pack)
}
