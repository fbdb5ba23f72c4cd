"""The tiles of the ground and the walls, with their normal map."""

import math
from pathlib import Path
from random import Random

from paint import EARTH, GRASS, INK, STONE, WATER, Color, blank, rgb, sheet
from PIL import Image, ImageDraw, ImageFilter

SIDE, COLUMNS = 16, 8
# The first tile of each kind. A path and a pond have one for each set of the four corners that they cover.
LAWN, PATH, POND, FLOOR, WALL_FACE, WALL_TOP = 0, 8, 24, 40, 46, 48
COUNT = 64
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


def normals(tile: Image.Image) -> Image.Image:
    """What is lighter counts as higher."""
    heights = sheet([tile] * 9, 3).convert("L")
    slopes = [[0, 0, 0, 1, 0, -1, 0, 0, 0], [0, 1, 0, 0, 0, 0, 0, -1, 0]]
    red, green = (heights.filter(ImageFilter.Kernel((3, 3), slope, 1.6, 128)) for slope in slopes)
    return Image.merge("RGB", (red, green, Image.new("L", heights.size, 255))).crop((SIDE, SIDE, 2 * SIDE, 2 * SIDE))


def write(assets: Path) -> None:
    outdoors = [lawn(variant) for variant in range(8)]
    outdoors += [patch(corners, EARTH, GRASS[1]) for corners in range(16)]
    outdoors += [patch(corners, [WATER[0], *WATER[:3]], EARTH[0]) for corners in range(16)]
    stonework = [masonry(seed, (16, 8), STONE[1:]) for seed in range(6)]
    stonework += [masonry(seed, (8, 4), [STONE[0], STONE[3], STONE[4]]) for seed in (1, 4)]
    tops, flat = [wall_top(sides) for sides in range(16)], normals(blank(SIDE, SIDE))
    sheet(outdoors + stonework + tops, COLUMNS).save(assets / "tiles.png")
    relief = [flat] * len(outdoors) + [normals(tile) for tile in stonework] + [flat] * len(tops)
    sheet(relief, COLUMNS).save(assets / "tiles-normals.png")
    (assets / "tiles.tsx").write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{COUNT}" columns="{COLUMNS}">
 <properties>
  <property name="normal_map" type="file" value="tiles-normals.png"/>
 </properties>
 <image source="tiles.png" width="{SIDE * COLUMNS}" height="{SIDE * COUNT // COLUMNS}"/>
</tileset>
""")
