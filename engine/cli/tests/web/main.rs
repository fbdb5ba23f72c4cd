//! Games built by `cargo engine web`, in a real browser.

#![cfg(target_os = "linux")]

mod browser;
mod command;
mod devices;
mod devtools;
mod frames;
mod games;
mod offline;
mod other_browsers;
mod page;
mod phones;
mod released;
#[path = "../../src/web/respond.rs"]
mod respond;
mod saves;
mod server;
mod tour;
mod waiting;
mod webdriver;

use browser::{Browser, Driver};
use devtools::{Chromium, LLVMPIPE};
use engine_tests::Process;
use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{Mutex, OnceLock},
};

fn tool() -> Command {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-engine"));
    // tests/run names another toolchain where the usual one lacks the target.
    if let Some(folder) = std::env::var_os("WEB_TOOLCHAIN").filter(|it| !it.is_empty()).map(PathBuf::from) {
        tool.env("CARGO", folder.join("cargo")).env("RUSTC", folder.join("rustc"));
    }
    tool
}

/// What one run of the tool has built, and serves until the tests end.
struct Site {
    folder: PathBuf,
    origin: String,
    _server: Mutex<Process>,
}

impl Site {
    fn build(arguments: &[&str]) -> Self {
        // The server is never dropped, so a shell ends it when this process closes its input.
        let (mut shell, tool) = (Command::new("sh"), tool());
        shell.args(["-c", r#"exec 3<&0; (cat <&3; kill $$) >/dev/null 2>&1 & exec "$0" "$@""#]).arg(tool.get_program());
        shell.envs(tool.get_envs().filter_map(|(name, value)| Some((name, value?)))).stdin(Stdio::piped());
        shell.args(arguments).args(["--debug", "--locked", "--port", "0"]);
        let mut server = Process::start(&mut shell).patient();
        let lines = server.read_through("Serving http://127.0.0.1:");
        let folder = lines.iter().map(Path::new).find(|line| line.is_dir()).unwrap().parent().unwrap().into();
        let origin = Vec::from_iter(lines.last().unwrap()["Serving ".len()..].split('/').take(3)).join("/");
        Self { folder, origin, _server: Mutex::new(server) }
    }
}

/// Each program takes seconds to prepare. So these stand for the rest, unless `THOROUGH` is set: the games, and an
/// example for each of the main ways of drawing.
const SHOWN: &str = "asteroids duel platformer pong rpg tutorial \
                     cube groups lights shapes sprites storage text tilemap ui";

fn is_thorough() -> bool {
    std::env::var_os("THOROUGH").is_some()
}

fn gallery() -> &'static Site {
    static SITE: OnceLock<Site> = OnceLock::new();
    let names = SHOWN.split(' ').filter(|_| !is_thorough());
    let arguments = Vec::from_iter(["gallery"].into_iter().chain(names.flat_map(|name| ["--bin", name])));
    SITE.get_or_init(|| Site::build(&arguments))
}

fn gallery_url(path: &str) -> String {
    format!("{}/gallery/{path}", gallery().origin)
}

fn probes() -> &'static Site {
    static SITE: OnceLock<Site> = OnceLock::new();
    SITE.get_or_init(|| Site::build(&["web", "--package", "web-probe", "--zip"]))
}

fn probe_url() -> String {
    format!("{}/web-probe/", probes().origin)
}

fn probe() -> Chromium {
    let (url, mut browser) = (probe_url(), Chromium::start(LLVMPIPE));
    browser.play(&url);
    browser
}
