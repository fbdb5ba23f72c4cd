"""The hero and the villagers: one figure, in other colours and under other hats."""

from pathlib import Path

from art_tools.pixels import Color, colors, framed, sheet, from_grids
from paint import outlined
from PIL import Image, ImageDraw

# Seen from the front, the back and the right. H is hair, S skin, B beard, C cloth; small letters are their shadows.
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
STRAW_HAT = """
....YYYYYY.... ....YYYYYY.... ....YYYYYY....
...YYYYYYYY... ...YYYYYYYY... ...YYYYYYYY...
...RRRRRRRR... ...RRRRRRRR... ...RRRRRRRR...
YYYYYYYYYYYYYY YYYYYYYYYYYYYY YYYYYYYYYYYYYY
.yy........yy. .yyyyyyyyyyyy. .yyyyy.....yy.
"""
HELMET = """
....YYWWYY.... ....YYYYYY.... ....YYYYYYW...
...YYYWWYYY... ...YYYYYYYY... ...YYYYYYYWW..
..YYYYYYYYYY.. ..YYYYYYYYYY.. ..YYYYYYYYYY..
.yyyyyyyyyyyy. .yyyyyyyyyyyy. ..yyyyyyyyyyy.
"""
SHARED = colors(
    S=0xF2C29B, s=0xCF9273, B=0xF2C29B, E=0x2A2038, L=0x54362A, G=0xF0C24F, Y=0xE8C66A, y=0xB08A3E, W=0xFFFFFF
)
BROWN_SKIN = colors(S=0xB97A52, s=0x8F5638, B=0xB97A52)
PEOPLE: dict[str, tuple[dict[str, Color], str | None]] = {
    "hero": (colors(H=0xB5532E, h=0x7E3526, C=0x3F7FBF, c=0x2C5590, R=0xF0C24F), None),
    "elder": (colors(H=0xE6E4EC, h=0xA9A7BC, C=0x7B4E9E, c=0x553572, R=0x553572, B=0xE6E4EC), None),
    "smith": (BROWN_SKIN | colors(H=0x3A3040, h=0x26202E, B=0x3A3040, C=0x8A5B35, c=0x64402A, R=0xA84A3E), None),
    "child": (colors(H=0xF0D070, h=0xC49A44, C=0xE0607A, c=0xA83E5C, R=0xFFF0E0), None),
    "herbalist": (BROWN_SKIN | colors(H=0x2F8060, h=0x1F5846, C=0x4C9449, c=0x2F7040, R=0xF2EAD8), None),
    "miner": (colors(H=0x8A5B35, h=0x64402A, B=0x8A5B35, C=0x6E7390, c=0x4A4D66, R=0xC7402B), HELMET),
    "farmer": (colors(H=0x64402A, h=0x3F2820, C=0xD8C6A4, c=0xA8927A, R=0x4C9449), STRAW_HAT),
    "baker": (colors(H=0x54362A, h=0x3A241E, C=0xF2EAD8, c=0xBFB2A0, R=0xC96D4E), None),
    "fisher": (BROWN_SKIN | colors(H=0x26202E, h=0x1A1424, C=0x3A9AA0, c=0x276C78, R=0x3F7DB8), STRAW_HAT),
}


def person(palette: dict[str, Color], hat: str | None, is_short: bool) -> Image.Image:
    """A row of four steps for each view."""
    rows, frames = FIGURES.strip().splitlines(), []
    rows = rows[:9] + rows[11:12] + rows[13:] if is_short else rows
    for view, body in enumerate(from_grids("\n".join(rows), palette)):
        for stride in (0, 1, 0, -1):
            top = 16 - len(rows) - abs(stride)
            frame = framed(body, (16, 20), (2, top))
            if hat:
                frame.alpha_composite(from_grids(hat, palette)[view], (1, top))
            for side, x in ((1, 5), (-1, 9)):
                x, lift = (7 + side * (1 + stride), 0) if view == 2 else (x, int(stride == side))
                ImageDraw.Draw(frame).rectangle((x, 16 - abs(stride), x + 1, 18 - 2 * lift), palette["L"])
            frames.append(outlined(frame))
    return sheet(frames, 4)


def write(assets: Path) -> None:
    (assets / "people").mkdir(exist_ok=True)
    for name, (palette, hat) in PEOPLE.items():
        person(SHARED | palette, hat, name == "child").save(assets / "people" / f"{name}.png")
