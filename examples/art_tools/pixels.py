"""Pixel art from grids of letters."""

from PIL import Image

Color = tuple[int, int, int, int]

CLEAR: Color = (0, 0, 0, 0)


def rgb(code: int, alpha: int = 255) -> Color:
    return code >> 16, code >> 8 & 255, code & 255, alpha


def colors(**codes: int) -> dict[str, Color]:
    return {letter: rgb(code) for letter, code in codes.items()}


def blank(width: int, height: int) -> Image.Image:
    return Image.new("RGBA", (width, height), CLEAR)


def framed(picture: Image.Image, size: tuple[int, int], at: tuple[int, int]) -> Image.Image:
    frame = blank(*size)
    frame.paste(picture, at)
    return frame


def from_letters(rows: list[str], palette: dict[str, Color]) -> Image.Image:
    """One pixel for each letter. A full stop is clear."""
    picture = blank(len(rows[0]), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            picture.putpixel((x, y), CLEAR if letter == "." else palette[letter])
    return picture


def from_grids(text: str, palette: dict[str, Color]) -> list[Image.Image]:
    """A picture for each of the grids that stand side by side, with spaces between them."""
    lines = (line.split() for line in text.strip().splitlines())
    return [from_letters(list(rows), palette) for rows in zip(*lines, strict=True)]


def sheet(frames: list[Image.Image], columns: int) -> Image.Image:
    width, height = frames[0].size
    picture = blank(width * columns, height * -(-len(frames) // columns))
    for index, frame in enumerate(frames):
        picture.paste(frame, (index % columns * width, index // columns * height))
    return picture
