"""Dragging and dropping."""

from typing import Final, final

from dispatcher.core._engine.guard import Faults
from dispatcher.core._engine.targeted import Opening
from dispatcher.input._engine.courier import Courier, Pointer, attempt, listens
from dispatcher.input._engine.hover import Crossings
from dispatcher.input._engine.press import Press
from dispatcher.input._engine.view import Sight
from dispatcher.input._events import (
    DragCancel,
    DragEnd,
    DragEnter,
    DragLeave,
    DragMove,
    DragStart,
    Drop,
    PointerCancel,
)
from scenegraph._engine import transform, tree
from scenegraph._engine.numbers import vector2
from scenegraph._engine.record import IDENTITY, Record

_TAKES_DRAGS: Final[tuple[object, ...]] = (DragStart, DragMove)


@final
class Drag:
    __slots__ = ("grip", "moves", "opening", "over", "version", "x", "y")

    def __init__(self, courier: Courier, press: Press, opening: Opening) -> None:
        self.opening: Final = opening
        self.moves: Final = courier.channel(DragMove)
        self.over = Crossings(courier, DragEnter, DragLeave, opening.path[0].node)
        # The screen point that the steps so far add up to.
        self.x = press.start_x
        self.y = press.start_y
        # The world point that was grabbed, which sets the depth of the steps in 3D.
        self.grip = courier.view.land(press.pointer.camera, self.x, self.y, press.pressed)[1]
        # The scene's version when `over` was last brought up to date.
        self.version = -1


def offer(courier: Courier, press: Press, faults: Faults) -> None:
    """Offer a press that has moved to the nodes on its path, nearest first."""
    for record in courier.path(press.pressed):
        if not press.is_live():
            return
        if not listens(record, _TAKES_DRAGS):
            continue
        # A card in a scroller must not scroll it, so a drag does not bubble to its rivals.
        path = [r for r in courier.path(record) if r is record or not listens(r, _TAKES_DRAGS)]
        opening = Opening(path)
        drag = Drag(courier, press, opening)
        event = courier.pointer_event(courier.channel(DragStart), record, press.pointer)
        event.pressed, event.start = press.pressed.node, vector2(press.start_x, press.start_y)
        event.is_declined = False
        needs_no_start = not listens(record, _TAKES_DRAGS[:1])
        attempt(faults, courier.open, event, opening)
        if opening.reached_target() and not event.is_declined:
            if needs_no_start:
                # It hears the rest, even if it has a listener for the start that is disabled.
                opening.note_heard(len(path))
            _take_over(courier, press, drag, faults)
            return
        if event.is_declined:
            opening.leave_out_last_seat()
        courier.close_at(courier.channel(DragCancel), opening, press.pointer, faults)
        if not event.is_declined:
            return


def _take_over(courier: Courier, press: Press, drag: Drag, faults: Faults) -> None:
    taker = drag.opening.path[0]
    press.drag = drag
    if taker is press.pressed:
        press.is_spent = True
        return
    # What befell the pressed node in the meantime no longer matters; what befell the taker does.
    press.hand_to(taker)
    press.is_broken = False
    courier.engine.watcher.notice()
    cancel_down(courier, press, faults)
    touch_id = press.touch_id()
    if touch_id is not None:
        attempt(faults, courier.engine.touches.hand_over, touch_id, taker)


def cancel_down(courier: Courier, press: Press, faults: Faults) -> None:
    down, press.down = press.down, None
    if down is not None:
        courier.close_at(courier.channel(PointerCancel), down, press.pointer, faults)


