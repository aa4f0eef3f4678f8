"""A window that prints what its Stage hears: `host_probe.py HOST [SCALE]`. F9 starts afresh."""

import gc
import os
import sys

from host_scene import HEIGHT, WIDTH, make_stage

from dispatcher import Key, KeyUp


def run_pygame(stage, scale):
    import pygame

    from dispatcher.adapters.pygame import PygameAdapter

    pygame.display.init()
    pygame.display.set_mode((WIDTH, HEIGHT), pygame.SCALED | pygame.RESIZABLE if scale > 1 else 0)
    pygame.key.set_repeat(1500, 40)
    adapter = PygameAdapter(stage)
    while (event := pygame.event.wait(20)).type != pygame.QUIT:
        adapter.feed(event)
        pygame.display.flip()


def run_pyglet(stage, scale):
    import pyglet

    from dispatcher.adapters.pyglet import PygletAdapter

    pyglet.options.dpi_scaling = "stretch"
    type(pyglet.display.get_display().get_default_screen()).get_dpi = lambda _: 96 * scale
    window = pyglet.window.Window(WIDTH, HEIGHT)
    PygletAdapter(stage, window)
    window.on_key_press = lambda *_: None  # By default, an unused Escape closes the window.
    gc.collect()
    pyglet.app.run(0.2)


def run_qt(stage, scale):
    os.environ["QT_SCALE_FACTOR"] = str(scale)
    from PySide6.QtWidgets import QApplication, QWidget

    from dispatcher.adapters.qt import QtAdapter

    application = QApplication([])
    widget = QWidget()
    widget.resize(WIDTH, HEIGHT)
    QtAdapter(stage, widget)
    widget.show()
    gc.collect()
    application.exec()


def run_tk(stage, scale):
    import tkinter

    from dispatcher.adapters.tk import TkAdapter

    root = tkinter.Tk()
    canvas = tkinter.Canvas(root, width=WIDTH, height=HEIGHT, highlightthickness=0)
    canvas.pack()
    TkAdapter(stage, canvas)
    gc.collect()
    root.mainloop()


def main(host, scale="1"):
    stage = make_stage(lambda line: print(line, flush=True), y_up=host == "pyglet")

    @stage.events.on(KeyUp, priority=-2)
    def start_afresh(event):
        if event.key == Key.F9:
            stage.focused = None
            stage.update(10)

    globals()[f"run_{host}"](stage, int(scale))


if __name__ == "__main__":
    main(*sys.argv[1:])
