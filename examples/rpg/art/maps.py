"""Turns two plans into Tiled maps. Writing them again replaces what has been changed in Tiled."""

from collections.abc import Callable
from pathlib import Path
from random import Random

import tiles

# : path   ~ water   # wall   T tree   b bush   H house   W well   M mine   P pillar. The rest is in OBJECTS.
VILLAGE = """
T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.
.T.T.T.T.T.T.T.T.T.T.T.T.T.......T.T
T.T...T.....T....T...T.T............
.T...............................T.T
T.........................M.........
.T.......................t..D..t...T
T.......................b...::...b..
.T..H......H......T.........::.....T
T.....::b..b.::.........T...::..T...
.T....::.t...::.............::.....T
T.....::.....::..t.....b...:::......
.T....:::::::::::::::::::::::...T..T
T.....::::::::::::::::::::::........
.T.......t::::W:::..E..............T
T.........::::::::.......~~~~~~.....
.T..H.....:::@::::t....~~~~~~~~~...T
T.....::...::::::......~~~~~~~~.b...
.T....:::::::.......T...~~~~~......T
T.....::::::..b.................T...
.T.................................T
T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.
.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T.T
"""
MINE = """
##################################
##################################
####t.....t#######################
####...*...#######################
####.r...r.####t...............t##
####.......####..r.r.......r.r..##
####..........G...P....P....P...##
###############..r.r...t...r.r..##
###############.................##
###############...P....P....P...##
###############..r.r.......r.r..##
###############t...............t##
######################...#########
######################...#########
####t.........t#######...#########
####..P.....P..#######...#########
####...............t.....#########
####....r.r..............#########
####..P.....P..........C.####.t.##
####...........#######..........##
####.C.......C.#######....C...o.##
####t...@.....t#######..........##
##################################
##################################
"""
SCENERY = "TbHWMP"
OBJECTS = {"@": "Hero", "E": "Elder", "D": "Entrance", "t": "Brazier", "r": "Rat", "C": "Crate", "o": "Plate"}
OBJECTS |= {"G": "Gate", "*": "Ember"}


class Plan:
    def __init__(self, text: str) -> None:
        self.rows = text.split()
        self.width, self.height = len(self.rows[0]), len(self.rows)

    def at(self, x: int, y: int) -> str:
        return self.rows[min(max(y, 0), self.height - 1)][min(max(x, 0), self.width - 1)]

    def layer(self, name: str, tile_at: Callable[[int, int], int | None]) -> str:
        ids = [[tile_at(x, y) for x in range(self.width)] for y in range(self.height)]
        data = ",\n".join(",".join("0" if tile is None else str(tile + 1) for tile in row) for row in ids)
        return f'<layer name="{name}" width="{self.width}" height="{self.height}"><data encoding="csv">\n{data}\n</data></layer>\n'

    def corners(self, x: int, y: int, letters: str) -> int:
        """Which of a cell's corners lie on that kind of ground. A letter of the plan stands for a top left corner."""
        return sum(1 << bit for bit in range(4) if self.at(x + bit % 2, y + bit // 2) in letters)

    def lawn(self, x: int, y: int) -> int:
        path, pond = self.corners(x, y, ":@WD"), self.corners(x, y, "~")
        plain = tiles.LAWN + Random(x * 99 + y).choices(range(8), [9, 9, 6, 4, 9, 6, 1, 1])[0]
        return tiles.POND + pond if pond else tiles.PATH + path if path else plain

    def floor(self, x: int, y: int) -> int:
        return tiles.FLOOR + Random(x * 99 + y).randrange(6)

    def wall(self, x: int, y: int) -> int | None:
        def is_top(x: int, y: int) -> bool:
            return self.at(x, y) == self.at(x, y + 1) == "#"

        if is_top(x, y):
            sides = [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]
            return tiles.WALL_TOP + sum(1 << bit for bit, side in enumerate(sides) if not is_top(*side))
        if self.at(x, y) == "#":
            return tiles.WALL_FACE + (x * 7 + y) % 3 % 2
        return self.lawn(x, y) if self.corners(x, y, "~").bit_count() > 2 else None

    def scenery(self, x: int, y: int) -> int | None:
        return tiles.COUNT + SCENERY.index(self.at(x, y)) if self.at(x, y) in SCENERY else None

    def tmx(self, ground: Callable[[int, int], int]) -> str:
        cells = [(x, y, OBJECTS[it]) for y, row in enumerate(self.rows) for x, it in enumerate(row) if it in OBJECTS]
        objects = "".join(
            f' <object id="{number}" type="{kind}" x="{x * 16}" y="{y * 16}" width="16" height="16"/>\n'
            for number, (x, y, kind) in enumerate(cells, 1)
        )
        return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{self.width}" height="{self.height}" \
tilewidth="16" tileheight="16" infinite="0" nextobjectid="{len(cells) + 1}">
<tileset firstgid="1" source="tiles.tsx"/>
<tileset firstgid="{tiles.COUNT + 1}" source="scenery.tsx"/>
{self.layer("ground", ground)}<group name="solid">
{self.layer("walls", self.wall)}{self.layer("scenery", self.scenery)}</group>
<objectgroup name="things">
{objects}</objectgroup>
</map>
"""


def write(assets: Path) -> None:
    village, mine = Plan(VILLAGE), Plan(MINE)
    (assets / "village.tmx").write_text(village.tmx(village.lawn))
    (assets / "mine.tmx").write_text(mine.tmx(mine.floor))
