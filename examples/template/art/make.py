#!/usr/bin/env python3
"""Writes all of ../assets. It needs ImageMagick."""

import sys
from pathlib import Path

game = Path(__file__).resolve().parent.parent
sys.path.append(str(game.parent))  # For art_tools.

import face

assets = game / "assets"
assets.mkdir(exist_ok=True)
face.write(assets)
