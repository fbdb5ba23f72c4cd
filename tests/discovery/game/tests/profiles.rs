//! Crates that no code names are found in every profile.

use std::process::Command;

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/discovery");

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().replace('\n', " ")
}

#[test]
fn in_a_debug_build() {
    let optional = if cfg!(feature = "optional") { "optional " } else { "" };
    let found = output(&mut Command::new(env!("CARGO_BIN_EXE_game")));
    assert_eq!(found, format!("renamed brought library {optional}plain binary component "));
    assert_eq!(output(&mut Command::new(env!("CARGO_BIN_EXE_explicit"))), "plain ");
}

/// To keep this quick, the engine and its stack are left unoptimised, and are built once with what both kinds of linking need.
#[test]
#[ignore = "it builds the engine once more; run `THOROUGH=1 tests/run`"]
fn in_a_release_with_and_without_link_time_optimisation() {
    for linking in ["-Clto=off", "-Clto=fat"] {
        output(
            Command::new(env!("CARGO"))
                .args(["rustc", "--quiet", "--locked", "--release", "--bin", "game", "--target-dir", FOLDER])
                .args(
                    [r#""*""#, "engine-animation", "engine-core", "engine-kit", "engine-navigation", "engine-tools"]
                        .map(|package| format!("--config=profile.release.package.{package}.opt-level=0")),
                )
                .args(["--", linking])
                .env("RUSTFLAGS", "-Cembed-bitcode=yes"),
        );
        let found = output(&mut Command::new(format!("{FOLDER}/release/game")));
        assert_eq!(found, "renamed brought library plain binary component ", "{linking}");
    }
}
