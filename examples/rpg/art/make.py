#!/usr/bin/env python3
"""Writes the pictures, sounds, music and Tiled maps in ../assets. It needs Pillow and SoX."""

import sys
from pathlib import Path

game = Path(__file__).resolve().parent.parent
sys.path.append(str(game.parent))  # For art_tools.

import creatures
import icons
import maps
import music
import people
import props
import scenery
import sounds
import tiles

assets = game / "assets"
for module in (tiles, scenery, people, creatures, props, icons, maps, sounds, music):
    module.write(assets)
