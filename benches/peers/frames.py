"""What is measured while programs run."""

import statistics
import subprocess

from programs import DRIVERS, NAMES, build, figure, launch, note, require, table

BASIC = [("empty", 0), ("sprites", 10_000), ("sprites", 100_000), ("mixed", 10_000), ("mixed", 100_000),
         ("shapes", 10_000), ("text", 500)]
HARDER = [("turned", 10_000), ("interleaved", 3_000), ("textures", 10_000), ("tiles", 1_000), ("particles", 100_000),
          ("sorted", 10_000), ("sheets", 3_000), ("glow", 10_000), ("still", 1_000_000), ("rpg", 2_000),
          ("horde", 10_000)]
ONLY_LOVE = [("cards", 100), ("trails", 1_000)]
METRICS = {"llvmpipe": ("ms_per_frame", "wall time"), "noop": ("cpu_ms_per_frame", "CPU time")}


def compare(commands, driver, options):
    """Runs the commands in turn, several times, and gives the median time of a frame for each."""
    metric, variables = METRICS[driver][0], DRIVERS[driver]
    # A short trial sizes each run, and fills the driver's shader cache.
    trials = {name: launch([*command, 2], variables)["ms_per_frame"] for name, command in commands.items()}
    frames = {name: min(max(int(options.seconds * 1000 / max(ms, 1e-3)), 3), 2000) for name, ms in trials.items()}
    rounds = [{name: launch([*command, frames[name]], variables)[metric] for name, command in commands.items()}
              for _ in range(options.rounds)]
    return {name: statistics.median(times[name] for times in rounds) for name in commands}


def chosen(options):
    """Each scene, with the command of each program that has it."""
    programs = {name: build(name) for name in ["engine", *options.peers]}
    for scene in BASIC + HARDER + ONLY_LOVE:
        if not options.scenes or scene[0] in options.scenes:
            able = [name for name in programs if scene in BASIC or name not in ("bevy", "floor")]
            able = [name for name in able if scene not in ONLY_LOVE or name in ("engine", "love")]
            yield scene, {name: [*programs[name], *scene] for name in able}


def scenes(options):
    for driver in options.drivers:
        # Bevy draws through Vulkan, whose software driver crashes in the noop mode. SDL's software has no driver.
        names = ["engine", *(name for name in options.peers if driver != "noop" or name not in ("bevy", "sdl-software"))]
        rows = []
        for (scene, count), commands in chosen(options):
            note(f"{driver} {scene} {count}")
            times = compare({name: commands[name] for name in names if name in commands}, driver, options)
            rivals = [time for name, time in times.items() if name not in ("engine", "floor", "sdl-software")]
            lead = f"**{min(rivals) / times['engine']:.2f}**" if rivals else ""
            rows.append([f"`{scene}` {count:,}", lead, *(figure(times[name]) if name in times else "" for name in names)])
        table([f"{driver}, {METRICS[driver][1]}", "Lead", *map(NAMES.get, names)], rows)


def offscreen(options):
    """The engine alone, with no window, on the first GPU that EGL lists."""
    program, rows = build("engine"), []
    variables = {"ENGINE_OFFSCREEN": "1", "PEERS_GPU_TIME": "1"}
    for scene, count in BASIC + HARDER + ONLY_LOVE:
        if not options.scenes or scene in options.scenes:
            rounds = [launch([*program, scene, count, 100], variables) for _ in range(options.rounds)]
            metrics = ["ms_per_frame", "cpu_ms_per_frame", "gpu_ms_per_frame"]
            rows.append([f"`{scene}` {count:,}", *(figure(statistics.median(it[name] for it in rounds)) for name in metrics)])
    table(["Offscreen, ms a frame", "Wall", "CPU", "GPU"], rows)


def against_first(title, times):
    first = next(iter(times.values()))
    table([title, "ms", "Times the first"], [[name, figure(ms), f"{ms / first:.2f}"] for name, ms in times.items()])


def components(options):
    updates, frames, count = build("engine", "updates"), build("engine"), 100_000
    commands = {"components": [*updates, "updates", count], "`Vec<Box<dyn Trait>>`": [*updates, "boxed", count],
                "a plain loop for each type": [*updates, "plain", count]}
    if "bevy" in options.peers:
        commands["a bevy_ecs query for each type"] = [*build("bevy"), "updates", count]
    against_first("Updating 100,000 of four types", compare(commands, "noop", options))
    commands = {"components": [*frames, "components", count], "with 1,000 replaced each step": [*frames, "churn", count]}
    commands |= {f"`sprites` in {NAMES[name]}": [*build(name), "sprites", count] for name in options.peers
                 if name not in ("bevy", "floor", "sdl-software")}
    against_first("100,000 that update and draw, noop", compare(commands, "noop", options))
    commands = {"`unsorted`": [*frames, "unsorted", 10_000], "`sorted`": [*frames, "sorted", 10_000],
                "`reordered`": [*frames, "reordered", 10_000]}
    against_first("10,000 actors of four types, noop", compare(commands, "noop", options))


def start(options):
    programs = {name: build(name) for name in ["engine", *options.peers]}
    rounds = [{name: launch([*command, "sprites", 1, 1])["seconds"] for name, command in programs.items()} for _ in range(9)]
    table(["", *map(NAMES.get, programs)], [
        ["Launch to second frame, ms", *(figure(1000 * statistics.median(it[name] for it in rounds)) for name in programs)],
        ["Peak memory in `sprites` 100,000, MiB",
         *(figure(launch([*command, "sprites", 100_000, 3])["mib"]) for command in programs.values())]])


def pacing(options):
    results = {driver: launch(build("engine", "pacing"), DRIVERS[driver]) for driver in options.drivers}
    table(["An empty game at 60 Hz", "Frames within 1 ms", "Share of a core"],
          [[driver, f"{result['on_time']:.1%}", f"{result['core']:.1%}"] for driver, result in results.items()])


def pictures(options):
    require("import")
    options.folder.mkdir(parents=True, exist_ok=True)
    for (scene, count), commands in chosen(options):
        for name, command in commands.items():
            grab = ["import", "-window", "root", options.folder.resolve() / f"{scene}-{count}-{name}.png"]
            launch([*command, 2], {"PEERS_HOLD": "1"}, lambda: subprocess.run(grab, check=True))
    note(f"The fourth frame of each is in {options.folder}")
