"""The smiling face that is both the icon and the player."""

from pathlib import Path

from art_tools.smooth import convert, write_icon

DARK, ORANGE = "#1d2338", "#ff9a3c"
FACE = [
    f"fill '{ORANGE}' circle 128,128 128,48",
    f"fill '{DARK}' ellipse 102,112 10,18 0,360",
    f"fill '{DARK}' ellipse 154,112 10,18 0,360",
    f"fill none stroke '{DARK}' stroke-width 9 arc 92,120 164,172 20,160",
]


def write(assets: Path) -> None:
    icon = assets / "icon.png"
    write_icon(icon, DARK, 52, FACE)
    # The player is cut out of the icon a pixel inside the face's edge, so that it has no dark fringe.
    disc = ["(", "-size", "168x168", "xc:none", "-fill", "white", "-draw", "circle 84,84 84,5", ")"]
    cut_out = ["-crop", "168x168+44+44", "+repage", *disc, "-compose", "DstIn", "-composite"]
    convert(assets / "player.png", icon, *cut_out, "-resize", "64x64")