def step(courier: Courier, press: Press, drag: Drag, faults: Faults) -> bool:
    """Send the move since the previous step, and return whether it was stopped."""
    pointer, record = press.pointer, press.target
    if not press.is_live() or (pointer.x == drag.x and pointer.y == drag.y):
        return False
    pointer.camera = courier.view.camera_for(press.pressed, pointer.camera)
    dx, dy = _step_in_parent(courier, pointer, drag, record)
    event = courier.pointer_event(drag.moves, record, pointer)
    delta, across, along = vector2(dx, dy), pointer.x - drag.x, pointer.y - drag.y
    event.delta = delta
    event.screen_delta = delta if dx == across and dy == along else vector2(across, along)
    drag.x, drag.y = pointer.x, pointer.y
    drag.version = -1
    is_stopped = courier.repeat(event, drag.opening, drag.moves)
    recheck(courier, press, drag, faults)
    return is_stopped


def _step_in_parent(
    courier: Courier, pointer: Pointer, drag: Drag, record: Record
) -> tuple[float, float]:
    space = IDENTITY if record.parent is None else transform.world_of(record.parent)
    before = courier.view.line_through(pointer.camera, drag.x, drag.y).into(space)
    after = courier.view.line_through(pointer.camera, pointer.x, pointer.y).into(space)
    if before is None or after is None or before.dz == 0.0 or after.dz == 0.0:
        return 0.0, 0.0
    depth = space.undo(drag.grip, space.determinant())[2]
    x0, y0, _ = before.at((depth - before.z) / before.dz)
    x1, y1, _ = after.at((depth - after.z) / after.dz)
    return x1 - x0, y1 - y0


def _under(courier: Courier, press: Press) -> tuple[Sight, Pointer]:
    """Return what is under the dragged subtree, and the pointer as seen from there."""
    held = press.pointer
    sight = courier.view.look_past(held.x, held.y, press.target)
    pointer = Pointer(held.x, held.y, held.button, held.touch_id)
    pointer.modifiers, pointer.camera = held.modifiers, sight.camera
    return sight, pointer


def _has_somewhere_to_land(courier: Courier, press: Press) -> bool:
    return not tree.is_within(courier.engine.input_root(), press.target)


def is_stale(courier: Courier, drag: Drag) -> bool:
    return drag.version != courier.engine.registry.scene.version or bool(courier.view.cameras)


def recheck(courier: Courier, press: Press, drag: Drag, faults: Faults) -> None:
    """Send the enters and leaves that the drag's place calls for."""
    if not press.is_live() or not is_stale(courier, drag):
        return
    drag.version = courier.engine.registry.scene.version
    is_followed = bool(drag.over.entered) or drag.over.is_heard()
    if is_followed and _has_somewhere_to_land(courier, press):
        sight, pointer = _under(courier, press)
        drag.over.move_to(sight.hit, pointer, faults)


def _is_ending_heard(courier: Courier, drag: Drag) -> bool:
    if drag.over.entered or courier.is_heard(courier.channel(Drop)):
        return True
    return courier.is_heard_along(courier.channel(DragEnd), drag.opening.path)


def drop(courier: Courier, press: Press, drag: Drag, faults: Faults) -> bool:
    """End a drag where it is, and return whether that was stopped."""
    if not _is_ending_heard(courier, drag):
        press.drag = None
        return False
    sight, pointer = _under(courier, press)
    press.drag = None
    source = press.target
    if _has_somewhere_to_land(courier, press):
        target = courier.target_for(sight.hit)
        event = courier.pointer_event(courier.channel(Drop), target, pointer)
        event.source = source.node
        attempt(faults, courier.send, event, courier.path(target))
    drag.over.clear(pointer, faults)
    event = courier.pointer_event(courier.channel(DragEnd), source, press.pointer)
    event.dropped_on = None if sight.hit is None else sight.hit.node
    if not courier.close(event, drag.opening, faults, True):
        return False
    courier.close_at(courier.channel(DragCancel), drag.opening, press.pointer, faults)
    return True


def cancel(courier: Courier, press: Press, faults: Faults) -> None:
    drag, press.drag = press.drag, None
    if drag is not None:
        drag.over.clear(press.pointer, faults)
        courier.close_at(courier.channel(DragCancel), drag.opening, press.pointer, faults)
