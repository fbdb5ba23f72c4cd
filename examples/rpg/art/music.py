"""Three tunes that loop, and the small band that plays them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from art_tools.sound_files import write_ogg
from art_tools.synth import RATE, note

# Gives the sample at so many seconds into a note of this many hertz.
Instrument = Callable[[float, float], float]
noise = Random(1)


def flute(hertz: float, time: float) -> float:
    phase = math.tau * hertz * time + min(time * 2, 1) * hertz / 1100 * math.sin(math.tau * 5 * time)
    return (math.sin(phase) + 0.22 * math.sin(2 * phase) + 0.08 * math.sin(3 * phase)) * min(time / 0.05, 1)


def harp(hertz: float, time: float) -> float:
    phase = math.tau * hertz * time
    return math.sin(phase + 1.3 * math.exp(-9 * time) * math.sin(phase)) * math.exp(-4 * time)


def bell(hertz: float, time: float) -> float:
    phase = math.tau * hertz * time
    return (math.sin(phase) + 0.3 * math.exp(-5 * time) * math.sin(4 * phase)) * math.exp(-1.8 * time)


def horn(hertz: float, time: float) -> float:
    phase = math.tau * hertz * time
    return math.sin(phase + 1.7 * min(time / 0.04, 1) * math.sin(phase)) * (0.7 + 0.3 * math.exp(-6 * time))


def drum(hertz: float, time: float) -> float:
    """A low note is a kick, and a high one a snare."""
    if hertz > 200:
        return 0.5 * noise.uniform(-1, 1) * math.exp(-22 * time)
    return math.sin(math.tau * (45 * time + 4 * (1 - math.exp(-28 * time)))) * math.exp(-11 * time)


@dataclass
class Part:
    """Each word of `notes` is a quaver: a note such as F#4, a dash that holds it, or a dot for a rest. It repeats."""

    instrument: Instrument
    volume: float
    notes: str


def broken(chords: str, pattern: list[int | str]) -> str:
    """A bar for each chord, which is a list of notes with commas. A number in the pattern picks one of them."""
    return " ".join(it if isinstance(it, str) else chord.split(",")[it] for chord in chords.split() for it in pattern)


G, EM, C, D, AM = "G2,G3,B3,D4 ", "E2,G3,B3,E4 ", "C3,G3,C4,E4 ", "D3,A3,D4,F#4 ", "A2,A3,C4,E4 "
DM, BB, GM, A = "D2,D3,F3,A3 ", "A#1,D3,F3,A#3 ", "G2,D3,G3,A#3 ", "A1,C#3,E3,A3 "
VILLAGE_CHORDS = G + EM + C + D + G + EM + AM + D + C + G + AM + EM + C + G + D + G
MINE_CHORDS, BATTLE_CHORDS = DM + DM + BB + A + DM + GM + BB + A, DM + DM + BB + A + GM + DM + BB + A
VILLAGE_TUNE = """D5 - - B4 G4 B4  E5 - - B4 - -  C5 - E5 G5 - E5  D5 - - - - .  D5 - - B4 G4 B4  G5 - F#5 E5 - B4
    C5 - B4 A4 - E5  D5 - - - - .  E5 - G5 E5 - C5  D5 - G5 D5 - B4  C5 - E5 A4 - C5  B4 - - - - .
    E5 - F#5 G5 - E5  D5 - B4 G4 - B4  A4 - - F#4 - A4  G4 - - - - ."""
MINE_TUNE = """A4 - - - - - D5 -  F5 - - - E5 - D5 -  D5 - - - - - F4 -  E4 - - - - - - -
    A4 - - - D5 - E5 -  G5 - - - F5 - D5 -  F5 - - - D5 - A#4 -  C#5 - - - - - - -"""
BATTLE_TUNE = """D4 - - F4 A4 - D5 -  C5 - A4 - F4 - A4 -  A#4 - - A4 F4 - D4 -  E4 - A4 - C#5 - - .
    D5 - - A#4 G4 - A#4 -  A4 - - F4 D4 - F4 -  F4 - A#4 - D5 - F5 -  E5 - C#5 - A4 - E4 -"""
# Each with its quavers a minute.
TUNES: dict[str, tuple[int, list[Part]]] = {
    "village": (176, [
        Part(flute, 0.3, VILLAGE_TUNE),
        Part(harp, 0.2, broken(VILLAGE_CHORDS, [1, 2, 3, 2, 3, 2])),
        Part(bell, 0.3, broken(VILLAGE_CHORDS, [0, "-", "-", "-", "-", "-"])),
    ]),
    "mine": (132, [
        Part(bell, 0.26, MINE_TUNE),
        Part(harp, 0.15, broken(MINE_CHORDS, [1, "-", 3, 2, "-", 3, 1, 3])),
        Part(flute, 0.2, broken(MINE_CHORDS, [0, *"-------"])),
        Part(drum, 0.25, "C2 . . C2 . . . ."),
    ]),
    "battle": (296, [
        Part(horn, 0.22, BATTLE_TUNE),
        Part(horn, 0.2, broken(BATTLE_CHORDS, [0, 0, 1, 0, 0, 1, 0, 2])),
        Part(harp, 0.14, broken(BATTLE_CHORDS, [3, 2, 3, 1, 3, 2, 3, 2])),
        Part(drum, 0.45, "C2 . C5 . C2 C2 C5 ."),
    ]),
}  # fmt: skip


def render(tempo: int, parts: list[Part]) -> list[float]:
    """What rings on past the end is heard at the start, so that the loop has no seam."""
    quaver, count = RATE * 60 // tempo, max(len(part.notes.split()) for part in parts)
    dry, release = [0.0] * (quaver * count), RATE // 8
    for part in parts:
        words = part.notes.split() * (count // len(part.notes.split()))
        for start, name in ((start, word) for start, word in enumerate(words) if word not in "-."):
            length = quaver * next(held for held, word in enumerate([*words[start + 1 :], "."], 1) if word != "-")
            hertz = note(name)(0)
            for index in range(length + release):
                level = part.volume * min(index / 40, 1, (length + release - index) / release)
                dry[(start * quaver + index) % len(dry)] += level * part.instrument(hertz, index / RATE)
    return [it + 0.25 * dry[index - quaver * 3 // 2] + 0.1 * dry[index - quaver * 3] for index, it in enumerate(dry)]


def write(assets: Path) -> None:
    (assets / "music").mkdir(exist_ok=True)
    for name, (tempo, parts) in TUNES.items():
        samples = render(tempo, parts)
        gain = 0.55 / max(map(abs, samples))
        write_ogg(assets / "music" / f"{name}.ogg", [gain * it for it in samples])
