//! `ship` hides the author's folders, wherever their own compiler flags come from.

use super::{QUICKLY, write};
use std::{fs, process::Command};

const GAME: &str = r#"fn main() {
    print!("{} {} {}", beside::FILE, cfg!(general), cfg!(particular));
}"#;

struct Author(tempfile::TempDir);

impl Author {
    /// The game has one dependency, outside its workspace.
    fn with_config(config: &str) -> Self {
        let home = engine_tests::tempdir().unwrap();
        let package = |name: &str| format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2024'\n");
        write(
            home.path(),
            &[
                ("game/Cargo.toml", &(package("game") + "[dependencies]\nbeside.path = '../my library'")),
                ("game/.cargo/config.toml", config),
                ("game/src/main.rs", GAME),
                ("my library/Cargo.toml", &package("beside")),
                ("my library/src/lib.rs", "pub const FILE: &str = file!();"),
            ],
        );
        Self(home)
    }

    /// Gives what the shipped game prints, and what the tool did on its standard error.
    fn ship(&self, variables: &[(&str, &str)], options: &[&str]) -> (String, String) {
        let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-engine"));
        for name in ["CARGO_TARGET_DIR", "RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"] {
            tool.env_remove(name);
        }
        tool.current_dir(self.0.path().join("game"))
            .envs(variables.iter().copied())
            .args(["ship", QUICKLY])
            .args(options);
        let output = tool.output().unwrap();
        let remarks = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{remarks}");
        let printed = Command::new(self.0.path().join("game/target/ship/game/game")).output().unwrap().stdout;
        (String::from_utf8(printed).unwrap(), remarks)
    }
}

#[test]
fn the_authors_flags_apply_as_they_do_without_the_tool() {
    let general = "build.rustflags = '--cfg general'";
    let both = "build.rustflags = '--cfg general'\ntarget.'cfg(not(any()))'.rustflags = ['--cfg', 'particular']";
    let elsewhere = "build.rustflags = ['--cfg=general']\ntarget.'cfg(any())'.rustflags = ['--cfg=particular']";
    for (config, variables, options, flags) in [
        ("", &[][..], &[][..], "false false"),
        (general, &[], &[], "true false"),
        (both, &[], &[], "false true"),
        (elsewhere, &[], &[], "true false"),
        (general, &[("RUSTFLAGS", "--cfg particular")], &[], "false true"),
        (general, &[("RUSTFLAGS", "")], &[], "false false"),
        (general, &[("CARGO_ENCODED_RUSTFLAGS", "--cfg\x1fparticular")], &[], "false true"),
        ("", &[("CARGO_BUILD_RUSTFLAGS", "--cfg general")], &[], "true false"),
        ("", &[], &["--config", "build.rustflags=['--cfg=general']"], "true false"),
        ("", &[], &["--config", "target.'cfg(not(any()))'.rustflags=['--cfg=particular']"], "false true"),
    ] {
        let (printed, remarks) = Author::with_config(config).ship(variables, options);
        assert_eq!(
            printed.replace('\\', "/"),
            format!("beside/src/lib.rs {flags}"),
            "{config} {variables:?} {options:?}"
        );
        assert!(!remarks.contains("holds the path"), "{remarks}");
    }
}

#[test]
fn a_path_that_the_games_own_code_keeps_is_reported() {
    let author = Author::with_config("");
    let source = r#"fn main() { print!(env!("CARGO_MANIFEST_DIR")) }"#;
    fs::write(author.0.path().join("game/src/main.rs"), source).unwrap();
    let (folder, remarks) = author.ship(&[], &[]);
    assert!(remarks.contains(&format!("holds the path {folder}")), "{remarks}");
}
