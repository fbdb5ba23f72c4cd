"""What stands on the ground and can be walked behind: a tileset of single pictures."""

from collections.abc import Callable
from pathlib import Path

from art_tools.pixels import Color, blank
from paint import FIRE, GOLD, INK, LEAF, PLASTER, ROOF, SHADOW, STONE, WATER, WOOD, blobs, outlined, ramp
from PIL import Image, ImageDraw

Box = tuple[int, int, int, int]


def tree(leaves: list[Color] = LEAF) -> Image.Image:
    picture = blank(36, 48)
    pen = ImageDraw.Draw(picture)
    pen.polygon([(15, 28), (20, 28), (20, 42), (22, 45), (13, 45), (15, 42)], WOOD[1])
    pen.line((16, 34, 16, 43), WOOD[2])
    crown = [(10, 26, 8), (25, 26, 8), (18, 28, 7), (11, 17, 8), (24, 17, 8), (17, 10, 8), (17, 20, 7)]
    blobs(picture, crown, leaves)
    return picture


def bush() -> Image.Image:
    picture = blank(18, 16)
    blobs(picture, [(5, 9, 4), (12, 9, 4), (8, 6, 4)], LEAF[1:])
    return picture


def house(roof: list[Color] = ROOF) -> Image.Image:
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
        pen.rectangle((1 + row, y, 66 - row, y + 4), roof[0])
        for x in range(2 + row, 62 - row, 5):
            pen.rectangle((x, y, min(x + 3 + (x > 56 - row) * 4, 65 - row), y + 3), roof[1 + (row + x // 15) % 5 // 2])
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


def maple() -> Image.Image:
    return tree(ramp(0x52222E, 0x8F3A2C, 0xC4622E, 0xE8963A, 0xF5C65C))


def cottage() -> Image.Image:
    return house(ramp(0x22304E, 0x35507A, 0x466C9A, 0x6690B4))


def fence() -> Image.Image:
    picture = blank(16, 16)
    pen = ImageDraw.Draw(picture)
    for y in (6, 10):
        pen.rectangle((0, y, 15, y + 1), WOOD[2])
    pen.rectangle((6, 3, 8, 14), WOOD[3])
    pen.line((8, 4, 8, 14), WOOD[1])
    return picture


def barrel() -> Image.Image:
    picture = blank(16, 20)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((2, 3, 13, 18), 3, WOOD[2])
    for x in (5, 9, 12):
        pen.line((x, 6, x, 17), WOOD[1])
    for y in (9, 15):
        pen.line((2, y, 13, y), STONE[3])
    pen.ellipse((2, 1, 13, 6), WOOD[1], WOOD[3])
    return picture


def anvil() -> Image.Image:
    picture = blank(18, 18)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((3, 10, 13, 16), 2, WOOD[2], WOOD[1])
    pen.polygon([(1, 3), (16, 3), (12, 6), (10, 7), (12, 11), (4, 11), (6, 7), (2, 6)], STONE[2])
    pen.rectangle((1, 2, 14, 3), STONE[4])
    return picture


def stall() -> Image.Image:
    picture = blank(34, 36)
    pen = ImageDraw.Draw(picture)
    for x in (2, 30):
        pen.rectangle((x, 8, x + 1, 33), WOOD[1])
    pen.rectangle((2, 24, 31, 33), WOOD[2], WOOD[1])
    pen.rectangle((1, 22, 32, 25), WOOD[3])
    for x, color in zip(range(6, 28, 5), ramp(0xE8434F, 0x6FD6E8, 0xE8434F, 0x80B857, 0xE8434F)):
        pen.ellipse((x - 1, 19, x + 2, 23), color)
        pen.line((x, 17, x, 19), PLASTER[1])
    for stripe, x in enumerate(range(1, 32, 4)):
        pen.rounded_rectangle((x, 1, x + 3, 11), 1, PLASTER[1] if stripe % 2 else LEAF[3])
    return picture


def cart() -> Image.Image:
    picture = blank(22, 22)
    blobs(picture, [(7, 6, 3), (14, 6, 3), (11, 5, 3)], STONE[:4])
    pen = ImageDraw.Draw(picture)
    pen.polygon([(1, 7), (20, 7), (18, 17), (3, 17)], WOOD[2], STONE[3])
    pen.line((3, 12, 18, 12), WOOD[1])
    for x in (4, 13):
        pen.ellipse((x, 15, x + 4, 20), STONE[1], STONE[4])
    return picture


def throne() -> Image.Image:
    picture = blank(48, 44)
    blobs(picture, [(10, 35, 7), (37, 35, 7), (24, 36, 6), (5, 38, 4), (42, 38, 4)], GOLD)
    pen = ImageDraw.Draw(picture)
    pen.polygon([(13, 34), (13, 3), (18, 8), (23, 1), (24, 1), (29, 8), (34, 3), (34, 34)], WOOD[1], GOLD[2])
    pen.rectangle((17, 11, 30, 28), ROOF[1])
    pen.rectangle((13, 28, 34, 34), ROOF[2], GOLD[1])
    pen.rectangle((13, 35, 34, 41), WOOD[1], WOOD[0])
    return picture


# By the letter that stands for each in a plan, with the part that blocks the way: x, y, width and height.
KINDS: dict[str, tuple[Callable[[], Image.Image], Box]] = {
    "T": (tree, (11, 38, 14, 8)),
    "Y": (maple, (11, 38, 14, 8)),
    "b": (bush, (1, 6, 15, 8)),
    "H": (house, (4, 36, 60, 30)),
    "I": (cottage, (4, 36, 60, 30)),
    "W": (well, (2, 18, 20, 12)),
    "M": (mine, (2, 8, 76, 42)),
    "P": (pillar, (2, 22, 12, 9)),
    "-": (fence, (0, 8, 16, 7)),
    "B": (barrel, (2, 9, 12, 10)),
    "A": (anvil, (2, 8, 13, 9)),
    "S": (stall, (1, 22, 31, 12)),
    "m": (cart, (1, 10, 18, 11)),
    "Q": (throne, (2, 28, 44, 14)),
}


def write(assets: Path) -> None:
    (assets / "scenery").mkdir(exist_ok=True)
    text = '<?xml version="1.0" encoding="UTF-8"?>\n'
    text += (
        f'<tileset version="1.8" name="scenery" tilewidth="80" tileheight="68" tilecount="{len(KINDS)}" columns="0">\n'
    )
    for index, (draw, (x, y, width, height)) in enumerate(KINDS.values()):
        body, name = outlined(draw()), f"scenery/{draw.__name__}.png"
        picture = blank(*body.size)
        left, right = max(x - 5, 0), min(x + width + 4, body.width - 1)
        ImageDraw.Draw(picture).ellipse((left, body.height - 7, right, body.height - 1), SHADOW)
        Image.alpha_composite(picture, body).save(assets / name)
        text += f""" <tile id="{index}">
  <image source="{name}" width="{body.width}" height="{body.height}"/>
  <objectgroup><object id="1" x="{x}" y="{y}" width="{width}" height="{height}"/></objectgroup>
 </tile>
"""
    (assets / "scenery.tsx").write_text(text + "</tileset>\n")
