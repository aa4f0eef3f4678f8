"""Each adapter's cost for an event, with the host's own delivery, beside the Stage alone.

The events are a move, a press, a release, and a key going down and up.
"""

import math
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import layouts
from harness import Job, Meter, Steps

from dispatcher import Key, KeyDown, KeyUp, PointerDown, PointerMove, PointerUp, Stage
from scenegraph import Node, Rect

Call = Callable[[], object]
X, Y = 30, 40


def stage_alone(stage: Stage) -> list[Call]:
    pointer = (stage.pointer_move, stage.pointer_down, stage.pointer_up)
    keys = (stage.key_down, stage.key_up)
    return [*(partial(call, X, Y) for call in pointer), *(partial(call, Key.F1) for call in keys)]


def through_pygame(stage: Stage) -> list[Call]:
    import pygame

    from dispatcher.adapters.pygame import PygameAdapter

    pygame.display.init()
    pygame.display.set_mode((100, 100))
    mouse = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    events = [pygame.Event(kind, pos=(X, Y), button=1, touch=False) for kind in mouse]
    events += [
        pygame.Event(kind, key=pygame.K_F1, mod=0) for kind in (pygame.KEYDOWN, pygame.KEYUP)
    ]
    feed = PygameAdapter(stage).feed
    return [partial(feed, event) for event in events]


def through_pyglet(stage: Stage) -> list[Call]:
    """A window's event dispatcher, without the window and the OpenGL that it would need."""
    import pyglet

    pyglet.options.shadow_window = False
    from pyglet.window import BaseWindow, key

    from dispatcher.adapters.pyglet import PygletAdapter

    class Window(pyglet.event.EventDispatcher):
        event_types = BaseWindow.event_types

    window: Any = Window()
    PygletAdapter(stage, window, controllers=False)
    return [
        partial(window.dispatch_event, "on_mouse_motion", X, Y, 0, 0),
        partial(window.dispatch_event, "on_mouse_press", X, Y, 1, 0),
        partial(window.dispatch_event, "on_mouse_release", X, Y, 1, 0),
        partial(window.dispatch_event, "on_key_press", key.F1, 0),
        partial(window.dispatch_event, "on_key_release", key.F1, 0),
    ]


def through_qt(stage: Stage) -> list[Call]:
    from PySide6.QtCore import QEvent, QPointF, Qt
    from PySide6.QtGui import QKeyEvent, QMouseEvent
    from PySide6.QtWidgets import QWidget

    from dispatcher.adapters.qt import QtAdapter

    application, widget = layouts.qt_application(), QWidget()
    QtAdapter(stage, widget)
    at, plain = QPointF(X, Y), Qt.KeyboardModifier.NoModifier
    left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
    events = [
        QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, plain),
        QMouseEvent(QEvent.Type.MouseButtonPress, at, at, left, left, plain),
        QMouseEvent(QEvent.Type.MouseButtonRelease, at, at, left, none, plain),
        QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_F1, plain),
        QKeyEvent(QEvent.Type.KeyRelease, Qt.Key.Key_F1, plain),
    ]
    return [partial(application.sendEvent, widget, event) for event in events]


def through_tk(stage: Stage) -> list[Call]:
    """Tk needs a display, so it gets one of its own, which ends with this process."""
    import tkinter

    from dispatcher.adapters.tk import TkAdapter

    command = ["Xvfb", "-displayfd", "1", "-terminate", "-nolisten", "tcp"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    assert server.stdout is not None
    window = tkinter.Tk(screenName=f":{server.stdout.readline().strip()}")
    window.update()
    window.focus_force()
    window.update()
    TkAdapter(stage, window)
    sequences = ("<Motion>", "<Button-1>", "<ButtonRelease-1>", "<Key-F1>", "<KeyRelease-F1>")
    return [partial(window.event_generate, sequence, x=X, y=Y) for sequence in sequences]


def feed(meter: Meter, host: Callable[[Stage], list[Call]]) -> Steps:
    stage, heard = Stage(), list[Any]()
    node = stage.scene.add(Node(shape=Rect(0, 0, 100, 100), focusable=True))
    for kind in (PointerMove, PointerDown, PointerUp, KeyDown, KeyUp):
        stage.events.on(kind, heard.append, node=node)
    calls = host(stage) * 20
    while True:
        with meter(len(calls)):
            for call in calls:
                call()
        yield [
            (type(event).__name__, str(event.key) if hasattr(event, "key") else [*event.position])
            for event in heard
        ]
        heard.clear()


def jobs(_cap: int) -> Iterator[Job]:
    hosts = {"pygame": through_pygame, "pyglet": through_pyglet, "Qt": through_qt, "Tk": through_tk}
    if not shutil.which("Xvfb"):
        print("The Tk adapter is left out: it needs Xvfb, which is not installed.", file=sys.stderr)
        del hosts["Tk"]
    for name, host in hosts.items():
        baseline: Any = {"Stage alone": partial(feed, host=stage_alone)}
        yield Job(f"an event from {name}", partial(feed, host=host), baseline, growth=math.inf)
