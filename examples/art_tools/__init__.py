"""What the programs in the games' art folders share. Each make.py puts this folder's parent on the import path."""
