"""Saves the synthesiser's sounds."""

import struct
import subprocess
import wave
from pathlib import Path

from art_tools.synth import RATE, Samples


def as_16_bit(samples: Samples) -> bytes:
    """Fails on a sound that is too loud to fit, rather than clip it."""
    return struct.pack(f"<{len(samples)}h", *(round(sample * 32767) for sample in samples))


def write_wav(file: Path, samples: Samples) -> None:
    with wave.open(str(file), "wb") as output:
        output.setnchannels(1)
        output.setsampwidth(2)
        output.setframerate(RATE)
        output.writeframes(as_16_bit(samples))


def write_ogg(file: Path, samples: Samples) -> None:
    source = ["-t", "s16", "-L", "-r", str(RATE), "-c", "1", "-"]
    # Without -R the stream would get a random serial number.
    subprocess.run(["sox", "-R", *source, "-C", "2", "--comment", "", file], input=as_16_bit(samples), check=True)
