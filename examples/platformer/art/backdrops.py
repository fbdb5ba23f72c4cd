"""The layers behind the levels. Each repeats sideways, so its waves fit its width a whole number of times."""

import math
from collections.abc import Callable
from pathlib import Path

from art_tools.pixels import Color, blank, rgb
from PIL import Image

WIDTH, HEIGHT = 480, 272
ZENITH, HORIZON, CLOUD = rgb(0x58A8F0), rgb(0xD8F0F8), rgb(0xFFFFFF)
# The sky changes colour in bands, which suits the pixel art.
BAND_HEIGHT, BANDS_TO_HORIZON = 8, 26
# The centre and half the width of each. Two make a cloud.
PUFFS = [(60, 50, 26), (85, 44, 20), (250, 80, 22), (275, 76, 28), (400, 36, 24), (420, 42, 18)]
PUFF_FLATNESS = 2.4


def silhouette(color: Color, covers: Callable[[int, int], bool]) -> Image.Image:
    picture = blank(WIDTH, HEIGHT)
    for y in range(HEIGHT):
        for x in range(WIDTH):
            if covers(x, y):
                picture.putpixel((x, y), color)
    return picture


def wave(x: int, repeats: int, phase: float = 0) -> float:
    return math.sin(x / WIDTH * math.tau * repeats + phase)


def zigzag(x: int, repeats: int) -> float:
    """From 0 up to 1 and back."""
    return 1 - abs(x * repeats / WIDTH % 1 * 2 - 1)


def is_cloud(x: int, y: int) -> bool:
    return any((x - at_x) ** 2 + ((y - at_y) * PUFF_FLATNESS) ** 2 < radius**2 for at_x, at_y, radius in PUFFS)


def sky() -> Image.Image:
    picture = blank(WIDTH, HEIGHT)
    for band, top in enumerate(range(0, HEIGHT, BAND_HEIGHT)):
        along = min(1, band / BANDS_TO_HORIZON)
        color = tuple(int(high + (low - high) * along) for high, low in zip(ZENITH, HORIZON))
        picture.paste(color, (0, top, WIDTH, top + BAND_HEIGHT))
    picture.alpha_composite(silhouette(CLOUD, is_cloud))
    return picture


def hills(color: Color, level: int, height: int, summits: int, bumps: int) -> Image.Image:
    ridge = [level + height * wave(x, summits) + height * 0.45 * wave(x, bumps, phase=1) for x in range(WIDTH)]
    return silhouette(color, lambda x, y: y > ridge[x])


def cave(color: Color, depth: int, large_teeth: int, small_teeth: int) -> Image.Image:
    """A roof, and a floor that mirrors it."""
    rock = [depth + 28 * zigzag(x, large_teeth) + 18 * zigzag(x, small_teeth) - 14 * wave(x, 3) for x in range(WIDTH)]
    return silhouette(color, lambda x, y: y < rock[x] or y > HEIGHT - rock[x])


def write(assets: Path) -> None:
    sky().save(assets / "sky.png")
    hills(rgb(0x8CC4C8), level=150, height=22, summits=2, bumps=5).save(assets / "far-hills.png")
    hills(rgb(0x62A888), level=190, height=14, summits=3, bumps=7).save(assets / "near-hills.png")
    cave(rgb(0x1E1C38), depth=60, large_teeth=7, small_teeth=12).save(assets / "far-cave.png")
    cave(rgb(0x2A2748), depth=24, large_teeth=4, small_teeth=9).save(assets / "near-cave.png")
