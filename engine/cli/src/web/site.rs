//! The folder of one game: its page, its program and its assets.

use super::{
    Built, app, font, ordering,
    parts::{self, Asset, Part, When, digest},
    script,
};
use crate::{build, folders, licences, metadata};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{
    Artifact,
    camino::{Utf8Path, Utf8PathBuf},
};
use serde_json::{Value, json};
use std::{fs, thread};
use wasm_bindgen_cli_support::Bindgen;

const PAGE: &str = include_str!("../../web/index.html");
const WAITING: &str = include_str!("../../web/waiting.js");
const FONT_IMPORT: &str = "enginePage.builtInFontNumber";
const SAVES_IMPORT: &str = "enginePage.saveNames";
const RESERVED: [&str; 5] = ["game.js", "game.json", "waiting.js", app::WORKER_NAME, licences::FILE_NAME];

/// Gives each program a folder in `root`.
pub fn write_all(built: &Built, root: &Utf8Path, debug: bool) -> Result<Vec<Utf8PathBuf>> {
    let mut games = Vec::from_iter(built.programs().map(|game| (game, root.join(&game.target.name))));
    games.sort_by(|a, b| a.1.cmp(&b.1));
    let licences = licences::of_build(&built.artifacts, &built.metadata)?;
    let fill = |(game, folder): &(&Artifact, Utf8PathBuf)| {
        write(game, built, folder, &licences, debug).with_context(|| format!("cannot fill {folder}"))
    };
    let share = games.len().div_ceil(thread::available_parallelism().map_or(1, usize::from));
    thread::scope(|scope| {
        let workers = Vec::from_iter(games.chunks(share).map(|games| scope.spawn(|| games.iter().try_for_each(fill))));
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    Ok(games.into_iter().map(|(_, folder)| folder).collect())
}

fn write(game: &Artifact, built: &Built, folder: &Utf8Path, licences: &str, debug: bool) -> Result<()> {
    let (assets, own_page) = (game.manifest_path.with_file_name("assets"), game.manifest_path.with_file_name("web"));
    for name in RESERVED {
        ensure!(
            !own_page.join(name).exists(),
            "{own_page}/{name} has the name of a file that the build writes; rename it"
        );
    }
    let files = parts::read_assets(&assets)?;
    folders::make_empty(folder)?;

    let (bindings, program) = bind(game, folder, debug)?;
    // Named by their contents, as the parts are, so that no cache can give a page the files of two builds.
    let bindings_name = format!("program-{}.js", digest(&bindings));
    let program_name = format!("program-{}.wasm", digest(&program));
    fs::write(folder.join(&bindings_name), &bindings)?;
    fs::write(folder.join(&program_name), &program)?;
    if let Some(local_paths) = &built.local_paths {
        local_paths.report_any_in(folder.join(&program_name).as_ref())?;
    }
    let (paths, parts) = write_parts(files, &program, bindings.contains(FONT_IMPORT), folder)?;

    let name = metadata::name(build::package_of(game, &built.metadata)?)?.unwrap_or(&game.target.name);
    app::write(folder, name, &assets.join("icon.png"))?;
    let page = PAGE.replace("{script}", &script::version()).replace("{title}", &html_escape::encode_text(name));
    fs::write(folder.join("index.html"), page)?;
    fs::write(folder.join("game.js"), script::text())?;
    fs::write(folder.join("waiting.js"), WAITING)?;
    folders::copy(&own_page, folder)?;

    let mut others = folders::files_in(folder)?;
    others.retain(|file| *file != program_name && parts.iter().all(|part| part["name"] != **file));
    let contents = others.iter().map(|file| fs::read(folder.join(file)).map(digest)).collect::<Result<Vec<_>, _>>()?;
    let mut manifest = json!({
        "script": script::version(),
        "bindings": bindings_name,
        "program": program_name,
        "programBytes": program.len(),
        "hasSaves": bindings.contains(SAVES_IMPORT),
        "assets": paths,
        "parts": parts,
        "others": others,
    });
    manifest["version"] = digest((manifest.to_string(), contents)).into();
    fs::write(folder.join("game.json"), manifest.to_string())?;
    Ok(fs::write(folder.join(licences::FILE_NAME), licences)?)
}

/// The program as a browser takes it, after the script that connects it to the page.
fn bind(game: &Artifact, folder: &Utf8Path, debug: bool) -> Result<(String, Vec<u8>)> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(game.executable.as_ref().context("cargo named no program")?).out_name("program").web(true)?;
    bindgen.demangle(debug).remove_producers_section(true).generate(folder)?;
    let [bindings_file, program_file] = ["program.js", "program_bg.wasm"].map(|name| folder.join(name));
    let bindings = fs::read_to_string(&bindings_file)?;
    let program = fs::read(&program_file)?;
    fs::remove_file(bindings_file)?;
    fs::remove_file(program_file)?;
    Ok((script::without_comments(&bindings), if debug { program } else { ordering::by_name(&program)? }))
}

/// The assets, and the built-in font if the program asks for it.
fn write_parts(
    assets: Vec<Asset>,
    program: &[u8],
    has_text: bool,
    folder: &Utf8Path,
) -> Result<(Vec<String>, Vec<Value>)> {
    let mut fonts = Vec::new();
    if has_text {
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
