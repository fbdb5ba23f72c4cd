"""The sound effects."""

from pathlib import Path

from art_tools.sound_files import write_wav
from art_tools.synth import Samples, fading, note, sine, slide, square, tone, triangle


def jingle(*notes: tuple[str, float]) -> Samples:
    """Notes one after another, each with its length in seconds."""
    return [sample for name, seconds in notes for sample in fading(tone(square, note(name), seconds), 0.25, 1)]


def wail(along: float) -> float:
    return 380 - 300 * along + 30 * sine(10 * along)


def write(assets: Path) -> None:
    effects = {
        "click": fading(tone(triangle, lambda _: 760, 0.04), 0.35),
        "coin": jingle(("D6", 0.05), ("A6", 0.15)),
        "flag": jingle(("C5", 0.09), ("E5", 0.09), ("G5", 0.09), ("C6", 0.27)),
        "hurt": fading(tone(square, wail, 0.4), 0.25),
        "jump": fading(tone(square, slide(280, 700), 0.16), 0.25),
        "stomp": fading(tone(triangle, slide(420, 90), 0.16), 0.55),
    }
    for name, samples in effects.items():
        write_wav(assets / "sounds" / f"{name}.wav", samples)
