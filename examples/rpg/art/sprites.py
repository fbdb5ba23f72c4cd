"""The people, the rats and the things that they handle."""

from pathlib import Path

from paint import FIRE, STONE, WOOD, Color, blank, from_letters, outlined, rgb, sheet
from PIL import Image, ImageDraw

# Seen from the front, the back and the right. H is hair, S skin, C cloth; small letters are their shadows.
FIGURES = """
...HHHHHH... ...HHHHHH... ...HHHHHH...
..HHHHHHHH.. ..HHHHHHHH.. ..HHHHHHHH..
.HHHHHHHHHH. .HHHHHHHHHH. .HHHHHHHHHH.
.HHhSSHhSHH. .HHHHHHHHHH. .HHHHHhSSHH.
.HhSSSSSShH. .hHHHHHHHHh. .hHHHhSSSS..
.hSSESSESSh. .hHHHHHHHHh. .hHHhSSSES..
.hSSESSESSh. .hhHHHHHHhh. .hhHhSSSES..
..sBBBBBBs.. ..hhhHHhhh.. ..hhhsBBBB..
..RRBBBBRR.. ..RRRhhRRR.. ..RRRRRBB...
.CCRRRRRRCC. .CCCRRRRCCC. .RRcCCRRR...
.CcCCCCRCcC. .CcCCCCCCcC. ...cCCCCC...
.ScCCCCCCcS. .ScCCCCCCcS. ...ccSSCC...
..LLLGGLLL.. ..LLLLLLLL.. ...LLLLLG...
..cCCCCCCc.. ..cCCCCCCc.. ...cCCCCC...
"""
RAT = """
.......pp...
...FFFFFp...
..FFFFFFFF..
p.FFFFFFEFF.
p.fFFFFFFFFp
.pffffffff..
"""
HEART = """
.RR.RR.
RWRRRRR
RRRRRRr
.RRRRr.
..RRr..
...r...
"""


def colors(**codes: int) -> dict[str, Color]:
    return {letter: rgb(code) for letter, code in codes.items()}


def framed(picture: Image.Image, size: tuple[int, int], at: tuple[int, int]) -> Image.Image:
    frame = blank(*size)
    frame.paste(picture, at)
    return frame


def person(palette: dict[str, Color]) -> Image.Image:
    """A row of four steps for each view."""
    palette |= colors(S=0xF2C29B, s=0xCF9273, E=0x2A2038, L=0x54362A, G=0xF0C24F)
    frames = []
    for view, rows in enumerate(zip(*(line.split() for line in FIGURES.strip().splitlines()))):
        for stride in (0, 1, 0, -1):
            frame = framed(from_letters(list(rows), palette), (16, 20), (2, 2 - abs(stride)))
            for side, x in ((1, 5), (-1, 9)):
                x, lift = (7 + side * (1 + stride), 0) if view == 2 else (x, int(stride == side))
                ImageDraw.Draw(frame).rectangle((x, 16 - abs(stride), x + 1, 18 - 2 * lift), palette["L"])
            frames.append(outlined(frame))
    return sheet(frames, 4)


def rat() -> Image.Image:
    body, frames = from_letters(RAT.split(), colors(F=0x9C8A86, f=0x6E5F68, p=0xE39A9A, E=0xFF3B30)), []
    for step in (0, 1):
        frames.append(framed(body, (16, 12), (2, 3 - step)))
        ImageDraw.Draw(frames[-1]).point([(5 - step, 9 - step), (10 + step, 9 - step)], rgb(0xE39A9A))
    return sheet([outlined(frame) for frame in frames], 2)


def things() -> Image.Image:
    """In the order of `Thing`."""
    frames = [blank(16, 24) for _ in range(8)]
    sword, crate, brazier, gate, plate, ember = (ImageDraw.Draw(frame) for frame in frames[:6])
    sword.polygon([(5, 11), (13, 11), (14, 12), (5, 12)], rgb(0xE4ECF5))
    sword.line((1, 12, 3, 12), WOOD[2])
    sword.line((4, 9, 4, 14), FIRE[2])
    crate.rectangle((1, 4, 14, 11), WOOD[3], WOOD[2])
    crate.rectangle((1, 12, 14, 22), WOOD[1], WOOD[2])
    crate.line([(1, 12), (14, 22), (14, 12), (1, 22)], WOOD[2])
    crate.line((2, 8, 13, 8), WOOD[2])
    brazier.rectangle((7, 11, 8, 22), STONE[2])
    brazier.line((5, 22, 10, 22), STONE[3])
    brazier.polygon([(3, 8), (12, 8), (10, 12), (5, 12)], STONE[3])
    brazier.line((4, 8, 11, 8), FIRE[1])
    for x in range(1, 16, 4):
        gate.rectangle((x, 1, x + 1, 22), STONE[4])
    for y in (5, 16):
        gate.rectangle((0, y, 15, y + 1), STONE[3])
    plate.rectangle((1, 10, 14, 22), rgb(0xB08A3E), rgb(0x7A5A2E))
    plate.ellipse((4, 13, 11, 19), None, FIRE[2])
    ember.rectangle((3, 16, 12, 22), STONE[3], STONE[2])
    ember.polygon([(8, 2), (12, 9), (8, 14), (7, 14), (3, 9), (7, 2)], FIRE[1], FIRE[0])
    ember.polygon([(7, 5), (9, 9), (7, 12), (5, 9)], FIRE[3])
    frames[6].paste(from_letters(HEART.split(), colors(R=0xE8434F, r=0xA82A45, W=0xFFD9D9)), (4, 9))
    frames[7].paste(from_letters(HEART.split(), dict.fromkeys("RrW", STONE[1])), (4, 9))
    return sheet([outlined(frame) for frame in frames], 8)


def write(assets: Path) -> None:
    person(colors(H=0xB5532E, h=0x7E3526, C=0x3F7FBF, c=0x2C5590, R=0xF0C24F, B=0xF2C29B)).save(assets / "hero.png")
    person(colors(H=0xE6E4EC, h=0xA9A7BC, C=0x7B4E9E, c=0x553572, R=0x553572, B=0xE6E4EC)).save(assets / "elder.png")
    rat().save(assets / "rat.png")
    things().save(assets / "things.png")
