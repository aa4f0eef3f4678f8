"""Ill-formed input from a host, the clock, and what the Stage keeps alive."""

import gc
import math
import threading
import weakref
from fractions import Fraction

import numpy as np
import pytest
from stage_rig import DRAG, HOVER, KEYS, PRESS, fail

import dispatcher as d
from dispatcher import ControllerAxis, ControllerButton, Key
from scenegraph import Node, OrthographicCamera, Rect, Scene


def test_ends_without_beginnings_are_not_heard(rig):
    rig.box("a")
    for add in (rig.touch, rig.touches, rig.mouse, rig.keyboard):
        add(-1)
    rig.listen(-1, object)
    used = [
        rig.pointer_up(5, 5),
        rig.pointer_up(5, 5, touch_id=4),
        rig.pointer_move(5, 5, touch_id=4),
        rig.pointer_cancel(touch_id=4),
        rig.key_up(Key.A),
        rig.controller_up(ControllerButton.A),
        rig.pointer_exit(),
        rig.blur(),
    ]
    assert (any(used), rig.heard()) == (False, [])


BAD_CALLS = [
    (lambda s: s.pointer_down(math.nan, 5), ValueError, "x must be finite"),
    (lambda s: s.pointer_move(5, math.inf), ValueError, "y must be finite"),
    (lambda s: s.pointer_up(5, math.nan), ValueError, "y must be finite"),
    (lambda s: s.pointer_up(10**400, 5), ValueError, "x must be finite"),
    (lambda s: s.pointer_down("5", 5), TypeError, "x must be a number"),
    (lambda s: s.pointer_down(5, 5, button=1), ValueError, "MouseButton.LEFT"),
    (lambda s: s.pointer_down(5, 5, touch_id="a"), TypeError, "touch_id must be a whole"),
    (lambda s: s.pointer_up(5, 5, modifiers="ctrl"), ValueError, "Modifiers.CTRL"),
    (lambda s: s.wheel(500, 5, 0, math.nan), ValueError, "dy must be finite"),
    (lambda s: s.key_down(97), TypeError, "must be a Key"),
    (lambda s: s.key_up(""), TypeError, "must be a Key"),
    (lambda s: s.text(b"a"), TypeError, "must be a string"),
    (lambda s: s.controller_down(0), ValueError, "ControllerButton.A"),
    (lambda s: s.controller_move(ControllerAxis.LEFT_X, math.nan), ValueError, "finite"),
    (lambda s: s.update(math.nan), ValueError, "dt must be finite"),
    (lambda s: s.update(-1), ValueError, "zero or more"),
    (lambda s: setattr(s.settings, "drag_distance", -1), ValueError, "drag_distance"),
    (lambda s: setattr(s.settings, "dead_zone", 1), ValueError, "below 1"),
]


@pytest.mark.parametrize(("call", "error", "message"), BAD_CALLS)
def test_a_bad_call_names_its_cause_and_changes_nothing(rig, call, error, message):
    rig.box("a", hears=[*PRESS[1:], d.PointerLeave])
    rig.pointer_down(5, 5)
    with pytest.raises(error, match=message):
        call(rig)
    rig.pointer_up(5, 5)
    assert rig.heard() == ["a PointerUp", "a Tap"]


def test_any_kind_of_number_is_taken(rig):
    taps = rig.collect(rig.box("a"), d.Tap)
    rig.settings.drag_distance = np.int32(4)
    rig.click(np.float32(5), Fraction(11, 2), touch_id=np.int64(2**40))
    rig.click(np.float64(5), np.int16(5), touch_id=2**70)
    assert [(tap.position, tap.touch_id) for tap in taps] == [((5, 5.5), 2**40), ((5, 5), 2**70)]


@pytest.mark.parametrize("far", [-1e6, 1e200, 1.7e308])
@pytest.mark.parametrize("has_camera", [False, True])
def test_a_point_far_outside_the_window_corrupts_nothing(rig, far, has_camera):
    if has_camera:
        rig.cameras = [OrthographicCamera(0, 400, 0, 400, viewport=(0, 0, 400, 400))]
    rig.box("a", hears=[d.DragStart, d.DragEnd, d.Tap])
    rig.on(rig.scene, d.Pinch, lambda pinch: pinch.local_position)
    rig.add(-1, d.EventListenerTouchOneByOne(lambda *_: True, lambda touch, _: touch.delta))
    rig.sweep((5, 5), (far, -far), (-far, far))
    rig.pointer_up(far, far)
    rig.pointer_down(far, far, touch_id=1)
    rig.sweep((-far, far), (far, -far), touch_id=2)
    rig.blur()
    rig.click()
    assert rig.heard() == ["a DragStart", "a DragEnd", "a Tap"]


