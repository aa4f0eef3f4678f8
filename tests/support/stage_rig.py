"""A Stage with short ways to build a scene, send input and read one ordered log."""

import dispatcher as d
from scenegraph import Node, Rect

PRESS = (d.PointerDown, d.PointerUp, d.PointerCancel, d.Tap)
DRAG = (d.DragStart, d.DragMove, d.DragEnd, d.DragCancel)
DROP = (d.DragEnter, d.DragLeave, d.Drop)
HOVER = (d.PointerEnter, d.PointerLeave)
KEYS = (d.KeyDown, d.KeyUp)
FOCUS = (d.FocusGained, d.FocusLost)


def stop(event):
    event.stop_propagation()


def fail(*_arguments):
    raise LookupError("planted")


def _place(where):
    return {"priority": where} if isinstance(where, int) else {"node": where}


def _name(where):
    return f"{where:+}" if isinstance(where, int) else where.name or "scene"


class Rig(d.Stage):
    """A place is a node or a fixed priority. The log's lines are "place event"."""

    def __init__(self):
        super().__init__()
        self.log = []

    def box(self, name, x=0, y=0, width=100, height=100, *, parent=None, hears=(), **keywords):
        node = Node(name, shape=Rect(0, 0, width, height), position=(x, y), **keywords)
        (self.scene if parent is None else parent).add(node)
        return self.listen(node, *hears)

    def on(self, where, kind, callback, **keywords):
        return self.events.on(kind, callback, **_place(where), **keywords)

    def listen(self, where, *kinds):
        name = _name(where)
        for kind in kinds:
            self.on(where, kind, lambda event: self.log.append(f"{name} {type(event).__name__}"))
        return where

    def collect(self, where, kind):
        events = []
        self.on(where, kind, events.append)
        return events

    def add(self, where, listener):
        if isinstance(where, int):
            return self.events.add_event_listener_with_fixed_priority(listener, where)
        return self.events.add_event_listener_with_scene_graph_priority(listener, where)

    def _loggers(self, where, words, result=None):
        name = _name(where)
        return [lambda *_, w=word: self.log.append(f"{name} {w}") or result for word in words]

    def touch(self, where, swallows=False, claims=True):
        callbacks = self._loggers(where, ["began", "moved", "ended", "cancelled"], claims)
        return self.add(where, d.EventListenerTouchOneByOne(*callbacks, swallow_touches=swallows))

    def touches(self, where):
        words = ["all began", "all moved", "all ended", "all cancelled"]
        return self.add(where, d.EventListenerTouchAllAtOnce(*self._loggers(where, words)))

    def mouse(self, where):
        down, up, scroll = self._loggers(where, ["mouse down", "mouse up", "scroll"])
        return self.add(where, d.EventListenerMouse(down, up, None, scroll))

    def keyboard(self, where):
        callbacks = self._loggers(where, ["pressed", "released"])
        return self.add(where, d.EventListenerKeyboard(*callbacks))

    def heard(self):
        """Return the log, and empty it."""
        lines, self.log = self.log, []
        return lines

    def click(self, x=5, y=5, **keywords):
        is_used = self.pointer_down(x, y, **keywords)
        self.pointer_up(x, y, **keywords)
        return is_used

    def sweep(self, start, *points, **keywords):
        """Press and move, without releasing."""
        self.pointer_down(*start, **keywords)
        for point in points:
            self.pointer_move(*point, **keywords)

    def press(self, *keys):
        """Hold the keys together, and return whether the last was used."""
        used = [self.key_down(key) for key in keys]
        for key in reversed(keys):
            self.key_up(key)
        return used[-1]
