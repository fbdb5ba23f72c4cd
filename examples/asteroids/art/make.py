#!/usr/bin/env python3
"""Writes all of ../assets: the icon and the sounds. It needs ImageMagick."""

import sys
from pathlib import Path

game = Path(__file__).resolve().parent.parent
sys.path.append(str(game.parent))  # For art_tools.

import icon
import sounds

assets = game / "assets"
assets.mkdir(exist_ok=True)
for module in (icon, sounds):
    module.write(assets)
