"""A picture of who gets a press at each point."""

import functools
import io
import math
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from scenegraph._engine.numbers import finite, quad, sequence
from scenegraph._hit_map_sampling import sample
from scenegraph._node import Node
from scenegraph._shapes import Box, Circle, Polygon, Rect, Sphere, form_of
from scenegraph._values import Numbers

Pick = Callable[[float, float], Node | None]
Project = Callable[[Node, tuple[float, float]], Sequence[float] | None]
_Point = tuple[float, float]
_Box = tuple[float, float, float, float]

_LONGER_SIDE = (560, 900)
# Around a marked point, no more than this is shown, so that a vast backdrop hides no detail.
# A crowded scene is shown from closer, which also takes fewer picks.
_NEIGHBOURHOOD, _CROWDED_NEIGHBOURHOOD, _CROWD = 1000, 250, 500
_MOST_OUTLINES = 60


class HitMap:
    """Colours each pixel by the node that `pick(x, y)` returns there, as things stand at the call.

    `area` is the (x, y, width, height) to show, and by default holds the shown shapes under
    `root`. `mark` is a point to put a cross on, and `missed` a node to outline boldly.
    `project(node, point)` takes a point of a node's own space to `pick`'s, by default the world.
    Drawing needs Pillow. Jupyter shows the picture.
    """

    def __init__(
        self,
        root: Node,
        pick: Pick,
        *,
        area: Numbers | None = None,
        mark: Numbers | None = None,
        missed: Node | None = None,
        project: Project = Node.local_to_world,
        y_up: bool = False,
    ) -> None:
        shown = [node for node in root.traverse_visible() if node.shape is not None]
        sought = [] if missed is None else [n for n in missed.traverse() if n.shape is not None]
        sought = sought[:1] if sought and sought[0] is missed else sought[:_MOST_OUTLINES]
        outlines = {id(node): _outline(node, project) for node in [*shown, *sought]}
        self._mark = None if mark is None else _point(mark)
        self._y_up = y_up
        self._area = _fit(shown, sought, outlines, self._mark) if area is None else _checked(area)
        longer = max(self._area.width, self._area.height)
        self._scale = min(max(longer, _LONGER_SIDE[0]), _LONGER_SIDE[1]) / longer
        self._nodes: list[Node | None] = [None]
        self._numbers = {id(None): 0}
        self._owners = sample(
            functools.partial(self._number_at, pick),
            max(round(self._area.width * self._scale), 1),
            max(round(self._area.height * self._scale), 1),
            [seed for outline in outlines.values() for seed in self._seeds(outline)],
        )
        self._missed = missed
        self._bold = [outlines[id(node)] for node in sought]
        flat = [node for node in shown if not isinstance(node.shape, Box | Sphere)]
        self._faint = [outlines[id(node)] for node in flat] if len(flat) <= _MOST_OUTLINES else []
        self._marked_node = None if self._mark is None else pick(*self._mark)
        self._unhit = [
            n for n in shown if id(n) not in self._numbers and self._is_in_view(outlines[id(n)])
        ]

    @property
    def area(self) -> Rect:
        """What the picture shows, in the coordinates of `pick`."""
        return self._area

    def node_at(self, x: float, y: float) -> Node | None:
        """Return the node whose colour the picture has at a point within `area`."""
        column, row = map(math.floor, self._to_picture((finite(x, "x"), finite(y, "y"))))
        rows, columns = self._owners.shape
        if not (0 <= column < columns and 0 <= row < rows):
            raise ValueError(f"({x}, {y}) is outside the hit map, which shows {self._area}")
        node: Node | None = self._nodes[self._owners[row, column]]
        return node

    def png(self) -> bytes:
        """Return the picture as a PNG file's bytes."""
        try:
            from scenegraph._hit_map_drawing import Drawing
        except ModuleNotFoundError as error:
            error.add_note("Drawing a hit map needs Pillow: pip install pillow")
            raise
        names = [(_own_name(node), _name(node)) for node in self._nodes]
        drawing = Drawing(self._owners, names, self._caption(), self._to_picture)
        drawing.axes(self._area)
        drawing.outlines(self._faint, self._bold)
        if points := [point for outline in self._bold for point in outline]:
            drawing.flag(points, _name(self._missed))
        if self._mark is not None:
            drawing.cross(self._mark)
        drawing.labels()
        file = io.BytesIO()
        drawing.with_caption().save(file, "PNG")
        return file.getvalue()

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the picture as a PNG file, and return its path."""
        Path(path).write_bytes(self.png())
        return Path(path)

    def _repr_png_(self) -> bytes:
        return self.png()

    def _caption(self) -> list[tuple[str, str]]:
        lines = [("colours", "Each colour is the node that gets a press there. White: no node.")]
        if self._faint:
            lines.append(("faint", "The edge of a shape, where it is covered or clipped."))
        if self._bold:
            lines.append(("bold", f"The shape of {_name(self._missed)}, which was aimed at."))
        if self._mark is not None:
            x, y = (round(value, 2) for value in self._mark)
            lines.append(
                ("cross", f"A press at ({x:g}, {y:g}) goes to {_name(self._marked_node)}.")
            )
        if self._unhit:
            names = ", ".join(_name(node) for node in self._unhit[:5])
            rest = f" and {len(self._unhit) - 5:,} more" if len(self._unhit) > 5 else ""
            lines.append(("", f"Never the target here: {names}{rest}."))
        return lines

    def _number_at(self, pick: Pick, column: int, row: int) -> int:
        area, down = self._area, (row + 0.5) / self._scale
        y = area.y + (area.height - down if self._y_up else down)
        node = pick(area.x + (column + 0.5) / self._scale, y)
        if id(node) not in self._numbers:
            self._numbers[id(node)] = len(self._nodes)
            self._nodes.append(node)
        return self._numbers[id(node)]

    def _to_picture(self, point: _Point) -> _Point:
        area, along = self._area, point[1] - self._area.y
        down = area.height - along if self._y_up else along
        return (point[0] - area.x) * self._scale, down * self._scale

    def _seeds(self, outline: list[_Point]) -> list[tuple[int, int]]:
        """Return pixels that a shape is likely to hold: its middle, and just inside its corners."""
        if not outline:
            return []
        points = [complex(*self._to_picture(point)) for point in outline]
        middle = sum(points) / len(points)
        inset = [p + (middle - p) / max(abs(middle - p) / 1.5, 1) for p in points]
        return [(math.floor(p.real), math.floor(p.imag)) for p in [middle, *inset]]

    def _is_in_view(self, outline: list[_Point]) -> bool:
        x, y, width, height = self._area
        return bool(outline) and _meet(_around(outline), (x, y, x + width, y + height)) is not None


def _name(node: Node | None) -> str:
    return "no node" if node is None else node.path


def _own_name(node: Node | None) -> str:
    return node.name if node is not None and node.name else _name(node).rpartition("/")[2]


def _point(value: Any) -> _Point:
    x, y = sequence(value, "mark", 2, 2)
    return finite(x, "mark's x"), finite(y, "mark's y")


def _checked(area: Numbers) -> Rect:
    rect = Rect(*quad(area, "area"))
    if not (rect.width and rect.height):
        raise ValueError(f"a hit map's area must have a width and a height, not {rect}")
    return rect


def _outline(node: Node, project: Project) -> list[_Point]:
    """Return a shape's edge, or else its bounds. It is empty if any of it cannot be projected."""
    shape, form = node.shape, form_of(node.shape)
    assert form is not None
    (left, low, _), (right, high, _) = form.low, form.high
    points: Sequence[_Point] = [(left, low), (right, low), (right, high), (left, high)]
    if isinstance(shape, Polygon):
        points = shape.points
    elif isinstance(shape, Circle | Sphere):
        x, y, radius = (left + right) / 2, (low + high) / 2, shape.radius
        turns = [math.tau * step / 48 for step in range(48)]
        points = [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]
    placed = [project(node, point) for point in points]
    outline = [(place[0], place[1]) for place in placed if place is not None]
    return outline if len(outline) == len(points) else []


