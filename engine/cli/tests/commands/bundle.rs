//! The bundle for macOS, and the icon in it.

use super::{QUICKLY, tool, write};
use icns::{IconFamily, IconType, PixelFormat};
use png::{BitDepth, ColorType};
use std::{fs, path::Path, process::Command};

const CONTENTS: &str = "target/ship/my_game.app/Contents";

fn write_game(game: &Path, settings: &str) {
    let manifest =
        format!("[package]\nname = 'my_game'\nversion = '1.2.3-beta'\n[package.metadata.bundle]\n{settings}");
    write(game, &[("Cargo.toml", &manifest), ("src/main.rs", "fn main() { print!(\"played\") }"), ("assets/a/b", "c")]);
}

/// Gives what the tool printed, and Info.plist.
fn ship(game: &Path, option: &str) -> (String, plist::Dictionary) {
    let (succeeded, output) = tool(game, &["ship", QUICKLY, option]);
    assert!(succeeded, "{output}");
    (output, plist::Value::from_file(game.join(CONTENTS).join("Info.plist")).unwrap().into_dictionary().unwrap())
}

fn png_of((width, height): (u32, u32), colour: ColorType, depth: BitDepth, pixel: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_palette(&[10, 20, 30][..]);
    encoder.write_header().unwrap().write_image_data(&pixel.repeat((width * height) as usize)).unwrap();
    bytes
}

#[test]
fn a_bundle_lies_beside_the_folder_and_its_name_stays_text() {
    let (game, name) = (tempfile::tempdir().unwrap(), "Zoë & </string><key>Co");
    let (game, contents) = (game.path(), game.path().join(CONTENTS));
    write_game(game, &format!("name = '{name}'"));
    write(&contents, &[("stale", "")]);
    let (output, info) = ship(game, "--app");
    assert!(output.contains("icon.png, so the bundle has no icon") && !info.contains_key("CFBundleIconFile"));
    for (key, text) in [
        ("CFBundleDisplayName", name),
        ("CFBundleName", "Zoë & </string>"),
        ("CFBundleExecutable", "my_game"),
        ("CFBundleIdentifier", "local.my-game"),
        ("CFBundleVersion", "1.2.3"),
    ] {
        assert_eq!(info[key].as_string(), Some(text));
    }
    let folder = game.join("target/ship/my_game");
    for (programs, resources) in [(contents.join("MacOS"), contents.join("Resources")), (folder.clone(), folder)] {
        assert_eq!(Command::new(programs.join("my_game")).output().unwrap().stdout, b"played");
        assert!(resources.join("assets/a/b").is_file() && resources.join("THIRD-PARTY-LICENCES.txt").is_file());
    }
    assert!(!contents.join("stale").exists());

    for (setting, cause) in
        [("identifier = 'my game'", "bundle.identifier is"), ("name = \"\\u0000\"", "bundle.name is")]
    {
        write_game(game, setting);
        let (succeeded, output) = tool(game, &["ship", QUICKLY, "--app"]);
        assert!(!succeeded && output.contains(cause) && output.contains("Cargo.toml"), "{output}");
    }
}

/// Scripts stand in for the linker and for `codesign`.
#[cfg(target_os = "linux")]
#[test]
fn a_program_for_macos_gets_one_unasked_which_is_sealed_before_it_is_archived() {
    use std::os::unix::fs::PermissionsExt;
    let game = tempfile::tempdir().unwrap();
    write_game(game.path(), "identifier = 'com.example.game'");
    let linker = "#!/bin/sh\nwhile [ \"$1\" != -o ]; do shift; done\nprintf '\\317\\372\\355\\376' >\"$2\"";
    write(game.path(), &[("link", linker), (".cargo/config.toml", "target.'cfg(unix)'.linker = './link'")]);
    fs::set_permissions(game.path().join("link"), fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!(ship(game.path(), "--quiet").1["CFBundleIdentifier"].as_string(), Some("com.example.game"));

    let ship_with_signer = |script: &str| {
        let signer = game.path().join("bin/codesign");
        write(game.path(), &[("bin/codesign", &format!("#!/bin/sh\n{script}"))]);
        fs::set_permissions(&signer, fs::Permissions::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", signer.parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-engine"));
        tool.current_dir(game.path())
            .env_remove("CARGO_TARGET_DIR")
            .env("PATH", path)
            .args(["ship", QUICKLY, "--pack"])
            .output()
            .unwrap()
    };
    let download = || {
        let name = format!("target/ship/my_game-1.2.3-beta-macos-{}.zip", std::env::consts::ARCH);
        zip::ZipArchive::new(fs::File::open(game.path().join(name)).unwrap()).unwrap()
    };
    assert!(ship(game.path(), "--quiet").0.contains("would call it damaged"));
    assert_eq!(download().by_name("my_game/my_game").unwrap().unix_mode(), Some(0o100_755));

    // The seal must cover every file, so it lists those that are there by then.
    let sealing = r#"[ "$1 $2 $3" = "--force --sign -" ] && cd "$4/Contents" && find . -type f | sort >../list && mv ../list seal"#;
    assert!(ship_with_signer(sealing).status.success());
    let seal = std::io::read_to_string(download().by_name("my_game.app/Contents/seal").unwrap()).unwrap();
    assert_eq!(seal, "./Info.plist\n./MacOS/my_game\n./Resources/THIRD-PARTY-LICENCES.txt\n./Resources/assets.pack\n");
    assert_eq!(download().len(), 5);
    assert_eq!(download().by_name("my_game.app/Contents/MacOS/my_game").unwrap().unix_mode(), Some(0o100_755));

    let refused = ship_with_signer("echo 'resource fork not allowed' >&2; exit 1");
    assert!(
        !refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("resource fork not allowed")
    );
}

#[test]
fn any_png_gives_a_square_icon_and_a_broken_one_gives_a_warning() {
    let game = tempfile::tempdir().unwrap();
    let (game, icon) = (game.path(), game.path().join(CONTENTS).join("Resources/icon.icns"));
    write_game(game, "");
    let ship_with = |png: &[u8]| fs::write(game.join("assets/icon.png"), png).map(|()| ship(game, "--app")).unwrap();
    let wide = png_of((75, 31), ColorType::Indexed, BitDepth::Eight, &[0]);
    let dot = png_of((1, 1), ColorType::Grayscale, BitDepth::Sixteen, &[7, 7]);
    for (png, corner, middle) in [(&wide, [0; 4], [10, 20, 30, 255]), (&dot, [7, 7, 7, 255], [7, 7, 7, 255])] {
        assert_eq!(ship_with(png).1["CFBundleIconFile"].as_string(), Some("icon.icns"));
        let family = IconFamily::read(&*fs::read(&icon).unwrap()).unwrap();
        for (kind, side) in [(IconType::RGB24_16x16, 16), (IconType::RGBA32_256x256, 256)] {
            let picture = family.get_icon_with_type(kind).unwrap().convert_to(PixelFormat::RGBA);
            let pixels = picture.data().as_chunks::<4>().0;
            assert_eq!((pixels[0], pixels[side * side / 2 + side / 2]), (corner, middle));
        }
    }
    let long = png_of((9000, 1), ColorType::Rgb, BitDepth::Eight, &[0; 3]);
    for (png, fix) in [(&b"GIF89a"[..], "as a PNG"), (&wide[..wide.len() - 30], "as a PNG"), (&long, "8192 a side")] {
        let (output, info) = ship_with(png);
        assert!(output.contains("icon.png gives none") && output.contains(fix), "{output}");
        assert!(!icon.exists() && !info.contains_key("CFBundleIconFile"));
    }
}
