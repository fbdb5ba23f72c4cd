"""Small pictures for the bag and the HUD, in the order of the game's `Icon`, and the frames of the UI."""

from pathlib import Path

from art_tools.pixels import colors, framed, from_letters, sheet, from_grids
from paint import outlined
from PIL import Image

ICONS = """
.........WW. .........YY. ....gggg.... ............ .....RR..... ....bbbb.... ............ .....OO.....
........WWS. ........YYO. ...g....g... ...bBBBb.... ....R..R.... .....SS..... .GGGG....... ....OYYO....
.......WWS.. .......YYO.. ....gGGg.... ..W.BBBb.... .....GG..... .....SS..... GG..GG...... ...OYYYYO...
......WWS... ......YYO.R. ...gGGGGg... .WWWBBBb.... ....GYGG.... ....SWSS.... G....GGGGGGG ...OYWWYO...
.....WWS.... ...R.YYO.... ...g.YY.g... ..WWBBBb.... ...GYGGGg... ...SWRRRS... G....ggggggg ..ROYWWYOR..
..G.WWS..... ..G.YYO..... ...gYWWYg... ....BBBb.... ...GYGGGg... ..SWRRRRRS.. gG..Gg..g.g. ..ROYWWYOR..
..GGWS...... ..GGYO...... ...gYWWYg... ....BBBBb... ...GGGGGg... ..SRRRRRrS.. .gggg...g.g. ..ROOYYOOR..
...GG....... ...GG.R..... ...gOYYOg... ....BBBBBBb. ..GGGGGGgg.. ..SRRRRrrS.. ............ ...ROOOOR...
..bbGG...... ..rrGG...... ...gGGGGg... ....BBBBBBb. ..gggggggg.. ...SrrrrS... ............ ....RRRR....
.Gb......... .Gr......... ...gggggg... ....bb.bbbb. .....GG..... ....SSSS.... ............ .....RR.....
"""
SMALL_ICONS = """
..GGG.. .RR.RR. .dd.dd.
.GYYGg. RWRRRRR ddddddd
.GYGGg. RRRRRRr ddddddd
.GGGGg. .RRRRr. .ddddd.
.GGGgg. ..RRr.. ..ddd..
..ggg.. ...r... ...d...
"""
PANEL = """
.kkkkkkkkk.
kGGBBBBBGGk
kGgbbbbbgGk
kBbkkkkkbBk
kBbknnnkbBk
kBbknnnkbBk
kBbknnnkbBk
kBbkkkkkbBk
kGgbbbbbgGk
kGGbbbbbGGk
.kkkkkkkkk.
"""
BUTTONS = {
    "button": ".kkkkk. kBBBBBk kbbbbbk kbbbbbk kbbbbbk kmmmmmk .kkkkk.",
    "focus": ".GGGGG. GkkkkkG GkrrrkG GkrrrkG GkrrrkG GkkkkkG .GGGGG.",
}
PALETTE = colors(W=0xF4F6FA, S=0x9AB2CC, G=0xF0C24F, g=0xB08A3E, B=0xA06E40, b=0x64402A, Y=0xFFE88A, O=0xF08A2C)
PALETTE |= colors(R=0xE8434F, r=0x8F2A3C, d=0x454560, k=0x1A1424, n=0x2C2238, m=0x3F2820)


def write(assets: Path) -> None:
    icons = from_grids(ICONS, PALETTE) + from_grids(SMALL_ICONS, PALETTE)
    frames = [outlined(framed(icon, (16, 16), (8 - icon.width // 2, 8 - icon.height // 2))) for icon in icons]
    sheet(frames, len(frames)).save(assets / "icons.png")
    frames[7].resize((64, 64), Image.Resampling.NEAREST).save(assets / "icon.png")
    (assets / "ui").mkdir(exist_ok=True)
    for name, rows in (BUTTONS | {"panel": PANEL}).items():
        from_letters(rows.split(), PALETTE).save(assets / "ui" / f"{name}.png")
