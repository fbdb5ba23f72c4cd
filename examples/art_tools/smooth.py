"""Pictures with smooth edges. ImageMagick draws them, since Pillow's shapes have jagged ones."""

import subprocess
from pathlib import Path


def convert(file: Path, *arguments: str | Path) -> None:
    # Without -strip the file would hold the time of its making. An icon for Windows cannot have a palette: so png32.
    subprocess.run(["convert", *arguments, "-depth", "8", "-strip", f"png32:{file}"], check=True)


def write_icon(file: Path, background: str, corner_radius: int, shapes: list[str]) -> None:
    """Shapes, in ImageMagick's drawing language, on a rounded square in a picture of 256 by 256."""
    square = f"fill '{background}' roundrectangle 8,8 247,247 {corner_radius},{corner_radius}"
    convert(file, "-size", "256x256", "xc:none", *(word for shape in (square, *shapes) for word in ("-draw", shape)))
