"""The things that stand about and can change: one sheet, in the order of the game's `Prop`."""

from pathlib import Path

from art_tools.pixels import blank, rgb, sheet
from paint import CRYSTAL, EARTH, FIRE, GOLD, INK, ROOF, STONE, WOOD, blobs, outlined
from PIL import Image, ImageDraw

Pen = ImageDraw.ImageDraw


def crate(pen: Pen) -> None:
    pen.rectangle((9, 12, 22, 19), WOOD[3], WOOD[2])
    pen.rectangle((9, 20, 22, 30), WOOD[1], WOOD[2])
    pen.line([(9, 20), (22, 30), (22, 20), (9, 30)], WOOD[2])
    pen.line((10, 16, 21, 16), WOOD[2])


def brazier(pen: Pen) -> None:
    pen.rectangle((15, 19, 16, 28), STONE[2])
    pen.rectangle((13, 28, 18, 29), STONE[3])
    pen.polygon([(11, 16), (20, 16), (18, 20), (13, 20)], STONE[3])
    pen.line((11, 16, 20, 16), GOLD[1])
    pen.line((13, 15, 18, 15), WOOD[0])


def torch(pen: Pen) -> None:
    pen.rectangle((15, 21, 16, 28), WOOD[3])
    pen.rectangle((14, 23, 17, 24), STONE[1])


def hearth(pen: Pen) -> None:
    pen.rounded_rectangle((1, 17, 30, 30), 6, STONE[2])
    for x in range(5, 28, 5):
        pen.line((x, 24, x, 29), STONE[1])
    pen.ellipse((1, 12, 30, 25), STONE[0], STONE[4], 3)
    pen.line((10, 20, 21, 15), WOOD[2], 2)
    pen.line((10, 15, 21, 20), WOOD[1], 2)


def gate(pen: Pen) -> None:
    for x in range(9, 24, 4):
        pen.rectangle((x, 9, x + 1, 30), STONE[4])
    for y in (13, 24):
        pen.rectangle((8, y, 23, y + 1), STONE[3])


def door(pen: Pen) -> None:
    pen.rectangle((8, 10, 23, 30), WOOD[2], WOOD[1])
    for x in (12, 19):
        pen.line((x, 11, x, 29), WOOD[1])
    for y in (13, 26):
        pen.line((8, y, 23, y), GOLD[1])
    pen.rectangle((13, 17, 18, 23), GOLD[2])
    pen.rectangle((15, 19, 16, 21), INK)


def plate(pen: Pen) -> None:
    pen.rectangle((9, 18, 22, 30), GOLD[1], GOLD[0])
    pen.ellipse((12, 21, 19, 27), None, GOLD[3])


def chest(pen: Pen) -> None:
    pen.rounded_rectangle((9, 17, 22, 29), 2, ROOF[2], GOLD[2])
    pen.rectangle((10, 23, 21, 28), ROOF[1])
    pen.line((9, 22, 22, 22), GOLD[2])
    pen.rectangle((15, 21, 16, 25), GOLD[3])


def open_chest(pen: Pen) -> None:
    pen.rounded_rectangle((9, 13, 22, 20), 2, ROOF[0], GOLD[1])
    pen.rectangle((9, 19, 22, 23), INK, GOLD[1])
    pen.rectangle((9, 23, 22, 29), ROOF[1], GOLD[1])


def pot(pen: Pen) -> None:
    pen.ellipse((11, 20, 20, 29), ROOF[3])
    pen.arc((11, 20, 20, 29), -30, 140, ROOF[2], 2)
    pen.line((12, 24, 19, 24), EARTH[3])
    pen.ellipse((12, 17, 19, 20), ROOF[0], EARTH[3])


def sign(pen: Pen) -> None:
    pen.rectangle((15, 24, 16, 29), WOOD[1])
    pen.rectangle((9, 15, 22, 24), WOOD[3], WOOD[2])
    pen.line((11, 18, 20, 18), WOOD[0])
    pen.line((11, 21, 17, 21), WOOD[0])


def lever(pen: Pen) -> None:
    pen.line((15, 26, 19, 18), WOOD[3], 2)
    pen.ellipse((18, 15, 21, 18), FIRE[0])
    pen.rounded_rectangle((11, 25, 20, 29), 2, STONE[3], STONE[2])


def stairs(pen: Pen) -> None:
    pen.rectangle((7, 12, 24, 31), INK)
    for shade, y in enumerate((23, 26, 29)):
        pen.rectangle((8, y, 23, y + 1), STONE[1 + shade])
    for beam in [(5, 11, 7, 31), (24, 11, 26, 31), (3, 9, 28, 12)]:
        pen.rectangle(beam, WOOD[3], WOOD[2])


def holes(pen: Pen) -> None:
    pen.rectangle((9, 17, 22, 30), STONE[1])
    for x, y in [(12, 21), (18, 21), (12, 27), (18, 27)]:
        pen.rectangle((x - 1, y, x + 2, y + 1), INK)


def spikes(pen: Pen) -> None:
    for x, y in [(12, 21), (18, 21), (12, 27), (18, 27)]:
        pen.polygon([(x - 1, y), (x, y - 5), (x + 2, y)], rgb(0xE4ECF5))


def crystal(pen: Pen) -> None:
    for x, top, lean in [(11, 19, -2), (20, 17, 2), (15, 10, 0)]:
        pen.polygon([(x - 2, 29), (x - 2 + lean, top + 3), (x + lean, top), (x + lean, top + 6), (x, 29)], CRYSTAL[2])
        pen.polygon([(x + 1, 29), (x + lean, top), (x + 2 + lean, top + 3), (x + 2, 29)], CRYSTAL[1])
        pen.line((x + lean, top, x - 1 + lean, top + 4), CRYSTAL[3])


def nest() -> Image.Image:
    picture = blank(32, 32)
    blobs(picture, [(15, 18, 7), (9, 24, 5), (22, 24, 5), (15, 24, 6)], [WOOD[0], *EARTH[:3]])
    pen = ImageDraw.Draw(picture)
    for straw in [(5, 21, 10, 18), (20, 13, 25, 15), (22, 22, 28, 20), (11, 11, 14, 14)]:
        pen.line(straw, GOLD[2])
    pen.ellipse((11, 21, 20, 30), INK)
    pen.point([(14, 25), (17, 25)], rgb(0xFF3B30))
    return picture


def write(assets: Path) -> None:
    painters = [crate, brazier, torch, hearth, gate, door, plate, chest, open_chest, pot, sign, lever, stairs, holes]
    frames = []
    for paint in [*painters, spikes, crystal]:
        frames.append(blank(32, 32))
        paint(ImageDraw.Draw(frames[-1]))
    sheet([outlined(frame) for frame in [*frames, nest()]], 6).save(assets / "props.png")
