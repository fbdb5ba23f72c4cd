"""The rats, the bats, their king and the cat. All look to the right."""

from pathlib import Path

from art_tools.pixels import blank, colors, framed, rgb, sheet, from_grids
from paint import GOLD, ROOF, blobs, outlined, ramp
from PIL import Image, ImageDraw

RAT = """
.......pp... .......pp...
...FFFFFp... ...FFFFFp...
..FFFFFFFF.. p.FFFFFFFF..
p.FFFFFFEFF. p.FFFFFFEFF.
p.fFFFFFFFFp .pfFFFFFFFFp
.pffffffff.. ..ffffffff..
...p....p... ..p......p..
"""
SLINGER = """
....CCCp.... ....CCCp....
...CCCCCF... ...CCCCCF...
...CCCFEFFp. ...CCCFEFFp.
...cCCFFFF.. ...cCCFFFF..
p..cCCCCp... ...cCCCCp...
p.ccCCCC.... p.ccCCCC....
.pcccccc.... .pcccccc....
...p...p.... ....p.p.....
"""
BAT = """
W............W ..............
WW...V..V...WW .....V..V.....
WwW..VVVV..WwW .....VVVV.....
.WwWWEVVEWWwW. ..WWWEVVEWWW..
.W.wwVVVVww.W. .WwwwVVVVwwwW.
......VV...... WwW.w.VV.w.WwW
.............. W............W
"""
CAT = """
.O.....O..O. O......O..O.
O......OOOO. O......OOOO.
O......OEOE. .O.....OEOE.
.OoOoOoOWWO. .OoOoOoOWWO.
.OOOOOOORR.. .OOOOOOORR..
.OOOOOOWW... .OOOOOOWW...
.W.o..o.W... ..Wo..oW....
"""
PINK = rgb(0xE39A9A)
PALETTE = colors(C=0x4C9449, c=0x2F5D3A)
PALETTE |= colors(F=0xA8968E, f=0x6E5F68, p=0xE39A9A, E=0xFF3B30, V=0x7B5E9E, W=0x9A78C0, w=0x553572)
CAT_PALETTE = colors(O=0xF0A04A, o=0xC4702E, E=0x2A2038, W=0xFFF6E0, R=0xE8434F)


def king(stride: int, crouch: int, is_dazed: bool) -> Image.Image:
    picture, fur, y = blank(56, 44), ramp(0x3E3444, 0x5E5060, 0x857478, 0xA8968E), 2 + crouch
    pen = ImageDraw.Draw(picture)
    pen.line([(12, 35), (6, 35), (2, 30 + stride), (3, 23), (6, 20 - stride)], PINK, 2)
    for x in (15 + stride, 31 - stride):
        pen.rectangle((x, 37, x + 5, 41), PINK)
    blobs(picture, [(22, 25 + y // 2, 12), (31, 27 + y // 2, 9)], fur)
    cape = [(33, 15 + y), (22, 11 + y), (13, 15 + y), (8, 33), (14, 31), (18, 34), (23, 30), (27, 31), (30, 22 + y)]
    pen.polygon(cape, ROOF[2], ROOF[0])
    for fold in (15, 21):
        pen.line((fold + 4, 17 + y, fold, 30), ROOF[1])
    pen.line((32, 14 + y, 30, 27 + y // 2), rgb(0xF2EAD8), 4)
    pen.ellipse((30, 6 + y, 37, 14 + y), PINK, fur[2])
    blobs(picture, [(40, 19 + y, 8)], fur)
    pen.polygon([(44, 14 + y), (53, 21 + y), (52, 24 + y), (42, 26 + y)], fur[2])
    pen.rectangle((52, 20 + y, 54, 22 + y), PINK)
    pen.rectangle((48, 25 + y, 49, 28 + y), rgb(0xFFF6E0))
    if is_dazed:
        pen.line([(42, 16 + y), (45, 19 + y)], fur[0])
        pen.line([(45, 16 + y), (42, 19 + y)], fur[0])
    else:
        pen.polygon([(42, 16 + y), (46, 18 + y), (43, 19 + y)], PALETTE["E"])
    crown = [(36, 12), (35, 3), (38, 7), (41, 1), (43, 7), (46, 3), (45, 12)]
    pen.polygon([(x, top + y) for x, top in crown], GOLD[2], GOLD[1])
    pen.rectangle((40, 8 + y, 41, 9 + y), PALETTE["E"])
    return outlined(picture)


def write(assets: Path) -> None:
    (assets / "creatures").mkdir(exist_ok=True)
    for name, drawings in {"rat": RAT, "slinger": SLINGER, "bat": BAT, "cat": CAT}.items():
        steps = from_grids(drawings, CAT_PALETTE if name == "cat" else PALETTE)
        frames = [outlined(framed(step, (16, 12), (8 - step.width // 2, 3 - hop))) for hop, step in enumerate(steps)]
        sheet(frames, 2).save(assets / "creatures" / f"{name}.png")
    poses = [king(-2, 0, False), king(2, -1, False), king(0, 5, False), king(0, 7, True)]
    sheet(poses, 4).save(assets / "creatures" / "king.png")
