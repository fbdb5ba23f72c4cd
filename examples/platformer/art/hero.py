"""The fox, and the icon that shows it."""

from pathlib import Path

from art_tools.pixels import colors, framed, from_grids, from_letters
from aseprite import Frame, Tag, encode
from PIL import Image

# K is the outline, F fur, W white fur and S the scarf; small letters are their shadows.
PALETTE = colors(K=0x2B1D2E, F=0xF08A3C, f=0xC85F28, W=0xFFF4E0, S=0x3A8FD8, s=0x25609C)
HEAD = """
....KK....KK....
...KfFK..KfFK...
...KfFFKKFFFK...
...KFFFFFFFFFFK.
...KFFFKFFFKFFK.
...KFFFKFFFKFFK.
...KWWFFFFWWWWKK
....KWWWWWWWWK..
"""
# The lower half of each frame.
BODIES = """
................ ................ ................ ................ ................ ................ KK...KSSSSSSK...
KK...KSSSSSSK... ................ .....KSSSSSSK... ................ .....KSSSSSSK... ................ KWK.KsSSSSSK....
KWK.KsSSSSSK.... .....KSSSSSSK... .KKKKsSSSSSK.... KK...KSSSSSSK... .KKKKsSSSSSK.... KK...KSSSSSSK... KFFKKFFWWWFK....
KFFKKFFWWWFK.... .KKKKsSSSSSK.... KWFFKFFWWWFK.... KWK.KsSSSSSK.... KWFFKFFWWWFK.... KWK.KsSSSSSK.... .KFfFFWWWWFK....
.KFfFFWWWWFK.... .KKfFFWWWWFK.... .KKfFFWWWWFK.... .KFfFFWWWWFK.... .KKfFFWWWWFK.... .KFfFFWWWWFK.... ..KKKFFFFFFFKK..
..KKKFFFFFfK.... ..KKKFFFFFfK.... ..KKKFFFFFFFK... ..KKKFFFFFfK.... ..KKKFFFFFfK.... ..KKKFFFFFfK.... ...KFFK...KKK...
.....KFK.KFK.... .....KFK.KFK.... ...KFFK...KFFK.. ......KFFFK..... ....KfK..KFFK... ......KfFFK..... ...KK...........
.....KKK.KKK.... .....KKK.KKK.... ...KKK.....KK... ......KKKKK..... ....KK....KKK... ......KKKK...... ................
"""
HEAD_TOPS = [1, 2, 1, 2, 1, 2, 0]
MILLISECONDS = [500, 400, 90, 90, 90, 90, 100]
TAGS = [Tag("idle", 0, 1), Tag("run", 2, 5), Tag("jump", 6, 6)]


def frames() -> list[Frame]:
    head, result = from_letters(HEAD.split(), PALETTE), []
    for body, head_top, milliseconds in zip(from_grids(BODIES, PALETTE), HEAD_TOPS, MILLISECONDS, strict=True):
        picture = framed(body, (16, 16), (0, 8))
        picture.alpha_composite(head, (0, head_top))
        result.append(Frame(picture, milliseconds))
    return result


def write(assets: Path) -> None:
    fox = frames()
    (assets / "hero.aseprite").write_bytes(encode("Fox", fox, TAGS))
    fox[0].picture.resize((32, 32), Image.Resampling.NEAREST).save(assets / "icon.png")
