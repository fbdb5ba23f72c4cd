//! Watches the source of the game, and of the packages that it uses by path.

use super::Event;
use crate::build;
use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::{
    collections::{BTreeSet, HashMap},
    ffi::OsString,
    fs,
    hash::BuildHasher,
    path::{Path, PathBuf},
    sync::mpsc::Sender,
};

pub struct Sources {
    _watcher: RecommendedWatcher,
    package: Option<String>,
}

/// That of `--name value` or `--name=value`.
fn option_value<'a>(options: &'a [OsString], names: &[&str]) -> Option<&'a str> {
    let words = Vec::from_iter(options.iter().filter_map(|word| word.to_str()).flat_map(|word| word.splitn(2, '=')));
    words.windows(2).find(|pair| names.contains(&pair[0])).map(|pair| pair[1])
}

/// Editors keep swap and backup files beside the source.
fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}

impl Sources {
    pub fn watch(options: &[OsString], events: Sender<Event>) -> Result<Self> {
        // Or it would fetch the packages of every other system.
        let mut command = build::metadata(options, &["--filter-platform", "host-tuple"]);
        option_value(options, &["--manifest-path"]).into_iter().for_each(|path| _ = command.manifest_path(path));
        let metadata = command.exec()?;
        let local = || metadata.packages.iter().filter(|package| package.source.is_none());
        let roots = local().filter_map(|package| package.manifest_path.parent()).chain([&*metadata.workspace_root]);
        let roots = BTreeSet::from_iter(roots.map(PathBuf::from));
        let targets =
            local().flat_map(|package| &package.targets).filter(|target| !target.is_test() && !target.is_bench());
        // A package's root holds `target`, and so is not watched in depth.
        let folders = targets.filter_map(|target| target.src_path.parent()).map(PathBuf::from);
        let folders = BTreeSet::from_iter(folders.filter(|folder| !roots.contains(folder)));

        let (shallow, deep, mut hashes) = (roots.clone(), folders.clone(), HashMap::new());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let paths = event.into_iter().filter(|it| !it.kind.is_access()).flat_map(|it| it.paths);
            for path in paths.filter(|path| !is_scratch(path)) {
                // A folder that is made anew, as a change of branch may do, has to be watched anew.
                let moves_sources = path.ends_with("Cargo.toml") || deep.contains(&path);
                let is_in_root = path.parent().is_some_and(|parent| shallow.contains(parent));
                let is_source = moves_sources || !is_in_root || path.extension().is_some_and(|ending| ending == "rs");
                // A build script may write the same file again in each build.
                let mut is_same = || {
                    let hash = fs::read(&path).ok().map(|bytes| hashes.hasher().hash_one(bytes));
                    hashes.insert(path.clone(), hash) == Some(hash) && hash.is_some()
                };
                if is_source && !is_same() {
                    let _ = events.send(Event::Changed { moves_sources });
                }
            }
        })?;
        for (folders, mode) in [(roots, RecursiveMode::NonRecursive), (folders, RecursiveMode::Recursive)] {
            for folder in folders.iter().filter(|folder| folder.is_dir()) {
                watcher.watch(folder, mode).with_context(|| format!("cannot watch {}", folder.display()))?;
            }
        }
        let chosen = option_value(options, &["--package", "-p"]);
        let package = chosen.map_or(metadata.root_package(), |name| local().find(|package| *package.name == name));
        Ok(Self { _watcher: watcher, package: package.map(|package| package.name.to_string()) })
    }

    /// The game's, if it is known which that is.
    pub fn package(&self) -> Option<&str> {
        self.package.as_deref()
    }
}
