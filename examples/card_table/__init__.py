"""A card table whose logic is written once and drawn by any of four toolkits.

`table` is the scene and its rules, `wiring` connects input to them, `picture` turns the scene into
polygons and text, and each `front_*` module opens a window and draws those.
"""
