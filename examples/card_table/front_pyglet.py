"""The card table in pyglet."""

import functools

import pyglet

from dispatcher.adapters.pyglet import PygletAdapter

from .pen import Fill, Text
from .picture import picture
from .table import HEIGHT, TITLE, WIDTH, Table


def run(table: Table) -> None:
    pyglet.options.dpi_scaling = "stretch"
    window = pyglet.window.Window(WIDTH, HEIGHT, TITLE)
    PygletAdapter(table.stage, window)

    def draw() -> None:
        window.clear()
        for mark in picture(table):
            drawable(mark).draw()

    def tick(dt: float) -> None:
        table.stage.update(dt)
        if not table.is_open:
            pyglet.app.exit()

    window.push_handlers(on_draw=draw)
    pyglet.clock.schedule_interval(tick, 1 / 60)
    pyglet.app.run()


@functools.lru_cache(maxsize=1024)
def drawable(mark: Fill | Text) -> "pyglet.shapes.Polygon | pyglet.text.Label":
    red, green, blue = bytes.fromhex(mark.color[1:])
    if isinstance(mark, Fill):
        return pyglet.shapes.Polygon(*mark.points, color=(red, green, blue))
    return pyglet.text.Label(
        mark.string,
        round(mark.x),
        round(mark.y),
        anchor_x="center" if mark.is_centered else "left",
        anchor_y="center",
        rotation=-mark.angle,
        font_size=mark.pixels,
        dpi=72,
        weight="bold" if mark.is_bold else "normal",
        color=(red, green, blue, 255),
    )
