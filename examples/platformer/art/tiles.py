"""The tiles of both levels."""

from pathlib import Path

from art_tools.pixels import colors, framed, from_grids, sheet
from PIL import Image

SIZE = 16

# With grass on top, and without.
EARTH = """
LLLLLLLLLLLLLLLL eeeeeeeeeeeeeeee
GGGGGGGGGGGGGGGG eeeeeeeeeeeeeeee
GGGGGGGGGGGGGGGG eeDDeeeeeeeeeeee
gGggGGggGggGGggG eeeeeeeeeeeeeeee
egeeggeegeeggeeg eeeeeeeeeeeeeeee
eeeDDeeeeeeeDDee eeeDDeeeeeeeDDee
eeeeDDeeeeeeeeee eeeeDDeeeeeeeeee
eeeeeeeeeeeeeeee eeeeeeeeeeeeeeee
eeeeeeeeeeeeeDDe eeeeeeeeeeeeeDDe
eeeDDeeeeeeeeeDD eeeDDeeeeeeeeeDD
eeeeeeeeeeeeePPe eeeeeeeeeeeeePPe
eeeDDDeeeeeeeeee eeeDDDeeeeeeeeee
PPeeeeeeeeeDDeee PPeeeeeeeeeDDeee
eeeeeeeeeeeeeeee eeeeeeeeeeeeeeee
eeeeeeeeeeeeeeee eeeeeeeeeeeeeeee
eeeeeeeeeeeeeeee eeeeeeeeeeeeeeee
"""
# With a lit top, and without.
ROCK = """
LLLLLLLLLLLLLLLL rrrrrrrrrrrrrrrr
TTTTTTTTTTTTTTTT rDDrrrrrrrrrrrrr
TTTTTTTTTTTTTTTT rrrrrrrrrrrrrrrr
tTttTTttTttTTttT rrrrrrrrrrrrrrrr
rtrrttrrtrrttrrt rrrrrrrrrrrrrrrr
rrrrrrrDDrrrrrrr rrrrrrrDDrrrrrrr
rrrrrrrrrrrrrrrr rrrrrrrrrrrrrrrr
rrrrrrDDrrrrrrrr rrrrrrDDrrrrrrrr
rrrrDDrrrrPPrrrr rrrrDDrrrrPPrrrr
rDDrrrrrrDDPPrPP rDDrrrrrrDDPPrPP
rrrrrrrrrrrrrrrr rrrrrrrrrrrrrrrr
rrrrrrrrrrrrrrrr rrrrrrrrrrrrrrrr
rrrrrrrrrrrrrrrr rrrrrrrrrrrrrrrr
rrrDDrrrrrrrrrrr rrrDDrrrrrrrrrrr
rrrrrrrrrrrrrrrr rrrrrrrrrrrrrrrr
rrrDDrrrPPrrrrrr rrrDDrrrPPrrrrrr
"""
PLANK = """
LLLLLLLLLLLLLLLL
WWWWWWWWWWWWWWWw
WWWWWWWWWWWWWWWw
WWWWWWWWWWWWWWWw
wwwwwwwwwwwwwwww
"""
SPIKES = """
...Ss......Ss...
...Ss......Ss...
..SSss....SSss..
..SSss....SSss..
.SSSsss..SSSsss.
.SSSsss..SSSsss.
.SSSsss..SSSsss.
SSSSssssSSSSssss
"""
# Two frames of a swaying flower, and a bush.
PLANTS = """
.......P........ ........P....... ................
......PPP....... .......PPP...... ................
.....PPYPP...... ......PPYPP..... ........ggGgg...
......PPP....... .......PPP...... ....ggGggggggG..
.......P........ ........P....... ..GggggggGggggg.
.......g........ .......g........ .ggggGggggggGgg.
.......g.g...... .......g.g...... .GggggggGggggggG
.....g.gg....... .....g.gg....... ggggGggggggGgggg
......gg........ ......gg........ GggggggGggggggG.
.......g........ .......g........ gggGggggggGgggg.
"""
CRYSTAL = """
.......Cc.......
.......Cc.......
......CCcc......
......CCcc......
.....CCCccc.....
.....CCCccc.c...
.....CCCccc.c...
.....CCCcccccc..
.....CCCcccccc..
.....CCCcccccc..
.....CCCcccccc..
.....CCCcccccc..
"""


def standing(picture: Image.Image) -> Image.Image:
    return framed(picture, (SIZE, SIZE), (0, SIZE - picture.height))


def hanging(picture: Image.Image) -> Image.Image:
    return framed(picture, (SIZE, SIZE), (0, 0))


def write(assets: Path) -> None:
    # tiles.tsx and the maps number the tiles in this order.
    tiles = [
        *from_grids(EARTH, colors(L=0x98E070, G=0x58B858, g=0x2F7A40, e=0x8A5A3C, D=0x6E4430, P=0xA8744C)),
        *from_grids(ROCK, colors(L=0xA8A8D8, T=0x7A78A8, t=0x2C2A40, r=0x4A4866, D=0x383650, P=0x605E80)),
        *map(hanging, from_grids(PLANK, colors(L=0xE0B070, W=0xB88048, w=0x6E4430))),
        *map(standing, from_grids(SPIKES, colors(S=0xF0F0F8, s=0x9098B0))),
        *map(standing, from_grids(PLANTS, colors(P=0xFF8AB0, Y=0xFFE060, g=0x3C9A48, G=0x58B858))),
        # The crystal glints by changing between two palettes.
        *map(standing, from_grids(CRYSTAL, colors(C=0x70D8FF, c=0x3890D0))),
        *map(standing, from_grids(CRYSTAL, colors(C=0xC8F4FF, c=0x70D8FF))),
    ]
    sheet(tiles, len(tiles)).save(assets / "tiles.png")
