//! Keeps the paths of the author's machine out of a build for players. The compiler puts them in each panic's message.

use crate::build;
use anyhow::{Context, Result};
use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    fs,
    path::{MAIN_SEPARATOR, Path, PathBuf},
    process::Command,
};

/// The folders that a build reads from, each with the name that takes its place.
///
/// A folder is sorted before those inside it, as the compilers need: they use the last one that fits.
pub struct LocalPaths(BTreeMap<PathBuf, String>);

impl LocalPaths {
    /// For a build with these options.
    pub fn find(options: &[OsString]) -> Result<Self> {
        let workspace = build::workspace(options)?;
        let here = env::current_dir()?;
        let config = cargo_config2::Config::load().context("cannot read cargo's configuration")?;
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        let sysroot = rustc.args(["--print", "sysroot"]).output().context("cannot run rustc")?.stdout;
        let mut folders = BTreeMap::new();
        let mut add = |folder: &Path, name: &str| {
            if folder.parent().is_some() {
                folders.insert(folder.to_owned(), name.to_owned());
            }
        };
        add(&env::home_dir().unwrap_or_default(), "home");
        add(config.cargo_home().unwrap_or("".as_ref()), "cargo");
        add(String::from_utf8_lossy(&sysroot).trim().as_ref(), "rust");
        add(workspace.workspace_root.as_ref(), "game");
        add(workspace.target_directory.as_ref(), "target");
        if let Some(folder) = &workspace.build_directory {
            add(folder.as_ref(), "target");
        }
        for folder in build::values_of("--target-dir", options) {
            add(&here.join(folder), "target");
        }
        for package in &workspace.packages {
            let folder = package.manifest_path.parent().context("cargo named no folder for a package")?;
            if package.source.is_some() {
                // Fetched packages lie side by side, so one entry serves for hundreds.
                add(folder.parent().unwrap_or(folder).as_ref(), "crates");
            } else if !folder.starts_with(&workspace.workspace_root) {
                add(folder.as_ref(), &package.name);
            }
        }
        Ok(Self(folders))
    }

    /// Sets up a `cargo build` to leave them out, and gives the flags that the compiler needs for that.
    pub fn hide_in(&self, cargo: &mut Command) -> Result<Vec<String>> {
        let pairs = Vec::from_iter(self.0.iter().map(|(folder, name)| format!("{}={name}", folder.display())));
        // The `cc` crate reads these, for C and C++ such as Dear ImGui.
        cargo.env("CARGO_TRIM_PATHS_SCOPE", "object").env("CARGO_TRIM_PATHS_REMAP", env::join_paths(&pairs)?);
        // `#[game]` reads this, and leaves out the package's folder.
        cargo.env("ENGINE_BUILD_HIDES_PATHS", "1");
        Ok(pairs.iter().map(|pair| format!("--remap-path-prefix={pair}")).collect())
    }

    /// Tells the author of a path that some code has put into the program on purpose, which no flag can take out.
    pub fn report_any_in(&self, program: &Path) -> Result<()> {
        let bytes = fs::read(program).with_context(|| format!("cannot read {}", program.display()))?;
        for folder in self.0.keys().rev() {
            // A short one, such as `/app`, could be part of any text.
            let is_short = folder.components().count() <= 2;
            let text =
                if is_short { format!("{}{MAIN_SEPARATOR}", folder.display()) } else { folder.display().to_string() };
            if memchr::memmem::find(&bytes, text.as_bytes()).is_some() {
                eprintln!(
                    "warning: {} holds the path {text}, which players can read; look for `env!` in the game and its \
                     dependencies",
                    program.display()
                );
                break;
            }
        }
        Ok(())
    }
}
