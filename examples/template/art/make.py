#!/usr/bin/env python3
"""Writes all of ../assets, and the copy that `cargo engine new` hands out. It needs ImageMagick."""

import sys
from pathlib import Path

game = Path(__file__).resolve().parent.parent
sys.path.append(str(game.parent))  # For art_tools.

import face

for assets in (game / "assets", game.parent.parent / "engine/cli/template/assets"):
    assets.mkdir(exist_ok=True)
    face.write(assets)
