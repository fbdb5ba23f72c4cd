"""The tiles of the ground and the walls."""

import math
from pathlib import Path
from random import Random

from art_tools.pixels import Color, blank, rgb, sheet
from paint import EARTH, GOLD, GRASS, INK, LEAF, PLASTER, ROOF, STONE, WATER, WOOD
from PIL import Image, ImageDraw

SIDE, COLUMNS = 16, 8
# The first tile of each kind. A path and a pond have one for each set of the four corners that they cover.
LAWN, PATH, POND, FLOOR, WALL_FACE, WALL_TOP = 0, 8, 24, 40, 46, 48
DECALS = 64
COUNT = 80
PIXELS = [(x, y) for y in range(SIDE) for x in range(SIDE)]


def lawn(variant: int) -> Image.Image:
    random, tile = Random(variant), Image.new("RGBA", (SIDE, SIDE), GRASS[2])
    pen = ImageDraw.Draw(tile)
    for _ in range(1 + variant % 4):
        x, y = random.randrange(1, 14), random.randrange(2, 15)
        pen.point([(x, y), (x + 2, y), (x + 1, y + 1)], GRASS[1])
        pen.point([(x, y - 1), (x + 2, y - 1)], GRASS[3])
    for _ in range(2 * (variant >= 6)):
        x, y = random.randrange(2, 14), random.randrange(2, 13)
        pen.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], rgb(0xF2EAD8 if variant == 6 else 0xE58BB0))
        pen.point((x, y), rgb(0xF5C94C))
    return tile


def patch(corners: int, colors: list[Color], rim: Color) -> Image.Image:
    """Covers the corners whose bits are set: top left, top right, bottom left, bottom right."""
    random, tile = Random(corners), lawn(0)
    for x, y in PIXELS:
        u, v = (x + 0.5) / SIDE, (y + 0.5) / SIDE
        weights = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v]
        depth = sum(weight for bit, weight in enumerate(weights) if corners >> bit & 1)
        depth += 0.04 * (math.sin(u * math.tau * 2) + math.sin(v * math.tau * 2))
        if depth > 0.34:
            speckled = random.choices(colors[1:], [3, 60, 2])[0]
            tile.putpixel((x, y), speckled if depth > 0.56 else colors[1] if depth > 0.44 else rim)
    return tile


def masonry(seed: int, stone: tuple[int, int], shades: list[Color]) -> Image.Image:
    random, tile = Random(seed), Image.new("RGBA", (SIDE, SIDE), shades[0])
    pen, (width, height) = ImageDraw.Draw(tile), stone
    for row in range(SIDE // height):
        for x in range(-(row % 2) * width // 2, SIDE, width):
            pen.rectangle((x, row * height, x + width - 2, (row + 1) * height - 2), shades[1])
            pen.line((x, row * height, x + random.randrange(width // 2, width - 1), row * height), shades[2])
    for _ in range(seed % 6):
        x, y = random.choice(PIXELS)
        pen.line((x, y, x + random.randrange(2), y + random.randrange(2)), shades[0])
    return tile


def wall_top(open_sides: int) -> Image.Image:
    """Has a rim on the sides whose bits are set: up, left, right, down."""
    tile = Image.new("RGBA", (SIDE, SIDE), INK)
    rims = [(0, 0, 15, 2), (0, 0, 2, 15), (13, 0, 15, 15), (0, 13, 15, 15)]
    for bit, rim in enumerate(rims):
        if open_sides >> bit & 1:
            ImageDraw.Draw(tile).rectangle(rim, STONE[3])
    return tile


def decals() -> dict[str, Image.Image]:
    """What lies flat on the ground, by the letter that stands for it in a plan."""
    tiles = {letter: blank(SIDE, SIDE) for letter in '=|%&,[]!"*'}
    pens = {letter: ImageDraw.Draw(tile) for letter, tile in tiles.items()}
    for x in (1, 9):
        pens["="].rectangle((x, 2, x + 3, 14), WOOD[2], WOOD[1])
    for y in (4, 11):
        pens["="].line((0, y, 15, y), STONE[4])
        pens["="].line((0, y + 1, 15, y + 1), STONE[0])
    tiles["|"] = tiles["="].transpose(Image.Transpose.TRANSPOSE)
    for x, y, size in [(2, 9, 3), (8, 3, 2), (10, 11, 2), (6, 13, 1)]:
        pens["%"].ellipse((x, y + 1, x + size + 1, y + size + 1), STONE[0])
        pens["%"].ellipse((x, y, x + size + 1, y + size), STONE[3])
    pens["&"].line((3, 12, 9, 10), PLASTER[1])
    pens["&"].point([(2, 11), (2, 13), (10, 9), (10, 11)], PLASTER[1])
    pens["&"].rounded_rectangle((8, 2, 13, 6), 2, PLASTER[1])
    pens["&"].point([(9, 4), (12, 4)], INK)
    random = Random(1)
    for _ in range(46):
        pens[","].point((round(random.gauss(8, 3)), round(random.gauss(8, 2.5))), random.choice(LEAF[1:4]))
    pens["["].rectangle((3, 0, 15, 15), ROOF[1])
    pens["["].line((4, 0, 4, 15), GOLD[1])
    pens["["].polygon([(15, 4), (15, 12), (11, 8)], ROOF[2])
    tiles["]"] = tiles["["].transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    for y in (0, 8):
        pens["!"].rectangle((0, y + 3, 15, y + 6), EARTH[0])
        for x in (1, 9):
            pens["!"].ellipse(
                (x, y + 1, x + 5, y + 5), rgb(0xE8863A) if y else LEAF[4], rgb(0xB5532E) if y else LEAF[2]
            )
    for letter, petals in (('"', rgb(0xF2EAD8)), ("*", rgb(0xE58BB0))):
        for x, y in [(3, 3), (10, 5), (5, 10), (12, 12)]:
            pens[letter].line((x, y, x, y + 3), LEAF[1])
            pens[letter].point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], petals)
            pens[letter].point((x, y), GOLD[2])
    return tiles


def write(assets: Path) -> None:
    outdoors = [lawn(variant) for variant in range(8)]
    outdoors += [patch(corners, EARTH, GRASS[1]) for corners in range(16)]
    outdoors += [patch(corners, [WATER[0], *WATER[:3]], EARTH[0]) for corners in range(16)]
    stonework = [masonry(seed, (16, 8), STONE[1:]) for seed in range(6)]
    stonework += [masonry(seed, (8, 4), [STONE[0], STONE[3], STONE[4]]) for seed in (1, 4)]
    tops = [wall_top(sides) for sides in range(16)]
    sheet(outdoors + stonework + tops + list(decals().values()), COLUMNS).save(assets / "tiles.png")
    (assets / "tiles.tsx").write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{COUNT}" columns="{COLUMNS}">
 <image source="tiles.png" width="{SIDE * COLUMNS}" height="{SIDE * COUNT // COLUMNS}"/>
</tileset>
""")
