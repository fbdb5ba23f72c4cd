"""The icon: the ship and a rock."""

from pathlib import Path

from art_tools.smooth import write_icon


def outline(color: str, width: int, corners: str) -> str:
    return f"fill none stroke '{color}' stroke-width {width} stroke-linejoin round polygon {corners}"


def write(assets: Path) -> None:
    ship = outline("#7ff6ff", 12, "150,84 128,206 100,166 52,160")
    rock = outline("#c9b8ff", 8, "196,34 222,52 218,82 192,94 168,76 170,48")
    write_icon(assets / "icon.png", "#080a18", 48, [ship, rock])
