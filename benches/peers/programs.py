"""Builds the programs in the comparison, and runs one of them once."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TARGET = HERE / "target"
NAMES = {"engine": "engine", "macroquad": "macroquad", "love": "LÖVE", "raylib": "raylib", "sdl": "SDL3",
         "bevy": "Bevy", "sdl-software": "SDL3, software", "floor": "raw OpenGL"}
# With its thread on, the noop driver of Mesa 22.3 crashes in some uploads.
DRIVERS = {"llvmpipe": {}, "noop": {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}}
PACKAGES = {"Xvfb": "xvfb", "love": "love", "cmake": "cmake clang libclang-dev xorg-dev", "import": "imagemagick"}


def note(text):
    print(text, file=sys.stderr, flush=True)


def require(program):
    if not shutil.which(program):
        sys.exit(f"{program} is missing. On Debian: apt-get install {PACKAGES[program]}")


def build(name, program="frames"):
    """Gives the command of a peer, or of one of the engine's programs."""
    if name == "love":
        require("love")
        return ["love", HERE / "love"]
    if name == "sdl-software":
        return ["env", "SDL_RENDER_DRIVER=software", build("sdl")[-1]]
    if name in ("raylib", "sdl"):
        require("cmake")
    folder, program = (HERE.parent, program) if name == "engine" else (HERE / name, f"peer-{name}")
    cargo = ["cargo", "build", "--release", "--quiet", "--bin", program, "--target-dir", TARGET / name]
    if subprocess.run(cargo, cwd=folder).returncode:
        sys.exit(f"{name} did not build; leave it out with --peers")
    back_end = ["env", "SDL_RENDER_DRIVER=opengl"] if name == "sdl" else []
    return [*back_end, TARGET / name / "release" / program]


@contextlib.contextmanager
def desktop(needs_display):
    """Finds the font, and starts an X server unless there is one."""
    font = os.environ.get("PEERS_FONT") or next(Path("/usr/share/fonts").rglob("DejaVuSansMono.ttf"), None)
    os.environ["PEERS_FONT"] = str(font or sys.exit("Install fonts-dejavu-core, or set PEERS_FONT to DejaVuSansMono.ttf"))
    if os.environ.get("DISPLAY") or not needs_display:
        yield
        return
    require("Xvfb")
    command = "Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
            yield
        finally:
            server.terminate()


def launch(command, variables=None, on_result=lambda: None):
    """Gives the line of JSON that a program prints, with the seconds until then and its peak memory."""
    command, result, start = list(map(str, command)), None, time.perf_counter()
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        child = subprocess.Popen(command, env=os.environ | (variables or {}), stdout=subprocess.PIPE, stderr=errors, text=True)
        watchdog = threading.Timer(300, child.kill)
        watchdog.daemon = True
        watchdog.start()
        for line in child.stdout:
            if line.startswith("{"):
                result = json.loads(line) | {"seconds": time.perf_counter() - start}
                on_result()
        watchdog.cancel()
        _, status, usage = os.wait4(child.pid, 0)
        if status or not result:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()[-600:]}")
    return result | {"mib": usage.ru_maxrss / 1024}


def figure(value):
    """Three significant digits."""
    return f"{value:.{sum(value < limit for limit in (1, 10, 100))}f}"


def table(heading, rows):
    for cells in [heading, ["---"] * len(heading), *rows]:
        print("| " + " | ".join(cells) + " |")
    print(flush=True)
