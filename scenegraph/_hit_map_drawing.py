"""Drawing a hit map with Pillow. This module is imported only when a picture is asked for."""

import colorsys
import itertools
import math
from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from scenegraph._hit_map_lettering import Lettering
from scenegraph._hit_map_sampling import borders
from scenegraph._shapes import Rect

_Point = tuple[float, float]
_Box = tuple[float, float, float, float]

_LEFT, _TOP, _RIGHT, _LINE = 56, 28, 24, 21
_NARROWEST = 560
_MOST_LABELS = 200
_MOST_CALLOUTS = 20
_LONGEST_NAME = 32
_INK, _FAINT, _ALARM = (25, 25, 25), (110, 110, 110), (205, 0, 0)
_GOLDEN = 0.381966


def _colour(number: int) -> tuple[int, ...]:
    """Return a light colour whose hue is far from those of the numbers near it."""
    if number == 0:
        return 255, 255, 255
    hue, light = (0.2 + number * _GOLDEN) % 1, (0.8, 0.86, 0.74)[number % 3]
    return tuple(round(255 * part) for part in colorsys.hls_to_rgb(hue, light, 0.7))


class Drawing:
    """A hit map being drawn. `owners` indexes `names`, in which the first is nobody.

    Each of `names` is a node's own name and its path.
    """

    def __init__(
        self,
        owners: NDArray[np.intc],
        names: list[tuple[str, str]],
        caption: list[tuple[str, str]],
        to_picture: Callable[[_Point], _Point],
    ) -> None:
        self._owners = owners
        self._names = names
        self._to_picture = to_picture
        self._caption = caption
        self._lettering = Lettering(text for _, text in [*names, *caption])
        self._font = self._lettering.font
        self._taken: list[_Box] = []
        self._flagged: _Box = (0, 0, 0, 0)
        self._uses = Counter(name for name, _ in names)
        self._ticks: list[tuple[_Point, str, str]] = []
        edges = borders(owners)
        self._near_edge = edges | borders(edges.astype(np.intc))
        pixels = np.array([_colour(number) for number in range(len(names))], np.uint8)[owners]
        rim = edges & (owners != 0)
        pixels[rim] = pixels[rim] * 0.6
        self._image = Image.fromarray(pixels)
        self._pen = ImageDraw.Draw(self._image)

    def axes(self, area: Rect) -> None:
        """Choose round coordinates to write along the top and the left."""
        rough = max(area.width, area.height) / 10
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
        for n in range(math.ceil(area.x / step), math.floor((area.x + area.width) / step) + 1):
            x = self._to_picture((n * step, area.y))[0]
            self._ticks.append(((_LEFT + x, _TOP), f"{n * step:g}", "ms"))
        for n in range(math.ceil(area.y / step), math.floor((area.y + area.height) / step) + 1):
            y = self._to_picture((area.x, n * step))[1]
            self._ticks.append(((_LEFT, _TOP + y), f"{n * step:g}", "rm"))

    def outlines(self, faint: list[list[_Point]], bold: list[list[_Point]]) -> None:
        """Draw outlines. The faint ones are dotted, and left out along a colour's border."""
        rows, columns = np.indices(self._owners.shape)
        dots = self._traced(faint, 1) & ~self._near_edge & ((rows + 2 * columns) % 5 < 3)
        self._image.paste(_FAINT, mask=Image.fromarray(dots))
        self._image.paste(_ALARM, mask=Image.fromarray(self._traced(bold, 2)))

    def flag(self, outline: list[_Point], name: str) -> None:
        """Name a bold outline, and keep other names out of it where they fit elsewhere."""
        xs, ys = zip(*map(self._to_picture, outline), strict=True)
        self._flagged = min(xs), min(ys), max(xs), max(ys)
        stamp = self._lettering.stamp([self._short(name)])
        x, top = min(zip(xs, ys, strict=True), key=lambda point: point[1])
        half = stamp.width / 2
        x = min(max(x + half, half), self._image.width - half)
        y = min(max(top - 9, 9), self._image.height - 9)
        self._pen.rectangle(_around(stamp, x, y), _ALARM)
        self._write(stamp, _around(stamp, x, y), (255, 255, 255))

    def _traced(self, outlines: list[list[_Point]], width: int) -> NDArray[np.bool_]:
        layer = Image.new("1", self._image.size)
        pen = ImageDraw.Draw(layer)
        for outline in outlines:
            points = [self._to_picture(point) for point in outline + outline[:1]]
            for start, end in itertools.pairwise(points):
                if (line := _within(start, end, layer.size)) is not None:
                    pen.line(line, 1, width)
        return np.array(layer)

    def cross(self, point: _Point) -> None:
        """Mark a point."""
        x, y = self._to_picture(point)
        if -20 < x < self._image.width + 20 and -20 < y < self._image.height + 20:
            _cross(self._pen, x, y)
            self._taken.append((x - 12, y - 12, x + 12, y + 12))

    def labels(self) -> None:
        """Name the largest regions: inside where there is room, and else beside, with a line."""
        flat = self._owners.reshape(-1)
        sizes = np.bincount(flat)
        places = np.split(np.argsort(flat, kind="stable"), np.cumsum(sizes)[:-1])
        largest = [n for n in np.argsort(-sizes, kind="stable") if n and sizes[n]][:_MOST_LABELS]
        regions = {int(n): np.divmod(places[n], self._owners.shape[1]) for n in largest}
        cramped = [n for n, region in regions.items() if not self._label_inside(n, *region)]
        for number in cramped if len(cramped) <= _MOST_CALLOUTS else []:
            ys, xs = regions[number]
            self._label_beside(number, ys, xs, sizes)

    def _texts(self, number: int) -> list[str]:
        """Return what to call a region, best first: its path only if its name is not unique."""
        name, path = self._names[number]
        return [self._short(text) for text in ([name] if self._uses[name] == 1 else [path, name])]

    def _short(self, text: str) -> str:
        text = self._lettering.legible(text)
        return text if len(text) <= _LONGEST_NAME else "..." + text[3 - _LONGEST_NAME :]

    def _is_free(self, box: _Box) -> bool:
        left, top, right, bottom = box
        if left < 0 or top < 0 or right > self._image.width or bottom > self._image.height:
            return False
        return not any(_overlap(box, taken) for taken in self._taken)

    def _owners_in(self, box: _Box) -> NDArray[np.intc]:
        left, top, right, bottom = map(int, box)
        return self._owners[top:bottom, left:right]

    def _write(self, stamp: Image.Image, box: _Box, ink: tuple[int, ...] = _INK) -> None:
        self._image.paste(ink, (int(box[0]), int(box[1])), stamp)
        self._taken.append(box)

    def _label_inside(self, number: int, ys: NDArray[np.intp], xs: NDArray[np.intp]) -> bool:
        spots = [(xs.mean(), ys.mean())]
        some = np.linspace(0, len(xs) - 1, min(len(xs) // 40, 300)).astype(int)
        spots += sorted(zip(xs[some], ys[some], strict=True), key=lambda p: math.dist(p, spots[0]))
        for stamp in (s for text in self._texts(number) for s in self._lettering.stamps(text)):
            # A name with space around it cannot be taken for its neighbour's.
            for space, (x, y) in itertools.product((20, 6, 0), spots):
                box = _around(stamp, x, y, space)
                if space and _overlap(box, self._flagged):
                    continue
                if (self._owners_in(box) == number).all() and self._is_free(box):
                    self._write(stamp, _around(stamp, x, y))
                    return True
        return False

    def _label_beside(
        self, number: int, ys: NDArray[np.intp], xs: NDArray[np.intp], sizes: NDArray[np.intp]
    ) -> None:
        # A dot on a border would point at both of its sides.
        off_centre = np.hypot(xs - xs.mean(), ys - ys.mean())
        nearest = np.lexsort((off_centre, self._near_edge[ys, xs]))[0]
        x, y = float(xs[nearest]), float(ys[nearest])
        stamp = self._lettering.stamp(self._texts(number)[:1])
        ways = [(1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1)]
        places = [
            (x + dx * (gap + stamp.width / 2), y + dy * gap)
            for gap, (dx, dy) in itertools.product((24, 48, 80, 120), ways)
        ]

        def harm(at: _Point) -> float:
            """Add the shares of regions that a label hides to the names that its line crosses."""
            hidden = self._owners_in(_around(stamp, *at))
            line = [(u, v, u, v) for u, v in np.linspace((x, y), at, 20).tolist()]
            crossed = sum(any(_overlap(step, box) for step in line) for box in self._taken)
            return crossed + round(float((1 / sizes[hidden[hidden != 0]]).sum()), 1)

        if free := [at for at in places if self._is_free(_around(stamp, *at))]:
            at = min(free, key=harm)
            self._pen.line([(x, y), at], _INK)
            self._pen.ellipse((x - 1, y - 1, x + 1, y + 1), _INK)
            self._pen.rectangle(_around(stamp, *at), _colour(number), _INK)
            self._write(stamp, _around(stamp, *at))

    def with_caption(self) -> Image.Image:
        """Return the finished picture, with its axes and a line for each (symbol, text)."""
        (width, height), lines = self._image.size, self._caption
        texts = [self._lettering.legible(text)[:160] for _, text in lines]
        widest = max(width, _NARROWEST, *(30 + round(self._font.getlength(t)) for t in texts))
        size = _LEFT + widest + _RIGHT, _TOP + height + _LINE * (len(lines) + 1)
        page = Image.new("RGB", size, (244, 244, 244))
        page.paste(self._image, (_LEFT, _TOP))
        pen = ImageDraw.Draw(page)
        pen.rectangle((_LEFT - 1, _TOP - 1, _LEFT + width, _TOP + height), outline=_FAINT)
        for (x, y), text, anchor in self._ticks:
            dx, dy = (0, -1) if anchor == "ms" else (-1, 0)
            pen.line([(x + dx, y + dy), (x + 5 * dx, y + 5 * dy)], _FAINT)
            pen.text((x + 8 * dx, y + 8 * dy), text, _FAINT, self._font, anchor)
        for row, ((symbol, _), text) in enumerate(zip(lines, texts, strict=True), 1):
            y = _TOP + height + _LINE * row
            _symbol(pen, symbol, _LEFT + 10, y)
            pen.text((_LEFT + 30, y), text, _INK, self._font, "lm")
        return page


def _overlap(a: _Box, b: _Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _around(stamp: Image.Image, x: float, y: float, space: float = 0) -> _Box:
    across, down = stamp.width / 2 + space, stamp.height / 2 + space
    return x - across, y - down, x + across, y + down


def _within(start: _Point, end: _Point, size: tuple[int, int]) -> list[_Point] | None:
    """Cut a line down to the picture, because Pillow walks every pixel of it, seen or not."""
    first, last = 0.0, 1.0
    for a, b, limit in zip(start, end, size, strict=True):
        if a != b:
            enters, leaves = sorted([(-4 - a) / (b - a), (limit + 4 - a) / (b - a)])
            first, last = max(first, enters), min(last, leaves)
        elif not -4 <= a <= limit + 4:
            return None
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    return [(x + t * dx, y + t * dy) for t in (first, last)] if first <= last else None


def _cross(pen: ImageDraw.ImageDraw, x: float, y: float) -> None:
    for colour, width, arm in [((255, 255, 255), 6, 8), (_ALARM, 3, 7)]:
        pen.line([(x - arm, y - arm), (x + arm, y + arm)], colour, width)
        pen.line([(x - arm, y + arm), (x + arm, y - arm)], colour, width)


def _symbol(pen: ImageDraw.ImageDraw, symbol: str, x: int, y: int) -> None:
    if symbol == "cross":
        _cross(pen, x, y)
    elif symbol == "bold":
        pen.rectangle((x - 10, y - 6, x + 10, y + 6), outline=_ALARM, width=2)
    elif symbol == "faint":
        for left in range(x - 10, x + 10, 4):
            pen.line([(left, y), (left + 1, y)], _FAINT)
    elif symbol == "colours":
        for number, left in enumerate(range(x - 10, x + 10, 7), 1):
            pen.rectangle((left, y - 6, left + 6, y + 6), _colour(number))
