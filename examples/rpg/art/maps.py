"""Turns the plans into Tiled maps. Writing them again replaces what has been changed in Tiled."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import tiles
from plans import EVERYWHERE, PLANS, Plan
from scenery import KINDS

DECALS, SCENERY = list(tiles.decals()), list(KINDS)
PROPERTY_TYPES = {str: "string", float: "float", bool: "bool"}


class Grid:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.rows, self.things = plan, plan.drawing.split(), EVERYWHERE | plan.things
        self.width, self.height = len(self.rows[0]), len(self.rows)
        # Torches and stairs are set into a wall.
        self.walls = "" if plan.is_outdoors else "#w<>"
        if ragged := [row for row in self.rows if len(row) != self.width]:
            raise ValueError(f"these rows are not {self.width} letters long: {ragged}")

    def at(self, x: int, y: int) -> str:
        return self.rows[min(max(y, 0), self.height - 1)][min(max(x, 0), self.width - 1)]

    def is_on(self, ground: str, x: int, y: int) -> bool:
        """What stands on a path counts as path."""
        around = [self.at(x - 1, y), self.at(x + 1, y), self.at(x, y - 1), self.at(x, y + 1)]
        return self.at(x, y) == ground or self.at(x, y) in self.things and around.count(ground) >= 2

    def corners(self, ground: str, x: int, y: int) -> int:
        """Which of a cell's corners lie on that kind of ground. A letter of the plan stands for a top left corner."""
        return sum(1 << bit for bit in range(4) if self.is_on(ground, x + bit % 2, y + bit // 2))

    def ground(self, x: int, y: int) -> int:
        random, path, pond = Random(x * 99 + y), self.corners(":", x, y), self.corners("~", x, y)
        if not self.plan.is_outdoors:
            return tiles.FLOOR + random.randrange(6)
        plain = tiles.LAWN + random.choices(range(8), [9, 9, 6, 4, 9, 6, 1, 1])[0]
        return tiles.POND + pond if pond else tiles.PATH + path if path else plain

    def decal(self, x: int, y: int) -> int | None:
        letter = self.at(x, y)
        # A carpet or a rail runs on under what stands on it.
        for one, other in [(self.at(x, y - 1), self.at(x, y + 1)), (self.at(x - 1, y), self.at(x + 1, y))]:
            letter = one if letter not in DECALS and letter not in ".#" and one == other and one in "[]=" else letter
        return tiles.DECALS + DECALS.index(letter) if letter in DECALS else None

    def wall(self, x: int, y: int) -> int | None:
        def is_top(x: int, y: int) -> bool:
            return self.at(x, y) in self.walls and self.at(x, y + 1) in self.walls

        if is_top(x, y):
            sides = [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]
            return tiles.WALL_TOP + sum(1 << bit for bit, side in enumerate(sides) if not is_top(*side))
        if self.at(x, y) in self.walls:
            return tiles.WALL_FACE + (x * 7 + y) % 3 % 2
        return self.ground(x, y) if self.corners("~", x, y).bit_count() > 2 else None

    def scenery(self, x: int, y: int) -> int | None:
        return tiles.COUNT + SCENERY.index(self.at(x, y)) if self.at(x, y) in SCENERY else None

    def add_layer(self, parent: Element, name: str, tile_at: Callable[[int, int], int | None]) -> None:
        ids = [[tile_at(x, y) for x in range(self.width)] for y in range(self.height)]
        rows = ",\n".join(",".join("0" if tile is None else str(tile + 1) for tile in row) for row in ids)
        layer = SubElement(parent, "layer", name=name, width=str(self.width), height=str(self.height))
        SubElement(layer, "data", encoding="csv").text = f"\n{rows}\n"

    def add_objects(self, group: Element, place: str) -> None:
        cells = [(x, y, it) for y, row in enumerate(self.rows) for x, it in enumerate(row) if it in self.things]
        for number, (x, y, letter) in enumerate(cells, 1):
            kind, properties = self.things[letter]
            box = {"x": str(x * 16), "y": str(y * 16), "width": "16", "height": "16"}
            thing = SubElement(group, "object", {"id": str(number), "name": f"{place}-{x}-{y}", "type": kind} | box)
            if properties:
                listed = SubElement(thing, "properties")
                for name, value in properties.items():
                    SubElement(
                        listed, "property", name=name, type=PROPERTY_TYPES[type(value)], value=str(value).lower()
                    )

    def tmx(self, place: str) -> Element:
        root = Element("map", version="1.8", orientation="orthogonal", renderorder="right-down", infinite="0")
        root.attrib |= {"width": str(self.width), "height": str(self.height), "tilewidth": "16", "tileheight": "16"}
        SubElement(root, "tileset", firstgid="1", source="tiles.tsx")
        SubElement(root, "tileset", firstgid=str(tiles.COUNT + 1), source="scenery.tsx")
        self.add_layer(root, "ground", self.ground)
        self.add_layer(root, "decals", self.decal)
        solid, things = SubElement(root, "group", name="solid"), SubElement(root, "objectgroup", name="things")
        self.add_layer(solid, "walls", self.wall)
        self.add_layer(solid, "scenery", self.scenery)
        self.add_objects(things, place)
        root.set("nextobjectid", str(len(things) + 1))
        indent(root, " ")
        return root


def write(assets: Path) -> None:
    for place, plan in PLANS.items():
        ElementTree(Grid(plan).tmx(place)).write(assets / f"{place}.tmx", "UTF-8", xml_declaration=True)
