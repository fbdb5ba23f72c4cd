"""The sound effects."""

from pathlib import Path

from art_tools.sound_files import write_wav
from art_tools.synth import Samples, fading, low_pass, noise, square, tone


def shot() -> Samples:
    return fading(tone(square, lambda along: 220 + 1300 * (1 - along) ** 2, 0.13), 0.16)


def blast() -> Samples:
    return fading(low_pass(noise(0.7, seed=1), 350), 2.1, steepness=3)


def engine() -> Samples:
    """A rumble that loops. The filter goes round twice, so that the end leads into the start without a click."""
    hiss = noise(0.6, seed=2)
    return [sample * 0.95 for sample in low_pass(hiss * 2, 140)[len(hiss) :]]


def write(assets: Path) -> None:
    for name, samples in {"shot": shot(), "blast": blast(), "engine": engine()}.items():
        write_wav(assets / f"{name}.wav", samples)
