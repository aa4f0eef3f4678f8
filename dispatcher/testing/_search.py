"""Finding the pixels of a node that input reaches, with few real picks.

Each pick that meets something else rules out every pixel that this blocker takes up. So a search
costs about as many picks as there are things in the way, whatever the size of the node.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from dispatcher.testing._footprints import Footprint, View, Window
from dispatcher.testing._rasters import Pixels
from dispatcher.testing._screen import TILE, Screen, cut
from scenegraph import Node, Vector2

# None if input gets through at a screen point, or else the nodes that together keep it out.
Probe: TypeAlias = Callable[[float, float], Sequence[Node] | None]
Offsets: TypeAlias = Sequence[tuple[int, int]]

MOST_WINDOWS = 20_000
_BLOCKERS_KEPT = 3
_CHECKS_OF_AREA = 4
_ONE_PIXEL: Offsets = [(0, 0)]


class Spot(NamedTuple):
    """A point that input reaches, and whether the whole disc that was asked for fits there."""

    point: Vector2
    is_roomy: bool


def disc(diameter: float) -> Offsets:
    """Return the centre of a disc and eight pixels just inside its rim, as (x, y) steps."""
    radius = max(math.ceil(diameter) - 1, 0) // 2
    slant = round(radius / math.sqrt(2))
    rim = [(radius, 0), (-radius, 0), (0, radius), (0, -radius)]
    rim += [(x, y) for x in (slant, -slant) for y in (slant, -slant)]
    return list(dict.fromkeys([(0, 0), *rim]))


class Search:
    """Looks for a spot on shapes, and notes what was in the way."""

    def __init__(self, screen: Screen, probe: Probe, room: Offsets = _ONE_PIXEL) -> None:
        self._screen = screen
        self._probe = probe
        self._room = room
        self._margin = max(x for x, _ in room)
        self._wide_blockers: list[list[Footprint]] = []
        self._blocked: Counter[int] = Counter()
        self._blockers: dict[int, tuple[Node, Vector2]] = {}
        self._latest_miss: tuple[float, float, Sequence[Node]] | None = None
        self.clip: Node | None = None
        """The latest ancestor that was seen to clip some of a shape away."""
        self.area = 0
        """The pixels that input reaches, complete only if no roomy spot was found."""
        self.gave_up = False

    def run(self, part: Node) -> Spot | None:
        """Return a roomy spot on a node's own shape, or else any, or else None."""
        best = None
        with np.errstate(all="ignore"):
            for view in self._screen.views:
                if view.shows(part):
                    best = self._search_view(part, view) or best
                    if best is not None and best.is_roomy:
                        break
        return best

    def fits_at(self, point: Vector2) -> bool:
        """Return whether input gets through at a point, and all round it."""
        for dx, dy in self._room:
            x, y = point.x + dx, point.y + dy
            if (nodes := self._probe(x, y)) is not None:
                self._latest_miss = x, y, nodes
                return False
        return True

    def covers(self) -> list[Node]:
        """Return the nodes that were in the way, the one that ruled out most pixels first."""
        return [self._blockers[key][0] for key, _ in self._blocked.most_common()]

    def blocked_at(self, cover: Node) -> Vector2:
        """Return a point at which one of `covers` was in the way."""
        return self._blockers[id(cover)][1]

    def _search_view(self, part: Node, view: View) -> Spot | None:
        shapes = self._screen.footprints(part, view)
        self._wide_blockers = []
        best = None
        pending = [self._clipped_window(shapes)]
        for _ in range(MOST_WINDOWS):
            if not pending:
                return best
            window = pending.pop()
            if min(window.size) == 0:
                continue
            if max(window.size) <= TILE:
                best = self._search_tile(shapes, window) or best
                if best is not None and best.is_roomy:
                    return best
            elif not self._is_ruled_out(shapes, window):
                found = self._sound(shapes, window)
                if isinstance(found, Spot):
                    return found
                pending += found
        self.gave_up = True
        return best

    def _clipped_window(self, shapes: list[Footprint]) -> Window:
        view = shapes[0].view
        window = self._screen.window(shapes[0].node, view)
        for clip in shapes[1:]:
            if view.shows(clip.node) and min(window.size) > 0:
                whole, window = window, window.meet(self._screen.window(clip.node, view))
                self.clip = self.clip if window == whole else clip.node
        return window

    def _is_ruled_out(self, shapes: list[Footprint], window: Window) -> bool:
        own = shapes[0]
        for shape in shapes:
            if shape.verdict(window) is False:
                self.clip = self.clip if shape is own else shape.node
                return True
        return any(self._hides(blocker, own, window) for blocker in self._wide_blockers)

    def _sound(self, shapes: list[Footprint], window: Window) -> Spot | list[Window]:
        """Probe the middle of a large window. Return a spot, or the parts that may hold one."""
        x, y = (window.left + window.right) // 2, (window.low + window.high) // 2
        point = Vector2(x + 0.5, y + 0.5)
        if not self._is_surely_on(shapes[0], x, y):
            return window.halves()
        nodes = self._probe(*point)
        if nodes is None:
            return Spot(point, True) if self.fits_at(point) else window.halves()
        blocker, shared = self._footprints_at(nodes, x, y), window
        for shape in blocker:
            shared = shared.meet(self._screen.window(shape.node, shape.view))
        if not (blocker and min(shared.size) > 0 and self._hides(blocker, shapes[0], shared)):
            return window.halves()
        # The blockers of the windows nearby are the likeliest to hide the next one.
        self._wide_blockers = [blocker, *self._wide_blockers[:_BLOCKERS_KEPT]]
        self._blame(nodes[0], math.prod(shared.size), x, y)
        return window.without(shared)

    def _hides(self, blocker: list[Footprint], own: Footprint, window: Window) -> bool:
        # Through a camera, one shape may pierce another anywhere. Tiles look at each pixel.
        return own.view.camera is None and all(
            shape.is_twin_of(own) or shape.verdict(window) for shape in blocker
        )

    def _footprints_at(self, nodes: Sequence[Node], x: int, y: int) -> list[Footprint]:
        """Return the shapes and clips of some nodes, in the front view that has each at a pixel."""
        screen, pixel = self._screen, Window(x, y, x + 1, y + 1)
        found: list[Footprint] = []
        for node in nodes:
            views = [view for view in screen.views if view.shows(node)]
            if len(views) > 1:
                views = [view for view in views if self._is_at(node, view, pixel)]
            if not views or node.shape is None:
                return []
            found += screen.footprints(node, views[0])
        return found

    def _is_at(self, node: Node, view: View, pixel: Window) -> bool:
        if min(self._screen.window(node, view).meet(pixel).size) == 0:
            return False
        shapes = self._screen.footprints(node, view)
        return all(shape.holds(*pixel.centres()).all() for shape in shapes)

    def _search_tile(self, shapes: list[Footprint], tile: Window) -> Spot | None:
        own = shapes[0]
        whole = self._screen.window(own.node, own.view)
        # A disc may lie across two tiles.
        window = tile if tile == whole else tile.grown(self._margin).meet(whole)
        open_ = self._screen.pixels(own, window, surely=False)
        for clip in shapes[1:]:
            before = np.count_nonzero(open_)
            open_ &= self._screen.pixels(clip, window, surely=False)
            if np.count_nonzero(open_) < before:
                self.clip = clip.node
        self._use_latest_miss(own, window, open_)
        point = self._settle(own, window, open_, _ONE_PIXEL)
        if point is None:
            return None
        roomy = self._settle(own, window, open_, self._room) if self._margin else point
        if roomy is not None:
            return Spot(roomy, True)
        self._weed(own, window, open_)
        self.area += int(np.count_nonzero(open_[cut(tile, window)]))
        return Spot(point, False)

    def _use_latest_miss(self, own: Footprint, window: Window, open_: Pixels) -> None:
        if self._latest_miss is not None:
            x, y, nodes = self._latest_miss
            column, row = x - window.left - 0.5, y - window.low - 0.5
            rows, columns = window.size
            is_on_pixel = column % 1 == row % 1 == 0 and 0 <= column < columns and 0 <= row < rows
            if is_on_pixel and open_[int(row), int(column)]:
                self._close(own, window, open_, int(column), int(row), nodes)

    def _settle(
        self, own: Footprint, window: Window, open_: Pixels, room: Offsets
    ) -> Vector2 | None:
        """Try the open pixels that have room, closing those that fail, until one holds."""
        margin = max(x for x, _ in room)
        while (middle := _middle(_with_room(open_, room) if margin else open_)) is not None:
            column, row = middle[0] + margin, middle[1] + margin
            if all(self._try(own, window, open_, column + x, row + y) for x, y in room):
                return Vector2(window.left + column + 0.5, window.low + row + 0.5)
        return None

    def _weed(self, own: Footprint, window: Window, open_: Pixels) -> None:
        """Look for further blockers among the open pixels, so that their count can be trusted."""
        while True:
            places = np.flatnonzero(open_)
            shares = range(_CHECKS_OF_AREA)
            chosen = {int(places[(len(places) - 1) * n // shares[-1]]) for n in shares}
            cells = [divmod(place, open_.shape[1]) for place in sorted(chosen)]
            if all(self._try(own, window, open_, column, row) for row, column in cells):
                return

    def _try(self, own: Footprint, window: Window, open_: Pixels, column: int, row: int) -> bool:
        """Probe one pixel. If it fails, close it and all that must fail for the same reason."""
        nodes = self._probe(window.left + column + 0.5, window.low + row + 0.5)
        if nodes is not None:
            self._close(own, window, open_, column, row, nodes)
        return nodes is None

    def _close(
        self,
        own: Footprint,
        window: Window,
        open_: Pixels,
        column: int,
        row: int,
        nodes: Sequence[Node],
    ) -> None:
        x, y = window.left + column, window.low + row
        before = int(np.count_nonzero(open_))
        open_[row, column] = False
        blocker = self._footprints_at(nodes, x, y)
        # Off the very edge of its own shape, what was hit may as well be behind it.
        if blocker and (not self._screen.is_careful or self._is_surely_on(own, x, y)):
            open_ &= ~self._shadow(blocker, own, window, column, row)
            self._blame(nodes[0], before - int(np.count_nonzero(open_)), x, y)

    def _is_surely_on(self, own: Footprint, x: int, y: int) -> bool:
        pixel, shapes = Window(x, y, x + 1, y + 1), self._screen.footprints(own.node, own.view)
        return all(self._screen.pixels(shape, pixel, surely=True).all() for shape in shapes)

    def _shadow(
        self, blocker: list[Footprint], own: Footprint, window: Window, column: int, row: int
    ) -> Pixels:
        front = blocker[0]
        shadow = self._screen.pixels(front, window, surely=True)
        for shape in blocker[1:]:
            shadow &= self._screen.pixels(shape, window, surely=True)
        if front.view.camera is not None:
            xs, ys = window.centres()
            left, low, right, high = self._screen.window(front.node, front.view)
            order = np.broadcast_to(front.order_against(own, xs, ys), window.size)
            shadow &= (left < xs) & (xs < right) & (low < ys) & (ys < high)
            shadow &= order == order[row, column]
        return shadow

    def _blame(self, node: Node, pixels: int, x: int, y: int) -> None:
        self._blockers.setdefault(id(node), (node, Vector2(x + 0.5, y + 0.5)))
        self._blocked[id(node)] += pixels


def _with_room(open_: Pixels, room: Offsets) -> Pixels:
    """Return the pixels whose offsets are all open, without the margin in which none can be."""
    margin = max(x for x, _ in room)
    rows, columns = max(open_.shape[0] - 2 * margin, 0), max(open_.shape[1] - 2 * margin, 0)
    fits = np.ones((rows, columns), np.bool_)
    for x, y in room:
        fits &= open_[margin + y : margin + y + rows, margin + x : margin + x + columns]
    return fits


def _middle(pixels: Pixels) -> tuple[int, int] | None:
    """Return the column and row of a true pixel that is likely to be far from an edge."""
    places = pixels.ravel().nonzero()[0]
    if len(places) == 0:
        return None
    row = int(places[len(places) // 2]) // pixels.shape[1]
    columns = pixels[row].nonzero()[0]
    return int(columns[len(columns) // 2]), row
