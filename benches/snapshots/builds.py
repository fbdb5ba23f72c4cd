#!/usr/bin/env python3
"""What live code and the field probes cost in a rebuild of Asteroids. Run it under a display: xvfb-run builds.py"""

import os
import resource
import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRATCH = ROOT / "target/snapshot-builds"
ROUNDS = 7
# The profile that `cargo engine new` writes, and the change that `cargo engine live` makes to it.
MANIFEST = """[package]
name = "asteroids"
edition = "2024"
[dependencies]
console.path = "../project/examples/plugins/console"
engine.path = "../project/engine"
screen-fx.path = "../project/examples/plugins/screen-fx"
[profile.dev]
opt-level = 1
[profile.dev.package."*"]
opt-level = 3
[workspace]
"""
AS_LIVE = ["--config", "profile.dev.package.asteroids.opt-level=0"]
FIRST_FRAME = """
#[startup(transient)]
#[derive(Default)]
struct FirstFrame(bool);
#[hooks]
impl FirstFrame {
    fn end_frame(&mut self) {
        if !std::mem::replace(&mut self.0, true) { println!("first frame"); }
    }
}
"""
# In this copy of the macros, a variable leaves the probes out.
PROBES = "let Some(variants) = variants"
SWITCH = 'let variants = variants.filter(|_| std::env::var("CARGO_PKG_NAME").as_deref() != Ok("asteroids") || std::env::var("NO_PROBES").is_err());'

Edit = Callable[[], None]


def prepare() -> Path:
    """Copies Asteroids into a package of its own, beside a copy of the engine."""
    game, project = SCRATCH / "game", SCRATCH / "project"
    for name in ["engine", "engine-macros", "examples", "tests", "benches"]:
        shutil.copytree(ROOT / name, project / name, dirs_exist_ok=True, ignore=shutil.ignore_patterns("target"))
    shutil.copytree(ROOT / "examples/asteroids", game, dirs_exist_ok=True)
    for name in ["Cargo.toml", "README.md"]:
        shutil.copy2(ROOT / name, project)
    shutil.copy(ROOT / "Cargo.lock", game)
    (game / "Cargo.toml").write_text(MANIFEST)
    (game / "src/lib.rs").write_text((game / "src/lib.rs").read_text() + FIRST_FRAME)
    macros = project / "engine-macros/src/state.rs"
    source = macros.read_text()
    assert PROBES in source
    macros.write_text(source.replace(PROBES, SWITCH + PROBES))
    shutil.copystat(ROOT / "engine-macros/src/state.rs", macros)
    return game


def edits(game: Path) -> dict[str, Edit]:
    file, numbers = game / "src/rock.rs", count(1)
    source = file.read_text()
    assert "speed: 45.0" in source and "    pace: f32," in source

    def constant() -> None:
        file.write_text(source.replace("speed: 45.0", f"speed: 45.{next(numbers)}"))

    def field() -> None:
        name = f"extra{next(numbers)}"
        grown = source.replace("    pace: f32,", f"    pace: f32, pub {name}: u32,", 1)
        file.write_text(grown.replace("struck: false,", f"struck: false, {name}: 0,", 1))

    return {"a constant": constant, "a new field": field}


def build(game: Path, options: list[str], **variables: str) -> tuple[float, float]:
    """Gives the wall and the CPU seconds."""
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    wall_before, cpu_before = time.monotonic(), cpu()
    subprocess.run(["cargo", "build", "--quiet", *options], cwd=game, env=os.environ | variables, check=True)
    return time.monotonic() - wall_before, cpu() - cpu_before


def rebuilds(game: Path, edit: Edit, options: list[str], **variables: str) -> tuple[float, float]:
    def once() -> tuple[float, float]:
        edit()
        return build(game, options, **variables)

    walls, cpus = zip(*[once() for _ in range(ROUNDS + 1)][1:])
    return statistics.median(walls), statistics.median(cpus)


def live(game: Path, edit: Edit) -> float:
    """The median seconds from saving the file to the new program's first frame."""
    tool = subprocess.Popen([ROOT / "target/debug/cargo-engine", "live", "--quiet"], cwd=game, stdout=subprocess.PIPE, text=True)
    assert tool.stdout
    frames: Iterator[str] = (line for line in tool.stdout if line == "first frame\n")
    times = []
    try:
        next(frames)
        for _ in range(ROUNDS):
            time.sleep(0.5)
            start = time.monotonic()
            edit()
            next(frames)
            times.append(time.monotonic() - start)
    finally:
        tool.send_signal(signal.SIGINT)
        tool.wait()
    return statistics.median(times)


def main() -> None:
    subprocess.run(["cargo", "build", "--quiet", "--package", "cargo-engine"], cwd=ROOT, check=True)
    game = prepare()
    print("| After | `cargo build` | as `live` builds | to the first frame | CPU time with probes, over without |\n|---|---|---|---|---|")
    for name, edit in edits(game).items():
        usual, _ = rebuilds(game, edit, [])
        _, without_probes = rebuilds(game, edit, AS_LIVE, NO_PROBES="1")
        quick, with_probes = rebuilds(game, edit, AS_LIVE)
        whole = live(game, edit)
        print(f"| {name} | {usual:.2f} s | {quick:.2f} s | {whole:.2f} s ({whole / quick:.2f}) | {with_probes / without_probes:.2f} |")


if __name__ == "__main__":
    main()
