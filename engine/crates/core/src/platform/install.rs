//! Where the running program and its player's files are.

use crate::{Error, Result};
use etcetera::BaseStrategy;
use std::path::{Path, PathBuf};

/// Whether this process is a game in a player's hands.
pub(crate) fn runs_shipped() -> bool {
    std::env::current_exe().is_ok_and(|program| is_shipped(&program) && !is_test(&program))
}

/// Whether this process is one of those that `cargo test` builds.
pub(crate) fn runs_tests() -> bool {
    std::env::current_exe().is_ok_and(|program| is_test(&program))
}

/// Cargo runs tests from `deps` in a profile's folder, and a game from above that. rustdoc gives all its tests one name.
fn is_test(program: &Path) -> bool {
    let is_in_deps = program.parent().is_some_and(|folder| folder.ends_with("deps"));
    let is_doctest = program.file_stem().is_some_and(|name| name == "rust_out");
    (is_in_deps && !is_shipped(program)) || is_doctest
}

/// False while the program lies where cargo built it: in a profile's folder, or just under one. That folder has a lock,
/// except on NFS, where cargo takes none. But there too it lists each program's sources in a file beside it.
fn is_shipped(program: &Path) -> bool {
    let has_lock = program.ancestors().skip(1).take(2).any(|folder| folder.join(".cargo-lock").exists());
    !has_lock && !program.with_extension("d").is_file()
}

/// The folders in which a relative asset path is looked up, in turn.
pub(crate) fn asset_folders(program: Option<&Path>, package: Option<&Path>) -> Vec<PathBuf> {
    let beside = program.and_then(Path::parent);
    let resources = beside.filter(|folder| folder.ends_with("Contents/MacOS")).map(|it| it.with_file_name("Resources"));
    let mut folders = Vec::from_iter(beside.into_iter().chain(resources.as_deref()).map(|base| base.join("assets")));
    let has_assets = |folder: &PathBuf| folder.is_dir() || folder.with_extension("pack").is_file();
    // The package is only on the author's machine, where it would hide that a file was not shipped.
    if !(program.is_some_and(is_shipped) && folders.iter().any(has_assets)) {
        folders.extend(package.map(|package| package.join("assets")));
    }
    folders
}

/// `chosen`, or else the game's folder among the user's application data.
pub(crate) fn data_folder(chosen: Option<&Path>, game_id: &str) -> Result<PathBuf> {
    if let Some(folder) = chosen {
        return Ok(std::path::absolute(folder)?);
    }
    let no_home = |_| Error::msg("there is no home folder to save in; set ENGINE_DATA_FOLDER to one");
    Ok(etcetera::base_strategy::choose_native_strategy().map_err(no_home)?.data_dir().join(game_id))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn tests_are_told_from_games_by_where_cargo_puts_them() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("debug")).unwrap();
        fs::write(root.path().join("debug/.cargo-lock"), "").unwrap();
        assert!(runs_tests());
        for test in ["debug/deps/game-0123", "rustdoctest1/rust_out", "rustdoctest1/rust_out.exe"] {
            assert!(is_test(&root.path().join(test)), "{test}");
        }
        for game in ["debug/game", "debug/examples/game", "games/deps/game"] {
            assert!(!is_test(&root.path().join(game)), "{game}");
        }
    }

    #[test]
    fn a_build_on_nfs_has_no_lock_and_is_not_taken_for_shipped() {
        assert!(std::env::current_exe().unwrap().with_extension("d").is_file());
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("deps")).unwrap();
        for sources in ["game.d", "deps/game-0123.d"] {
            fs::write(root.path().join(sources), "").unwrap();
        }
        assert!(!is_shipped(&root.path().join("game")));
        assert!(!is_shipped(&root.path().join("game.exe")));
        assert!(is_test(&root.path().join("deps/game-0123")));
        assert!(is_shipped(&root.path().join("ship/game/game")));
    }

    #[test]
    fn a_shipped_game_with_assets_ignores_its_package() {
        let root = tempfile::tempdir().unwrap();
        let folders = |program: &str| {
            let found = asset_folders(Some(&root.path().join(program)), Some(&root.path().join("package")));
            Vec::from_iter(
                found.iter().map(|folder| folder.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/")),
            )
        };
        for folder in ["target/debug/assets", "shipped/assets", "Game.app/Contents/Resources/assets"] {
            fs::create_dir_all(root.path().join(folder)).unwrap();
        }
        fs::write(root.path().join("target/debug/.cargo-lock"), "").unwrap();
        assert_eq!(folders("target/debug/game"), ["target/debug/assets", "package/assets"]);
        assert_eq!(folders("shipped/game"), ["shipped/assets"]);
        assert_eq!(folders("installed/game"), ["installed/assets", "package/assets"]);
        assert_eq!(
            folders("Game.app/Contents/MacOS/game"),
            ["Game.app/Contents/MacOS/assets", "Game.app/Contents/Resources/assets"]
        );
        fs::create_dir_all(root.path().join("target/ship/game/assets")).unwrap();
        assert_eq!(folders("target/ship/game/game"), ["target/ship/game/assets"]);
    }
}
