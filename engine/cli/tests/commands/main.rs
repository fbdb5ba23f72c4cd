//! tests/release does the same with the whole engine, which takes too long for CI.

mod bundle;
mod new;
mod paths;
mod ship;

use std::{fs, path::Path, process::Command};

/// Optimising the standard library into each of these tiny games would take seconds.
const QUICKLY: &str = "--config=profile.release.lto=false";

/// Whether it succeeded, and all that it printed.
fn tool(folder: &Path, arguments: &[&str]) -> (bool, String) {
    run(env!("CARGO_BIN_EXE_cargo-engine").as_ref(), folder, arguments)
}

fn run(tool: &Path, folder: &Path, arguments: &[&str]) -> (bool, String) {
    let mut tool = Command::new(tool);
    let output =
        tool.current_dir(folder).env_remove("CARGO_TARGET_DIR").arg("engine").args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

fn write(root: &Path, files: &[(&str, &str)]) {
    for (path, text) in files.iter().map(|(name, text)| (root.join(name), text)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}
