"""The footprints of a whole scene, worked out as they are needed."""

import functools

import numpy as np

from dispatcher import Stage
from dispatcher.testing._footprints import Footprint, View, Window, views_of
from dispatcher.testing._rasters import Pixels
from scenegraph import Node

TILE = 256
_RASTERS_KEPT = 512
# Rounding decides a pixel whose centre is on an edge, so a careful search asks about each.
_NUDGES = [(-1e-6, -2e-6), (2e-6, -1e-6), (1e-6, 2e-6), (-2e-6, 1e-6)]


class Screen:
    """The footprints of a scene that stands still. It is made for one question, and dropped."""

    def __init__(self, stage: Stage, *, is_careful: bool) -> None:
        self.stage = stage
        self.is_careful = is_careful
        # By id, because a subclass of Node may be unhashable, or equal to another node.
        self._footprints: dict[tuple[int, View], list[Footprint]] = {}
        self._windows: dict[tuple[int, View], Window] = {}
        self._rasters: dict[Footprint, Pixels] = {}

    @functools.cached_property
    def views(self) -> list[View]:
        """The views, front first."""
        return views_of(self.stage)

    def footprints(self, node: Node, view: View) -> list[Footprint]:
        """Return a node's footprint, and then those of the ancestors that clip it."""
        key = id(node), view
        if key not in self._footprints:
            own = Footprint(node, view)
            clips = [
                each for each in node.traverse_ancestors() if each.clip and each.shape is not None
            ]
            # Outermost first, so that deeply nested clips cost no recursion.
            for clip in reversed(clips):
                self.footprints(clip, view)
            self._footprints[key] = [own, *(self._footprints[id(clips[0]), view] if clips else [])]
        return self._footprints[key]

    def window(self, node: Node, view: View) -> Window:
        """Return the pixels around a node's own shape in a view."""
        if (id(node), view) not in self._windows:
            window = Window(0, 0, 0, 0)
            if boxes := [Window.around(box) for box in self.stage.screen_bounds(node)]:
                lefts, lows, rights, highs = zip(*boxes, strict=True)
                window = Window(min(lefts), min(lows), max(rights), max(highs))
            if view.camera is not None and view.camera.viewport is not None:
                window = window.meet(Window.around(view.camera.viewport))
            self._windows[id(node), view] = window
        return self._windows[id(node), view]

    def pixels(self, footprint: Footprint, window: Window, *, surely: bool) -> Pixels:
        """Return a new array of the window's pixels that a shape surely, or possibly, holds."""
        if self.is_careful:
            xs, ys = window.centres()
            tries = [footprint.holds(xs + dx, ys + dy) for dx, dy in _NUDGES]
            return functools.reduce(np.logical_and if surely else np.logical_or, tries)
        own = self.window(footprint.node, footprint.view)
        if max(own.size) > TILE or not footprint.view.shows(footprint.node):
            return footprint.holds(*window.centres())
        if footprint not in self._rasters:
            if len(self._rasters) == _RASTERS_KEPT:
                del self._rasters[next(iter(self._rasters))]
            self._rasters[footprint] = footprint.holds(*own.centres())
        pixels, shared = np.zeros(window.size, np.bool_), own.meet(window)
        if min(shared.size) > 0:
            pixels[cut(shared, window)] = self._rasters[footprint][cut(shared, own)]
        return pixels


def cut(inner: Window, outer: Window) -> tuple[slice, slice]:
    """Return where one window's pixels are in an array of those of another, around it."""
    rows = slice(inner.low - outer.low, inner.high - outer.low)
    return rows, slice(inner.left - outer.left, inner.right - outer.left)
