"""What stands on the ground and can be walked behind: a tileset of single pictures."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from paint import FIRE, INK, LEAF, PLASTER, ROOF, SHADOW, STONE, WATER, WOOD, Color, blank, outlined
from PIL import Image, ImageDraw

Box = tuple[int, int, int, int]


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


def tree() -> Image.Image:
    picture = blank(36, 48)
    pen = ImageDraw.Draw(picture)
    pen.polygon([(15, 28), (20, 28), (20, 42), (22, 45), (13, 45), (15, 42)], WOOD[1])
    pen.line((16, 34, 16, 43), WOOD[2])
    blobs(picture, [(10, 26, 8), (25, 26, 8), (18, 28, 7), (11, 17, 8), (24, 17, 8), (17, 10, 8), (17, 20, 7)], LEAF)
    return picture


def bush() -> Image.Image:
    picture = blank(18, 16)
    blobs(picture, [(5, 9, 4), (12, 9, 4), (8, 6, 4)], LEAF[1:])
    return picture


def house() -> Image.Image:
    picture = blank(68, 68)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((5, 36, 62, 65), PLASTER[1], WOOD[1], 2)
    pen.rectangle((7, 38, 60, 42), PLASTER[0])
    pen.rectangle((5, 62, 62, 65), STONE[2])
    for x in (24, 42):
        pen.rectangle((x, 38, x + 1, 61), WOOD[1])
    pen.rounded_rectangle((28, 46, 39, 65), 3, WOOD[2], WOOD[0])
    pen.point((37, 56), FIRE[2])
    for x in (11, 48):
        pen.rectangle((x, 46, x + 8, 54), FIRE[2], WOOD[0])
        pen.line([(x + 4, 46), (x + 4, 54), (x + 4, 50), (x, 50), (x + 8, 50)], WOOD[0])
    for row, y in enumerate(range(34, 8, -4)):
        pen.rectangle((1 + row, y, 66 - row, y + 4), ROOF[0])
        for x in range(2 + row, 62 - row, 5):
            pen.rectangle((x, y, min(x + 3 + (x > 56 - row) * 4, 65 - row), y + 3), ROOF[1 + (row + x // 15) % 5 // 2])
    pen.rectangle((48, 3, 55, 16), STONE[3], STONE[1])
    return picture


def well() -> Image.Image:
    picture = blank(24, 32)
    pen = ImageDraw.Draw(picture)
    pen.ellipse((2, 18, 21, 30), STONE[2])
    pen.ellipse((2, 15, 21, 25), WATER[0], STONE[4], 2)
    for x in (3, 19):
        pen.rectangle((x, 7, x + 1, 20), WOOD[2])
    pen.line((12, 7, 12, 16), PLASTER[1])
    pen.polygon([(1, 8), (5, 1), (18, 1), (22, 8)], ROOF[2], ROOF[1])
    return picture


def mine() -> Image.Image:
    picture = blank(80, 56)
    spots = [(28, 18, 15), (50, 17, 15), (16, 32, 13), (63, 32, 13), (40, 30, 15), (12, 44, 10), (67, 44, 10)]
    blobs(picture, [*spots, (26, 46, 8), (53, 46, 8)], STONE[1:])
    pen = ImageDraw.Draw(picture)
    pen.rectangle((29, 32, 50, 55), INK)
    for beam in [(27, 32, 30, 54), (49, 32, 52, 54), (24, 28, 55, 32)]:
        pen.rectangle(beam, WOOD[2], WOOD[0])
    return picture


def pillar() -> Image.Image:
    picture = blank(16, 32)
    pen = ImageDraw.Draw(picture)
    for x, shade in enumerate([3, 4, 4, 3, 4, 3, 2, 3, 2, 1], 3):
        pen.line((x, 5, x, 27), STONE[shade])
    pen.rectangle((1, 1, 14, 6), STONE[4], STONE[3])
    pen.rectangle((1, 26, 14, 30), STONE[3], STONE[2])
    return picture


# Each with the part of it that blocks the way: x, y, width and height.
KINDS: list[tuple[Callable[[], Image.Image], Box]] = [
    (tree, (12, 38, 12, 8)),
    (bush, (1, 6, 16, 8)),
    (house, (4, 34, 60, 32)),
    (well, (2, 18, 20, 12)),
    (mine, (2, 2, 76, 48)),
    (pillar, (2, 22, 12, 9)),
]


def write(assets: Path) -> None:
    (assets / "scenery").mkdir(exist_ok=True)
    text = '<?xml version="1.0" encoding="UTF-8"?>\n'
    text += f'<tileset version="1.8" name="scenery" tilewidth="80" tileheight="68" tilecount="{len(KINDS)}" columns="0">\n'
    for index, (draw, (x, y, width, height)) in enumerate(KINDS):
        body, name = outlined(draw()), f"scenery/{draw.__name__}.png"
        picture = blank(*body.size)
        ImageDraw.Draw(picture).ellipse((x - 5, body.height - 8, x + width + 4, body.height - 1), SHADOW)
        Image.alpha_composite(picture, body).save(assets / name)
        text += f""" <tile id="{index}">
  <image source="{name}" width="{body.width}" height="{body.height}"/>
  <objectgroup><object id="1" x="{x}" y="{y}" width="{width}" height="{height}"/></objectgroup>
 </tile>
"""
    (assets / "scenery.tsx").write_text(text + "</tileset>\n")
