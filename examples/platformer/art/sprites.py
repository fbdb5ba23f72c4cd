"""The coin, the enemies, the flags and the menus' panel."""

from pathlib import Path

from art_tools.pixels import colors, framed, from_grids, from_letters, rgb, sheet
from PIL import Image, ImageDraw

COIN = """
.....gggggg..... ......gggg...... .......gg.......
....ggWWGGgg.... .....gWWGGg..... .......WG.......
...ggWWWGGGgg... ....gWWWGGGg.... ......gWGg......
...gWWWGGGGGg... ....gWWGGGGg.... ......gWGg......
...gWWGGGGGGg... ....gWWGGGGg.... ......gGGg......
...gGGGGGGGGg... ....gGGGGGGg.... ......gGGg......
...gGGGGGGGGg... ....gGGGGGGg.... ......gGGg......
...ggGGGGGGgg... ....gGGGGGGg.... ......gGGg......
....ggGGGGgg.... .....gGGGGg..... .......GG.......
.....gggggg..... ......gggg...... .......gg.......
"""
# Two frames of the slime, then two of the bat.
ENEMIES = """
................ ................ K..............K ................
................ ................ KK...K....K...KK .....K....K.....
................ ................ KpK..KKKKKK..KpK .....KKKKKK.....
.....KKKKKK..... ................ KppKKPPPPPPKKppK ...KKPPPPPPKK...
...KKPLLLPPKK... ................ .KppKPRPPRPKppK. .KKpKPRPPRPKpKK.
..KPPLLPPPPPpK.. ....KKKKKKKK.... ..KpKPPPPPPKpK.. KpppKPPPPPPKpppK
..KPWWPPWWPPpK.. ..KKPPLLLPPPKK.. ...KKPWPPWPKK... KpKKKPWPPWPKKKpK
.KPPKWPPKWPPPpK. .KPPWWPPWWPPPpK. .....KKKKKK..... KK...KKKKKK...KK
.KPPKWPPKWPPPpK. KPPPKWPPKWPPPPpK ................ ................
.KPPPPPPPPPpppK. KPPPKWPPKWPPPppK ................ ................
.KpPPKKKPPppppK. KpPPPKKKPPPppppK ................ ................
..KKKKKKKKKKKK.. .KKKKKKKKKKKKKK. ................ ................
"""
CLOTHS = """
C............ CC........... CCC..........
CCCCCC....... CCC.......... CCCC.........
CCCCCCCC..... CCCCCCCCC.... CCCCCC.......
CCCCCCCCC.... CCCCCCCCCCC.. CCCCCCC...CCC
CCCCCCCCCC... CCCCCCCCCCCC. CCCCCCCCCCCCC
CCCCCCCCCCCCC CCCCCCCCCCCCC CCCCCCCCCCCC.
CCCCCCCCCCCCC CCCCCCCCCCCCC CCCCCCCCCCC..
CCCCCCCCCCCC. CCCCCCCC..... CCCCCCCCCC...
CCCCC........ CCCCCCC...... CCCCCCCCC....
CCCC......... CCCCC........ CCCC.........
CC........... CCC.......... C............
"""
# A checkpoint, one that has been reached, and the goal.
CLOTH_COLORS = [0x9AA0B0, 0x58D878, 0xE8485C]
PANEL = """
..KKKKKKKK..
.BBBBBBBBBB.
KBPPPPPPPPBK
KBPPPPPPPPBK
KBPPPPPPPPBK
KBPPPPPPPPBK
KBPPPPPPPPBK
KBPPPPPPPPBK
KBPPPPPPPPBK
KBPPPPPPPPBK
.BBBBBBBBBB.
..KKKKKKKK..
"""


def coin() -> Image.Image:
    face, turned, edge = from_grids(COIN, colors(G=0xFFCF3F, g=0xB8761C, W=0xFFF3A8))
    return sheet([framed(picture, (16, 16), (0, 3)) for picture in (face, turned, edge, turned)], 4)


def enemies() -> Image.Image:
    palette = colors(K=0x2B1D2E, P=0xB765E0, p=0x7A3AA8, L=0xE2B4FF, R=0xE8485C, W=0xFFF4E0)
    return sheet([framed(picture, (16, 16), (0, 4)) for picture in from_grids(ENEMIES, palette)], 4)


def flag(cloth: Image.Image) -> Image.Image:
    picture = framed(cloth, (16, 32), (3, 4))
    pole = ImageDraw.Draw(picture)
    pole.line((1, 3, 1, 31), rgb(0xE8E0D0))
    pole.line((2, 3, 2, 31), rgb(0x8A8090))
    pole.rectangle((0, 0, 3, 2), rgb(0xFFCF3F))
    return picture


def flags() -> Image.Image:
    return sheet([flag(cloth) for code in CLOTH_COLORS for cloth in from_grids(CLOTHS, colors(C=code))], 9)


def panel() -> Image.Image:
    return from_letters(PANEL.split(), colors(K=0x2B1D2E, B=0xE0B070) | {"P": rgb(0x3A2A44, 240)})


def write(assets: Path) -> None:
    coin().save(assets / "coin.png")
    enemies().save(assets / "enemies.png")
    flags().save(assets / "flags.png")
    panel().save(assets / "panel.png")
