#!/usr/bin/env python3
"""How long an edit to the RPG takes to build, and to show under `live`. Run it under a display: xvfb-run builds.py"""

import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GAME = ROOT / "target/live-builds"
TOOL = ROOT / "target/debug/cargo-engine"
ROUNDS = 5
FEATURES = 'features = ["physics", "translation"]'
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

Edit = Callable[[], None]


def prepare() -> None:
    """Copies the RPG into a package of its own, with the manifest that `cargo engine new` writes."""
    fresh = GAME / "rpg"
    shutil.rmtree(fresh, ignore_errors=True)
    subprocess.run([TOOL, "new", fresh, "--path", ROOT], stdout=subprocess.DEVNULL, check=True)
    lines = (fresh / "Cargo.toml").read_text().splitlines()
    with_features = [line.replace(" }", f", {FEATURES} }}") if line.startswith("engine =") else line for line in lines]
    (GAME / "Cargo.toml").write_text("\n".join(with_features))
    shutil.rmtree(fresh)
    for folder in ["src", "assets"]:
        shutil.copytree(ROOT / "examples/rpg" / folder, GAME / folder, dirs_exist_ok=True, copy_function=shutil.copy)
    shutil.copy(ROOT / "Cargo.lock", GAME)
    (GAME / "src/lib.rs").write_text((GAME / "src/lib.rs").read_text() + FIRST_FRAME)


def edits() -> dict[str, Edit]:
    file, numbers = GAME / "src/foes/bat.rs", count(1)
    source = file.read_text()
    assert all(text in source for text in ["= 104.0", "    velocity: Vec2,", "velocity: Vec2::ZERO,"])

    def constant() -> None:
        file.write_text(source.replace("= 104.0", f"= 104.{next(numbers)}"))

    def field() -> None:
        name = f"extra{next(numbers)}"
        grown = source.replace("    velocity: Vec2,", f"    velocity: Vec2,\n    pub {name}: u32,", 1)
        file.write_text(grown.replace("velocity: Vec2::ZERO,", f"velocity: Vec2::ZERO,\n{name}: 0,", 1))

    return {"a constant": constant, "a new field": field}


def median_seconds(edit: Edit, wait: Callable[[], object]) -> float:
    """From the edit to the end of the wait. The first round, which undoes the edits before it, does not count."""
    times = []
    for _ in range(ROUNDS + 1):
        time.sleep(0.5)
        start = time.monotonic()
        edit()
        wait()
        times.append(time.monotonic() - start)
    return statistics.median(times[1:])


def to_a_build(edit: Edit) -> float:
    return median_seconds(edit, lambda: subprocess.run(["cargo", "build", "--quiet"], cwd=GAME, check=True))


def to_the_first_frame(edit: Edit) -> float:
    tool = subprocess.Popen([TOOL, "live", "--quiet"], cwd=GAME, stdout=subprocess.PIPE, text=True)
    assert tool.stdout
    frames: Iterator[str] = (line for line in tool.stdout if line == "first frame\n")
    try:
        next(frames)
        return median_seconds(edit, lambda: next(frames))
    finally:
        tool.send_signal(signal.SIGINT)
        tool.wait()


def main() -> None:
    subprocess.run(["cargo", "build", "--quiet", "--package", "cargo-engine"], cwd=ROOT, check=True)
    prepare()
    print("| After | `cargo build` | to the first frame under `live` |\n|---|---|---|")
    for name, edit in edits().items():
        build, whole = to_a_build(edit), to_the_first_frame(edit)
        print(f"| {name} | {build:.2f} s | {whole:.2f} s ({whole / build:.2f}) |", flush=True)


if __name__ == "__main__":
    main()
