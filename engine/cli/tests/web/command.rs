//! What the command makes and serves.

use crate::{probes, tool};
use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    os::unix::fs::PermissionsExt,
};

fn refusal(tool: &mut std::process::Command) -> String {
    let output = tool.output().unwrap();
    assert!(!output.status.success());
    String::from_utf8_lossy(&output.stderr).into()
}

#[test]
fn a_missing_target_or_a_wrong_option_is_explained() {
    let home = tempfile::tempdir().unwrap();
    let rustc = home.path().join("rustc");
    fs::write(&rustc, "#!/bin/sh\nexec rustc --sysroot \"$(dirname \"$0\")\" \"$@\"\n").unwrap();
    fs::set_permissions(&rustc, fs::Permissions::from_mode(0o755)).unwrap();
    assert!(refusal(tool().arg("web").env("RUSTC", rustc)).contains("rustup target add wasm32-unknown-unknown"));
    assert!(refusal(tool().args(["web", "--port", "70000"])).contains("70000 is not in 0..=65535"));
    assert!(refusal(tool().args(["web", "--target=x"])).contains("leave --target out"));
}

/// A script stands in for cargo's build, and says which flags it would have used.
#[test]
fn the_vector_instructions_and_the_large_stack_stay_beside_the_authors_flags() {
    let home = tempfile::tempdir().unwrap();
    let cargo = home.path().join("cargo");
    fs::write(&cargo, "#!/bin/sh\necho \"flags: $CARGO_ENCODED_RUSTFLAGS\" >&2; exit 1\n").unwrap();
    fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755)).unwrap();
    for variable in ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"] {
        let said = refusal(tool().args(["web", "--debug"]).env("CARGO", &cargo).env(variable, "--cfg=own"));
        assert!(
            said.contains("flags: -Clink-arg=-zstack-size=8388608\x1f-Ctarget-feature=+simd128\x1f--cfg=own"),
            "{said}"
        );
    }
}

#[test]
fn the_zip_file_has_the_whole_folder_with_the_page_at_its_top() {
    let folder = probes().folder.join("web-probe");
    let mut archive = zip::ZipArchive::new(fs::File::open(folder.with_extension("zip")).unwrap()).unwrap();
    assert_eq!(archive.len(), fs::read_dir(&folder).unwrap().count());
    for name in ["index.html", "game.json", "waiting.js", "THIRD-PARTY-LICENCES.txt"] {
        let mut bytes = Vec::new();
        archive.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        assert!(!bytes.is_empty() && bytes == fs::read(folder.join(name)).unwrap(), "{name}");
    }
}

#[test]
fn the_server_gives_only_the_games_files_and_only_to_localhost() {
    let status = |host: &str, path: &str| {
        let (mut server, mut answer) =
            (TcpStream::connect(&probes().origin["http://".len()..]).unwrap(), String::new());
        write!(server, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        server.read_to_string(&mut answer).unwrap();
        answer[9..12].to_owned()
    };
    assert_eq!(
        ["/", "/web-probe", "/web-probe/", "/web-probe/game.js?1"].map(|it| status("localhost:1", it)),
        ["302", "302", "200", "200"]
    );
    for path in [
        "/web-probe/../web-probe.zip",
        "/web-probe/%2e%2e/web-probe.zip",
        "/web-probe.zip",
        "//etc/passwd",
        "/%0d%0a%ff",
    ] {
        assert_eq!(status("localhost", path), "404", "{path}");
    }
    assert_eq!(status("game.example", "/web-probe/"), "403");
}
