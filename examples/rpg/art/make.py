#!/usr/bin/env python3
"""Writes all of ../assets: the pictures, the sounds and the Tiled maps. It needs Pillow and SoX."""

from pathlib import Path

import maps
import scenery
import sounds
import sprites
import tiles

assets = Path(__file__).parent.parent / "assets"
for module in (tiles, scenery, sprites, maps, sounds):
    module.write(assets)
