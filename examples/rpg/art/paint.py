"""The palette, and what the pictures have in common."""

from random import Random

from art_tools.pixels import Color, blank, rgb
from PIL import Image, ImageFilter


def ramp(*codes: int) -> list[Color]:
    return [rgb(code) for code in codes]


# Each ramp runs from dark to light.
GRASS = ramp(0x2F5D3A, 0x3E7A41, 0x4B8B46, 0x67A552)
EARTH = ramp(0x6B4A35, 0x8F6B45, 0xA88255, 0xBF9C6A)
WATER = ramp(0x24467A, 0x2E5F9A, 0x3F7DB8, 0x9CD0E8)
STONE = ramp(0x26243A, 0x454560, 0x5E607B, 0x777A94, 0x9A9DB2)
WOOD = ramp(0x3F2820, 0x64402A, 0x8A5B35, 0xB07E48)
LEAF = ramp(0x173829, 0x215236, 0x2F7040, 0x4C9449, 0x80B857)
ROOF = ramp(0x52222E, 0x833338, 0xA84A3E, 0xC96D4E)
FIRE = ramp(0xC7402B, 0xF08A2C, 0xFFD25A, 0xFFF6CF)
GOLD = ramp(0x7A5A2E, 0xB08A3E, 0xF0C24F, 0xFFF0A8)
CRYSTAL = ramp(0x24467A, 0x3A8FC4, 0x6FD6E8, 0xD8FBFF)
PLASTER = ramp(0xA8927A, 0xD8C6A4)
INK, SHADOW = rgb(0x1A1424), rgb(0x100C20, 80)


def outlined(picture: Image.Image) -> Image.Image:
    """The same with a dark line around it."""
    cross = ImageFilter.Kernel((3, 3), [0, 1, 0, 1, 1, 1, 0, 1, 0], 1)
    result = blank(*picture.size)
    padded = Image.new("L", (picture.width + 4, picture.height + 4))
    padded.paste(picture.getchannel("A"), (2, 2))
    result.paste(INK, mask=padded.filter(cross).crop((2, 2, picture.width + 2, picture.height + 2)))
    result.alpha_composite(picture)
    return result


def blobs(picture: Image.Image, spots: list[tuple[int, int, int]], shades: list[Color]) -> None:
    """Round clumps, lit from the upper left."""
    random = Random(len(spots))
    for middle_x, middle_y, radius in spots:
        for y in range(-radius, radius + 1):
            for x in range(-radius, radius + 1):
                if x * x + y * y <= radius * radius + 1:
                    light = 0.48 - (x * 0.2 + y * 0.36) / radius + random.uniform(-0.1, 0.1)
                    shade = shades[min(max(int(light * len(shades)), 0), len(shades) - 1)]
                    picture.putpixel((middle_x + x, middle_y + y), shade)
