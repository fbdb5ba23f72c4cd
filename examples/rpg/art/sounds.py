"""The sound effects, as recipes for SoX."""

import subprocess
from pathlib import Path

RECIPES = {
    "swing": "synth 0.16 pinknoise bandpass 1800 900 fade q 0.05 0.16 0.1 norm -9",
    "squeak": "synth 0.12 triangle 2400:1300 tremolo 45 60 fade 0.005 0.12 0.06 norm -12",
    "hurt": "synth 0.25 sawtooth 320:90 vol 0.5 lowpass 1500 fade 0.005 0.25 0.15 norm -8",
    "gate": "synth 0.7 brownnoise tremolo 16 90 bandpass 300 300 fade 0.02 0.7 0.2 norm -4",
    "chime": "synth 1.4 pluck E4 pluck B4 pluck E5 pluck G#5 delay 0 0.12 0.24 0.36 remix - fade 0 1.6 0.8 norm -6",
    "hit": "synth 0.1 square 260:70 vol 0.5 lowpass 1800 fade 0.002 0.1 0.07 norm -10",
    "smash": "synth 0.22 whitenoise bandpass 2400 2000 tremolo 38 80 fade 0.002 0.22 0.2 norm -9",
    "coin": "synth 0.3 pluck B5 pluck E6 delay 0 0.06 remix - fade 0 0.3 0.2 norm -13",
    "drink": "synth 0.4 sine 260:720 tremolo 17 85 fade 0.01 0.4 0.15 norm -11",
    "dash": "synth 0.2 pinknoise bandpass 600 500 fade q 0.03 0.2 0.16 norm -12",
    "kindle": "synth 0.6 pinknoise lowpass 900 fade q 0.08 0.6 0.5 norm -7",
    "roar": "synth 0.9 sawtooth 150:55 tremolo 27 70 overdrive 12 vol 0.5 lowpass 1100 fade 0.06 0.9 0.4 norm -6",
    "thud": "synth 0.35 sine 110:35 overdrive 8 fade 0.002 0.35 0.3 norm -4",
    "tick": "synth 0.04 triangle 880 fade 0.002 0.04 0.03 norm -20",
    "fire": "synth 2 brownnoise highpass 120 tremolo 3.5 35 tremolo 11 30 norm -20",
}


def write(assets: Path) -> None:
    (assets / "sounds").mkdir(exist_ok=True)
    for name, recipe in RECIPES.items():
        file = assets / "sounds" / f"{name}.wav"
        subprocess.run(["sox", "-R", "-n", "-r", "22050", "-b", "16", "-c", "1", file, *recipe.split()], check=True)
