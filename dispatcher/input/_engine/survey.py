"""Where nodes are on screen, and what keeps a pointer from them."""

from typing import Any

from dispatcher.core._kinds import Skip
from dispatcher.input._engine.view import Eye, View
from dispatcher.input._reports import Sighting
from scenegraph import Rect, Vector2
from scenegraph._engine import order, transform, tree
from scenegraph._engine.bulk import record_of
from scenegraph._engine.line import Line
from scenegraph._engine.numbers import INFINITY, Quad, Triple, finite, triple, vector2
from scenegraph._engine.record import Record


def _eyes_on(view: View, record: Record) -> list[Eye | None]:
    if not view.cameras:
        return [None]
    return [eye for eye in view.eyes() if eye.record.layers & record.layers]


def to_screen(view: View, node: object, point: object) -> Vector2 | None:
    record = record_of(node, "node")
    world = transform.world_of(record).apply(triple(point, "point", 0.0))
    for eye in _eyes_on(view, record):
        place = (world[0], world[1]) if eye is None else eye.to_screen(world)
        if place is not None and (eye is None or eye.covers(place[0], place[1])):
            return vector2(place[0], place[1])
    return None


def _corner(record: Record, number: int) -> Triple:
    """Return a corner of a shape's box in the world. The first four are those of a flat one."""
    form = record.form
    if form is None:
        return transform.world_of(record).apply((0.0, 0.0, 0.0))
    low, high = form.low, form.high
    x, y = high[0] if number & 1 else low[0], high[1] if number & 2 else low[1]
    return transform.world_of(record).apply((x, y, high[2] if number & 4 else low[2]))


def boxes_on_screen(view: View, record: Record) -> list[Quad]:
    """Return left, low, right and high around a node's shape or origin, for each of its views."""
    boxes: list[Quad] = []
    form = record.form
    corners = 4 if form is None or form.low[2] == form.high[2] else 8
    for eye in _eyes_on(view, record):
        left, low, right, high = INFINITY, INFINITY, -INFINITY, -INFINITY
        is_partly_behind = False
        for number in range(corners):
            corner = _corner(record, number)
            place = (corner[0], corner[1]) if eye is None else eye.to_screen(corner)
            if place is None:
                is_partly_behind = True
            else:
                left, right = min(left, place[0]), max(right, place[0])
                low, high = min(low, place[1]), max(high, place[1])
        if eye is not None and left <= right:
            near, far = eye.viewport.low, eye.viewport.high
            if is_partly_behind:
                left, low, right, high = near[0], near[1], far[0], far[1]
            left, right = max(left, near[0]), min(right, far[0])
            low, high = max(low, near[1]), min(high, far[1])
        if left <= right and low <= high:
            boxes.append((left, low, right, high))
    return boxes


def screen_bounds(view: View, node: object) -> list[Rect]:
    record = record_of(node, "node")
    boxes = [] if record.form is None else boxes_on_screen(view, record)
    return [Rect(left, low, right - left, high - low) for left, low, right, high in boxes]


def _is_met(record: Record, line: Line) -> bool:
    form = record.form
    local = None if form is None else line.into(transform.world_of(record))
    return form is not None and local is not None and form.meet(local) != INFINITY


def sightings(view: View, x: object, y: object) -> list[Sighting]:
    sight = view.look(finite(x, "x"), finite(y, "y"))
    found: dict[Record, Sighting] = {}
    for contact in view.contacts_of(sight):
        record = contact.record
        if contact.passes:
            culprit = next(above for above in tree.lineage(record) if above.pass_through)
            found[record] = Sighting(record.node, Skip.PASS_THROUGH, culprit.node)
        elif sight.hit is None or sight.hit is record:
            found[record] = Sighting(record.node, None, None)
        else:
            found[record] = Sighting(record.node, Skip.COVERED, sight.hit.node)
    hits = list(found.values())
    everything = tree.subtree(view.engine.registry.scene.root)
    missed: dict[Record, Sighting] = {}
    for camera, line, layers in view.lines(sight.x, sight.y):
        for record in everything:
            if record not in found and _is_met(record, line):
                is_on_layer = layers < 0 or record.layers & layers != 0
                if is_on_layer or record not in missed:
                    missed[record] = _why_missed(
                        view, record, line, None if is_on_layer else camera
                    )
    if not missed:
        return hits
    in_order = order.front_to_back([*found, *missed])
    # Hits keep the order that input meets them in, which in 3D is not the draw order.
    hits.reverse()
    return [hits.pop() if r in found else missed[r] for r in in_order if r in found or r in missed]


def _why_missed(view: View, record: Record, line: Line, blind_camera: Any) -> Sighting:
    lineage = tree.lineage(record)
    for above in reversed(lineage):
        if not above.visible:
            return Sighting(record.node, Skip.HIDDEN, above.node)
    root = view.engine.input_root()
    if not tree.is_within(record, root):
        return Sighting(record.node, Skip.OUTSIDE_MODAL, root.node)
    if blind_camera is None:
        for above in lineage:
            if above.clip and above.form is not None and not _is_met(above, line):
                return Sighting(record.node, Skip.CLIPPED, above.node)
    return Sighting(record.node, Skip.WRONG_LAYER, record.node)
