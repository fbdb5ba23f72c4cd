"""What is measured of the compiler."""

import collections
import json
import resource
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from frames import against_first, compare
from programs import HERE, NAMES, ROOT, TARGET, build, figure, note, table

HELLO = """use engine::prelude::*;
#[game]
struct Hello;
#[hooks]
impl Hello {
    fn initialize(&self, cx: &Context) { ADD }
    fn draw(&self, canvas: &mut Canvas) { canvas.circle(Vec2::ZERO, 24.0, Color::ORANGE); }
}
fn main() -> engine::Result { Hello.run() }
"""
FIELDS = "#[derive(Default)] struct C{0} {{ position: Vec2, age: f32 }}\n"
METHODS = """    fn update(&mut self, time: &GameTime, keys: &Keyboard) {{
        self.age += time.delta_seconds() * {0}.0;
        if keys.is_down(Key::Space) {{ self.position.x += self.age; }}
    }}
    fn draw(&self, canvas: &mut Canvas) {{ canvas.circle(self.position, self.age, Color::RED); }}
}}
"""
BY_HAND = """impl Component for C{0} {{
    fn hooks(hooks: &mut engine::hooks::ComponentHooks<Self>) {{
        hooks.on(engine::hooks::Update, Self::update).on(engine::hooks::Draw, Self::draw);
    }}
}}
"""
OBJECTS = """trait Object { fn update(&mut self, time: &GameTime, keys: &Keyboard); fn draw(&self, canvas: &mut Canvas); }
#[component]
struct All(Vec<Box<dyn Object>>);
#[hooks]
impl All {
    fn update(&mut self, time: &GameTime, keys: &Keyboard) { self.0.iter_mut().for_each(|it| it.update(time, keys)); }
    fn draw(&self, canvas: &mut Canvas) { self.0.iter().for_each(|it| it.draw(canvas)); }
}
"""
# The template's profile. The engine and the scenes count as dependencies.
OPTIMISED_DEPENDENCIES = ["--config", "profile.dev.opt-level=3", "--config", "profile.dev.debug=false"]


# Stands in for rustc, and notes the CPU time of each crate in a file beside itself.
TIMING_WRAPPER = """#!/usr/bin/env bash
TIMEFORMAT="${CARGO_PKG_NAME:-cargo} %U %S"
{ time "$@" 2>&3; } 3>&2 2>>"$0.log"
"""


def cpu_seconds(folder, target, *arguments):
    spent = lambda: sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    before = spent()
    subprocess.run(["cargo", "build", "--quiet", "--target-dir", target, *arguments], cwd=folder, check=True)
    return spent() - before


def write_game(folder, source, default_features, root=ROOT):
    (folder / "src").mkdir(parents=True, exist_ok=True)
    engine = f"{{ path = {json.dumps(str(root / 'engine'))}, default-features = {json.dumps(default_features)} }}"
    (folder / "Cargo.toml").write_text(f'[package]\nname = "game"\nedition = "2024"\n[dependencies]\nengine = {engine}\n[workspace]\n')
    (folder / "src/main.rs").write_text(source)
    shutil.copy(ROOT / "Cargo.lock", folder)
    return folder


def seconds_table(title, times):
    table([title, "CPU seconds"], [[name, figure(seconds)] for name, seconds in times.items()])


def clean(options):
    with tempfile.TemporaryDirectory() as scratch:
        hello = HELLO.replace("ADD", "let _ = cx;")
        folders = {"a game with the default features": write_game(Path(scratch, "default"), hello, True),
                   "a game without them": write_game(Path(scratch, "bare"), hello, False)}
        folders |= {NAMES[name]: HERE / name for name in options.peers if name not in ("love", "sdl-software")}
        times = {}
        for name, folder in folders.items():
            note(f"building {name}")
            subprocess.run(["cargo", "fetch", "--quiet"], cwd=folder, check=True)
            with tempfile.TemporaryDirectory() as target:
                wrapper = Path(target, "timed-rustc")
                wrapper.write_text(TIMING_WRAPPER)
                wrapper.chmod(0o755)
                times[name] = cpu_seconds(folder, target, "--release", "--config", f"build.rustc-wrapper='{wrapper}'")
                by_crate = collections.Counter()
                for crate, user, system in map(str.split, wrapper.with_suffix(".log").read_text().splitlines()):
                    by_crate[crate] += float(user) + float(system)
                seconds_table(f"The slowest crates of {name}", dict(by_crate.most_common(30)))
    seconds_table("Clean release build", times)


def rebuild(folder, file, number):
    """Changes the last digit of a number in a copy of the source, again and again."""
    source = (folder / file).read_text()
    assert number in source, f"{file} no longer has {number}"
    times = []
    for digit in range(6):
        (folder / file).write_text(source.replace(number, f"{number[:-1]}{digit}", 1))
        times.append(cpu_seconds(folder, TARGET / "rebuilds"))
    return statistics.median(times[1:])


def rebuilds(_):
    numbers = range(200)
    add = "".join(f"cx.add_component(C{n}::default());" for n in numbers)
    boxes = "cx.add_component(All(vec![" + "".join(f"Box::new(C{n}::default())," for n in numbers) + "]));"
    games = {"200 components with `#[hooks]`": (add, "", "#[component] " + FIELDS + "#[hooks] impl C{0} {{\n" + METHODS),
             "the same with `impl Component` by hand": (add, "", FIELDS + BY_HAND + "impl C{0} {{\n" + METHODS),
             "the same as trait objects of the game's own": (boxes, OBJECTS, FIELDS + "impl Object for C{0} {{\n" + METHODS)}
    copy = TARGET / "rebuilds" / "source"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns("target", ".git"), dirs_exist_ok=True)
    times = {"Asteroids": rebuild(copy / "examples/asteroids", "src/lib.rs", "22.0"),
             NAMES["floor"]: rebuild(copy / "benches/peers/floor", "src/stamps.rs", "12.0")}
    for name, (start, shared, each) in games.items():
        source = HELLO.replace("ADD", start) + shared + "".join(map(each.format, numbers))
        times[name] = rebuild(write_game(TARGET / "rebuilds" / "game", source, False, copy), "src/main.rs", "100.0")
    seconds_table("Debug rebuild after an edit", times)


def debug(options):
    programs = {"macroquad's release build": build("macroquad")}
    for level, name in enumerate(["the template's debug build", "the same with `opt-level = 1`"]):
        own = ["--config", f"profile.dev.package.benches.opt-level={level}"]
        cpu_seconds(HERE.parent, TARGET / "debug", "--bin", "frames", *OPTIMISED_DEPENDENCIES, *own)
        programs[name] = [shutil.copy(TARGET / "debug/debug/frames", TARGET / f"debug/frames-{level}")]
    for driver in options.drivers:
        commands = {name: [*command, "sprites", 10_000] for name, command in programs.items()}
        against_first(f"`sprites` 10,000, {driver}", compare(commands, driver, options))
