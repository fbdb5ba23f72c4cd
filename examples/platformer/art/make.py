#!/usr/bin/env python3
"""Writes the pictures and sounds in ../assets, and the tour's copies of them. It needs Pillow and SoX."""

import shutil
import sys
from pathlib import Path

game = Path(__file__).resolve().parent.parent
sys.path.append(str(game.parent))  # For art_tools.

import backdrops
import hero
import sounds
import sprites
import theme
import tiles

IN_THE_TOUR = ["coin.png", "hero.aseprite", "panel.png", "tiles.png", "sounds/coin.wav", "sounds/theme.ogg"]

assets = game / "assets"
(assets / "sounds").mkdir(parents=True, exist_ok=True)
for module in (backdrops, hero, sprites, tiles, sounds, theme):
    module.write(assets)
for name in IN_THE_TOUR:
    shutil.copyfile(assets / name, game.parent / "tour" / "assets" / Path(name).name)