def test_nothing_is_heard_or_used_while_the_dispatcher_is_off(rig):
    rig.box("a", hears=[*PRESS, *HOVER])
    rig.listen(1, *KEYS)
    rig.events.enabled = False
    assert not any([rig.pointer_down(5, 5), rig.key_down(Key.W), rig.wheel(5, 5, 0, 1)])
    rig.events.enabled = True
    rig.pointer_up(5, 5)
    rig.key_up(Key.W)
    assert rig.heard() == ["a PointerEnter"]


def test_update_drains_the_queue_on_its_own_thread_and_clock(rig):
    seen = []
    rig.events.on(int, lambda number: seen.append((number, threading.current_thread())))
    rig.events.post(4, delay=1)
    worker = threading.Thread(target=lambda: [rig.events.post(n) for n in (1, 2, 3)])
    worker.start()
    worker.join()
    rig.update(0.5)
    assert len(seen) == 3
    rig.update(0.5)
    assert seen == [(n, threading.current_thread()) for n in (1, 2, 3, 4)]


def test_time_given_to_update_in_a_callback_is_kept(rig):
    rig.on(rig.box("a", hears=[d.LongPress]), d.PointerDown, lambda _: rig.update(0.4))
    rig.pointer_down(5, 5)
    rig.update(0.1)
    assert rig.heard() == ["a LongPress"]


def test_a_queued_event_that_raises_does_not_stop_the_timers(rig):
    rig.box("a", hears=[d.LongPress])
    rig.events.on(int, fail)
    rig.events.post(1)
    rig.pointer_down(5, 5)
    with pytest.raises(LookupError):
        rig.update(1)
    assert rig.heard() == ["a LongPress"]


def use_a_screen(rig):
    """Build a screen whose callbacks refer to it, and leave the Stage every reason to recall it."""
    screen = rig.scene.add(Node("screen"))
    rig.box("beneath", parent=screen)
    button = rig.box("button", parent=screen, focusable=True, hears=[*PRESS, *DRAG, *HOVER])
    rig.on(button, d.Tap, lambda _: screen)
    rig.shortcut("F1", lambda: screen, node=screen)
    for add in (rig.touch, rig.mouse, rig.keyboard):
        add(button)
    rig.add(button, d.EventListenerFocus(lambda *_: screen))
    rig.sweep((5, 5), (50, 5))
    rig.pointer_up(50, 5)
    rig.click()
    rig.press(Key.F1)
    return screen


@pytest.mark.parametrize("situation", ["hovered", "beneath", "modal", "under a modal", "bystander"])
def test_a_dropped_screen_is_freed(rig, situation):
    screen = use_a_screen(rig)
    if situation == "beneath":
        rig.touch(rig.box("cover"))
        rig.click()
    elif situation == "bystander":
        rig.focused = rig.box("other", 300, focusable=True)
    elif situation != "hovered":
        rig.push_modal(screen if situation == "modal" else rig.box("dialog", 300))
    screen.detach()
    reference = weakref.ref(screen)
    del screen
    gc.collect()
    assert reference() is None


def test_a_former_scene_is_freed_with_its_camera(rig):
    rig.cameras = [rig.scene.add(OrthographicCamera(0, 99, 0, 99, viewport=Rect(0, 0, 99, 99)))]
    rig.push_modal(use_a_screen(rig))
    rig.pointer_down(5, 5)
    rig.key_down(Key.W)
    reference = weakref.ref(rig.scene)
    rig.scene = Scene()
    rig.cameras = []
    rig.update(0)
    gc.collect()
    assert reference() is None


def test_a_dropped_stage_is_freed():
    stage = d.Stage()
    stage.scene.add(Node(shape=Rect(0, 0, 9, 9)))
    stage.pointer_down(5, 5)
    references = [weakref.ref(stage), weakref.ref(stage.scene)]
    del stage
    gc.collect()
    assert [reference() for reference in references] == [None, None]
