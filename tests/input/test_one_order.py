"""Cocos's listeners and targeted events share one order."""

import pytest
from stage_rig import KEYS, PRESS, stop

import dispatcher as d
from dispatcher import Key, MouseButton
from scenegraph import Node


def test_the_left_button_is_a_mouse_event_and_then_a_touch(rig):
    a = rig.box("a", hears=PRESS)
    rig.touch(a)
    rig.mouse(a)
    rig.click()
    assert rig.heard() == [
        "a mouse down", "a began", "a PointerDown", "a mouse up", "a ended", "a PointerUp", "a Tap",
    ]  # fmt: skip
    rig.pointer_down(5, 5, button=MouseButton.RIGHT)
    rig.pointer_down(5, 5, touch_id=0)
    assert rig.heard() == ["a mouse down", "a PointerDown", "a began", "a PointerDown"]


def test_the_mouse_touch_has_an_id_that_no_finger_can_have(rig):
    touches = []
    rig.add(1, d.EventListenerTouchOneByOne(lambda touch, _: touches.append(touch)))
    rig.click(7, 8)
    assert [(t.id, t.x, t.y) for t in touches] == [(d.MOUSE_TOUCH_ID, 7, 8)]
    with pytest.raises(ValueError, match="the mouse's own"):
        rig.pointer_down(5, 5, touch_id=d.MOUSE_TOUCH_ID)


def test_the_targeted_event_takes_its_targets_turn(rig):
    panel = rig.box("panel", hears=[d.PointerDown])
    button = rig.box("button", parent=panel, hears=[d.PointerDown])
    rig.on(panel, d.PointerDown, lambda _: rig.log.append("capture"), capture=True)
    for where in (-1, 1):
        rig.listen(where, d.PointerDown)
    for where in (-1, 1, button, rig.scene.add(Node("front"))):
        rig.touch(where)
    rig.touches(-1)
    rig.pointer_down(5, 5)
    assert rig.heard() == [
        "-1 began", "front began", "button began",
        "-1 PointerDown", "capture", "button PointerDown", "panel PointerDown", "+1 PointerDown",
        "+1 began", "-1 all began",
    ]  # fmt: skip


@pytest.mark.parametrize("place", ["fixed", "front", "own"])
def test_a_swallow_before_the_targets_turn_prevents_it(rig, place):
    button = rig.box("button", hears=PRESS)
    where = {"fixed": -1, "front": rig.scene.add(Node("front")), "own": button}[place]
    rig.touch(where, swallows=True)
    rig.click()
    assert [line.split()[1] for line in rig.heard()] == ["began", "ended"]


def test_a_stopped_mouse_down_prevents_the_touch_and_the_press(rig):
    rig.touch(rig.box("button", hears=PRESS))
    rig.add(-1, d.EventListenerMouse(on_mouse_down=stop))
    rig.click()
    assert rig.heard() == []


def test_a_stopped_targeted_event_stops_the_cocos_pass(rig):
    rig.on(rig.box("button"), d.PointerDown, stop)
    rig.touch(1)
    rig.click()
    assert rig.heard() == []


@pytest.mark.parametrize("kind", d.PRESS_EVENTS)
def test_a_path_that_listens_keeps_a_press_from_nodes_further_back(rig, kind):
    rig.touch(rig.scene.add(Node("world")))
    rig.touch(1)
    panel = rig.scene.add(Node("panel"))
    rig.box("button", parent=panel)
    rig.on(panel, kind, lambda _: None)
    rig.pointer_down(5, 5)
    assert rig.heard() == ["+1 began"]


@pytest.mark.parametrize("how", ["object", "base", "capture", "disabled", "paused", "wheel"])
def test_only_an_active_bubbling_listener_for_the_exact_class_listens(rig, how):
    rig.touch(rig.scene.add(Node("world")))
    button = rig.box("button")
    kind = {"object": object, "base": d.PointerEvent, "wheel": d.Wheel}.get(how, d.Tap)
    rig.on(button, kind, lambda _: None, capture=how == "capture").enabled = how != "disabled"
    if how == "paused":
        rig.events.pause_event_listeners_for_target(button)
    rig.pointer_down(5, 5)
    assert rig.heard() == ["world began"]


def test_a_wheel_listener_keeps_the_scroll_from_nodes_further_back(rig):
    rig.mouse(rig.scene.add(Node("world")))
    panel = rig.box("panel", hears=[d.Tap])
    rig.wheel(5, 5, 0, 1)
    rig.listen(panel, d.Wheel)
    rig.wheel(5, 5, 0, 1)
    assert rig.heard() == ["world scroll", "panel Wheel"]


def test_a_plain_node_hides_the_shapes_behind_it_but_not_its_ancestors(rig):
    behind, panel = rig.box("behind"), rig.box("panel")
    rig.box("label", parent=panel)
    for node in (behind, panel):
        rig.touch(node)
        rig.mouse(node)
    rig.pointer_down(5, 5)
    assert rig.heard() == ["panel mouse down", "panel began"]


@pytest.mark.parametrize(
    ("swallows", "expected"), [(False, ["front began", "behind began"]), (True, ["front began"])]
)
def test_a_node_with_a_cocos_listener_leaves_that_to_swallowing(rig, swallows, expected):
    rig.touch(rig.box("behind"))
    rig.touch(rig.box("front"), swallows=swallows)
    rig.pointer_down(5, 5)
    assert rig.heard() == expected


def test_a_node_that_is_raised_hears_the_next_touch_first(rig):
    a, b = rig.box("a"), rig.box("b")
    rig.touch(a)
    rig.touch(b)
    a.raise_to_top()
    rig.pointer_down(5, 5, touch_id=1)
    assert rig.heard() == ["a began", "b began"]


def test_a_claimer_behind_a_stopped_end_is_cancelled_and_works_again(rig):
    rig.touch(rig.box("second"))
    first = rig.touch(rig.box("first"))
    first.on_touch_ended = lambda _, event: event.stop_propagation()
    rig.click()
    first.on_touch_ended = None
    rig.click()
    assert [line for line in rig.heard() if "second" in line] == [
        "second began", "second cancelled", "second began", "second ended",
    ]  # fmt: skip


def test_an_up_that_is_swallowed_is_a_cancel_for_the_target(rig):
    rig.box("button", hears=PRESS[1:])
    thief = rig.touch(-1)
    rig.pointer_down(5, 5)
    thief.swallow_touches = True
    rig.pointer_up(5, 5)
    assert rig.heard() == ["-1 began", "-1 ended", "button PointerCancel"]


def test_a_blur_ends_the_press_for_every_kind_of_cocos_listener(rig):
    for add in (rig.mouse, rig.touch, rig.touches):
        add(1)
    rig.pointer_down(5, 5)
    rig.heard()
    rig.blur()
    rig.pointer_up(5, 5)
    assert rig.heard() == ["+1 mouse up", "+1 cancelled", "+1 all cancelled"]


def test_a_key_reaches_cocos_listeners_on_both_sides_of_the_focus(rig):
    nodes = [rig.box("behind"), rig.box("field", focusable=True, hears=KEYS), rig.box("front")]
    for where in (-1, 1, *nodes):
        rig.keyboard(where)
    rig.focused = nodes[1]
    rig.press(Key.A)
    assert rig.heard() == [
        "-1 pressed", "front pressed", "field pressed", "field KeyDown", "behind pressed",
        "+1 pressed", "-1 released", "front released", "field released", "field KeyUp",
        "behind released", "+1 released",
    ]  # fmt: skip
