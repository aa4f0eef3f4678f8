"""The card table in Tk."""

import time
import tkinter

from dispatcher.adapters.tk import TkAdapter

from .pen import Fill, Text
from .picture import picture
from .table import HEIGHT, TITLE, WIDTH, Table


def run(table: Table) -> None:
    root = tkinter.Tk()
    root.title(TITLE)
    root.resizable(False, False)
    canvas = tkinter.Canvas(root, width=WIDTH, height=HEIGHT, highlightthickness=0)
    canvas.pack()
    TkAdapter(table.stage, canvas)

    def tick(before: float, shown: list[Fill | Text]) -> None:
        now = time.monotonic()
        table.stage.update(now - before)
        if (marks := picture(table)) != shown:
            canvas.delete("all")
            for mark in marks:
                draw(canvas, mark)
        if table.is_open:
            root.after(16, tick, now, marks)
        else:
            root.destroy()

    tick(time.monotonic(), [])
    root.mainloop()


def draw(canvas: tkinter.Canvas, mark: Fill | Text) -> None:
    if isinstance(mark, Fill):
        canvas.create_polygon(list(mark.points), fill=mark.color)
        return
    canvas.create_text(
        mark.x,
        mark.y,
        text=mark.string,
        fill=mark.color,
        angle=mark.angle,
        anchor="center" if mark.is_centered else "w",
        font=("DejaVu Sans", -mark.pixels, "bold" if mark.is_bold else "normal"),
    )
