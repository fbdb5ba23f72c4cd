"""The tune: eight bars that loop."""

from pathlib import Path

from art_tools.sound_files import write_ogg
from art_tools.synth import RATE, Samples, fading, noise, note, sine, slide, square, tone, triangle

# A bar to a line and a quaver to a word. A full stop starts no note.
MELODY = """
E5 .  G5 A5 G5 .  E5 D5
C5 .  E5 .  A4 C5 D5 .
F5 .  A5 C6 A5 .  F5 E5
D5 E5 G5 .  B4 D5 .  .
E5 G5 C6 .  B5 A5 G5 .
A5 .  E5 .  C5 E5 A5 .
F5 E5 D5 C5 D5 .  G5 B4
C5 .  .  G4 C5 .  .  .
"""
BASS = """
C3 C4 G3 C4 C3 C4 G3 C4
A2 A3 E3 A3 A2 A3 E3 A3
F2 F3 C3 F3 F2 F3 C3 F3
G2 G3 D3 G3 G2 G3 D3 G3
C3 C4 G3 C4 C3 C4 G3 C4
A2 A3 E3 A3 A2 A3 E3 A3
G2 G3 D3 G3 G2 G3 D3 G3
C3 C4 G3 C4 C3 C4 G3 C4
"""
QUAVER_SECONDS = 0.2


def tune() -> Samples:
    quavers = list(zip(MELODY.split(), BASS.split(), strict=True))
    spacing = round(QUAVER_SECONDS * RATE)
    mix = [0.0] * (len(quavers) * spacing)
    for number, (melody, bass) in enumerate(quavers):
        kick, hi_hat = fading(tone(sine, slide(130, 40), 0.09), 0.25), fading(noise(0.04, seed=number), 0.05)
        voices = [hi_hat if number % 2 else kick, fading(tone(triangle, note(bass), QUAVER_SECONDS), 0.17, 1)]
        if melody != ".":
            voices.append(fading(tone(square, note(melody), 1.8 * QUAVER_SECONDS), 0.1))
        for voice in voices:
            for index, sample in enumerate(voice, number * spacing):
                # A note that rings past the end carries on at the start.
                mix[index % len(mix)] += sample
    return mix


def write(assets: Path) -> None:
    write_ogg(assets / "sounds" / "theme.ogg", tune())