def _around(points: Sequence[_Point]) -> _Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _meet(a: _Box, b: _Box) -> _Box | None:
    box = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
    return box if box[0] <= box[2] and box[1] <= box[3] else None


def _fit(
    shown: list[Node], sought: list[Node], outlines: dict[int, list[_Point]], mark: _Point | None
) -> Rect:
    """Return a rectangle around what clips leave of the shapes, the missed node and the mark."""
    points = [point for node in sought for point in outlines[id(node)]]
    for node in shown:
        box = _around(outlines[id(node)]) if outlines[id(node)] else None
        for above in node.traverse_ancestors():
            if box is not None and above.clip and outlines.get(id(above)):
                box = _meet(box, _around(outlines[id(above)]))
        points += [] if box is None else [box[:2], box[2:]]
    box = _around([*points, mark] if mark else points or [(0, 0), (100, 60)])
    if mark is not None:
        x, y = mark
        near = _NEIGHBOURHOOD if len(shown) <= _CROWD else _CROWDED_NEIGHBOURHOOD
        box = _meet(box, (x - near, y - near, x + near, y + near))
    assert box is not None
    left, low, right, high = box
    margin = max(right - left, high - low) / 20 or 50
    # Whole coordinates keep the picture's pixels on the screen's.
    if margin >= 5:
        left, low, right, high, margin = map(round, (left, low, right, high, margin))
    return Rect(left - margin, low - margin, right - left + 2 * margin, high - low + 2 * margin)
