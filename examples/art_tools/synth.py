"""A small synthesiser. A sound is a list of samples from -1 to 1, in one channel."""

import math
import random
from collections.abc import Callable

Samples = list[float]
# From the number of cycles so far to a sample.
Wave = Callable[[float], float]
# From how far along the sound is, 0 to 1, to its frequency in hertz.
Pitch = Callable[[float], float]

RATE = 22050
# Long enough, in seconds, for a sound not to start with a click.
ATTACK = 0.004
NOTE_NAMES = "C C# D D# E F F# G G# A A# B".split()


def sine(cycles: float) -> float:
    return math.sin(cycles * math.tau)


def square(cycles: float) -> float:
    """With rounded corners: sharp ones would alias at this sample rate."""
    return math.tanh(3 * sine(cycles))


def triangle(cycles: float) -> float:
    return abs(cycles % 1 * 4 - 2) - 1


def slide(start: float, end: float) -> Pitch:
    return lambda along: start + (end - start) * along


def note(name: str) -> Pitch:
    """The steady pitch of a note such as "F#4"."""
    semitones_from_a4 = NOTE_NAMES.index(name[:-1]) + 12 * int(name[-1]) - 57
    return lambda _: 440 * math.pow(2, semitones_from_a4 / 12)


def tone(wave: Wave, pitch: Pitch, seconds: float) -> Samples:
    count, cycles, samples = int(seconds * RATE), 0.0, []
    for index in range(count):
        cycles += pitch(index / count) / RATE
        samples.append(wave(cycles))
    return samples


def noise(seconds: float, seed: int) -> Samples:
    generator = random.Random(seed)
    return [generator.random() * 2 - 1 for _ in range(int(seconds * RATE))]


def low_pass(samples: Samples, hertz: float) -> Samples:
    share, level, result = 1 - math.exp(-math.tau * hertz / RATE), 0.0, []
    for sample in samples:
        level += (sample - level) * share
        result.append(level)
    return result


def fading(samples: Samples, volume: float, steepness: int = 2) -> Samples:
    """Starts at `volume` and dies away to nothing: evenly at a steepness of 1, and sooner at a higher one."""
    return [
        sample * volume * min(1, index / (ATTACK * RATE)) * math.pow(1 - index / len(samples), steepness)
        for index, sample in enumerate(samples)
    ]
