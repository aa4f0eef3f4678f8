"""Downs, ups, cancels, taps and long presses."""

import pytest
from stage_rig import PRESS, fail, stop

import dispatcher as d
from dispatcher import Key, Modifiers, MouseButton


def test_a_click_bubbles_from_the_frontmost_node(rig):
    panel = rig.box("panel", hears=[d.Tap])
    rig.box("under", parent=panel, hears=PRESS)
    rig.box("button", parent=panel, hears=[*PRESS, d.Activate])
    rig.click()
    assert rig.heard() == [
        "button PointerDown", "button PointerUp", "button Tap", "panel Tap", "button Activate",
    ]  # fmt: skip


def test_the_host_is_told_used_then_not_used(rig):
    rig.box("widget")
    taps = rig.collect(rig.scene, d.Tap)
    actions = [rig.pointer_move, rig.pointer_down, rig.pointer_up]
    assert [action(5, 5) for action in actions] == [True] * 3
    assert [action(500, 5) for action in actions] == [False] * 3
    assert taps[1].target is rig.scene


def test_a_miss_is_used_if_it_is_stopped_or_claimed(rig):
    with rig.on(1, d.PointerDown, stop):
        assert rig.click()
    with rig.touch(1):
        assert rig.click()
    with rig.touch(1, claims=False):
        assert not rig.click()


def test_pointer_events_say_where_and_with_what(rig):
    panel = rig.box("panel", 100, 0, scale=2)
    button = rig.box("button", 10, 10, parent=panel)
    seen = []
    for node in (button, panel):
        rig.on(node, d.Tap, lambda tap: seen.append(tap.local_position))
    taps = rig.collect(1, d.Tap)
    rig.key_down(Key.LEFT_SHIFT)
    rig.click(130, 40, button=MouseButton.RIGHT)
    rig.click(130, 40, touch_id=3, modifiers=Modifiers.ALT)
    assert seen[:2] == [(5, 10), (15, 20)]
    assert (taps[0].position.x, taps[0].position.y, taps[0].local_position.x) == (130, 40, 5)
    assert [(t.target, t.button, t.modifiers, t.touch_id) for t in taps] == [
        (button, MouseButton.RIGHT, Modifiers.SHIFT, None),
        (button, MouseButton.LEFT, Modifiers.ALT, 3),
    ]


def test_the_pressed_node_keeps_the_pointer(rig):
    rig.box("a", hears=[d.PointerMove, d.PointerUp])
    rig.box("b", 200, hears=[d.PointerMove, d.PointerUp])
    rig.sweep((5, 5), (205, 5))
    rig.pointer_up(205, 5)
    rig.pointer_move(206, 5)
    assert rig.heard() == ["a PointerMove", "a PointerUp", "b PointerMove"]


def test_each_finger_and_each_button_is_a_press_of_its_own(rig):
    rig.box("a", hears=PRESS[1:])
    rig.box("b", 200, hears=PRESS[1:])
    rig.pointer_down(5, 5)
    rig.pointer_down(205, 5, touch_id=0)
    rig.click(205, 5, button=MouseButton.RIGHT)
    rig.pointer_cancel(touch_id=0)
    rig.pointer_up(5, 5)
    assert rig.heard() == ["b PointerUp", "b Tap", "b PointerCancel", "a PointerUp", "a Tap"]


ENDINGS = {
    "hide": lambda rig, node: setattr(node, "visible", False),
    "hide the parent": lambda rig, node: setattr(node.parent, "visible", False),
    "remove": lambda rig, node: node.detach(),
    "pause": lambda rig, node: rig.events.pause_event_listeners_for_target(node),
    "modal": lambda rig, node: rig.push_modal(rig.box("dialog", 300)),
    "blur": lambda rig, node: rig.blur(),
    "system": lambda rig, node: rig.pointer_cancel(),
    "switch off": lambda rig, node: setattr(rig.events, "enabled", False),
    "switch scene": lambda rig, node: setattr(rig, "scene", type(rig.scene)()),
}


@pytest.mark.parametrize("is_in_callback", [False, True])
@pytest.mark.parametrize("ending", ENDINGS)
def test_an_interrupted_press_is_cancelled_once_and_leaks_nothing(rig, ending, is_in_callback):
    behind = rig.box("behind", hears=PRESS)
    rig.touch(behind)
    rig.mouse(behind)
    button = rig.box("button", parent=rig.box("panel", 0, 0, 1, 1), hears=PRESS)
    if is_in_callback:
        rig.on(button, d.PointerDown, lambda _: ENDINGS[ending](rig, button))
    rig.pointer_down(5, 5)
    if not is_in_callback:
        ENDINGS[ending](rig, button)
    assert rig.heard() == ["button PointerDown", "button PointerCancel"]
    rig.pointer_up(5, 5)
    assert rig.heard() == []


def test_a_second_down_cancels_the_first(rig):
    rig.box("a", hears=PRESS)
    rig.box("b", 200, hears=PRESS)
    rig.pointer_down(5, 5)
    rig.click(205, 5)
    assert rig.heard() == [
        "a PointerDown", "a PointerCancel", "b PointerDown", "b PointerUp", "b Tap",
    ]  # fmt: skip


def test_reparenting_cancels_nothing(rig):
    first, second = rig.box("first", hears=PRESS), rig.box("second", 300, hears=PRESS)
    card = rig.box("card", parent=first, hears=[d.PointerCancel])
    rig.pointer_down(5, 5)
    second.attach(card)
    rig.pointer_up(5, 5)
    assert rig.heard() == ["first PointerDown", "first PointerUp", "second Tap"]


def test_late_releases_after_a_blur_are_not_heard(rig):
    rig.box("a", hears=PRESS[1:])
    rig.listen(1, d.KeyUp)
    rig.key_down(Key.W)
    rig.pointer_down(5, 5)
    rig.blur()
    rig.key_up(Key.W)
    rig.pointer_up(5, 5)
    assert rig.heard() == ["a PointerCancel", "+1 KeyUp"]
    assert not rig.is_held(Key.W)


def test_a_stopped_down_is_closed_only_where_it_was_heard(rig):
    button = rig.box("button", parent=rig.box("panel", hears=PRESS[:3]), hears=PRESS[:3])
    rig.on(button, d.PointerDown, stop)
    rig.click()
    assert rig.heard() == ["button PointerDown", "button PointerUp"]


def test_a_stopped_up_ends_the_press_for_everyone(rig):
    button = rig.box("button", parent=rig.box("panel", hears=PRESS[1:3]))
    rig.on(button, d.PointerUp, stop)
    rig.listen(button, *PRESS[1:])
    rig.click()
    assert rig.heard() == ["button PointerUp", "panel PointerCancel", "button Tap"]


def test_a_press_stopped_before_its_target_makes_no_gesture_and_moves_no_focus(rig):
    rig.box("button", focusable=True, hears=PRESS)
    rig.on(-1, d.PointerDown, stop)
    rig.click()
    assert (rig.heard(), rig.focused) == ([], None)


def test_a_disabled_logger_changes_nothing(rig):
    button = rig.box("button", hears=[d.PointerUp])
    rig.on(button, object, fail).enabled = False
    rig.click()
    assert rig.heard() == ["button PointerUp"]


@pytest.mark.parametrize("kind", [d.PointerUp, d.Tap, d.Activate])
def test_the_next_tap_works_after_a_release_handler_raises(rig, kind):
    rig.on(rig.box("a"), kind, fail)
    rig.box("b", 200, hears=PRESS)
    rig.pointer_down(5, 5)
    with pytest.raises(LookupError) as caught:
        rig.pointer_up(5, 5)
    assert kind.__name__ in caught.value.__notes__[0]
    rig.click(205, 5)
    assert rig.heard() == ["b PointerDown", "b PointerUp", "b Tap"]


def test_a_tap_goes_to_the_common_ancestor(rig):
    row = rig.box("row")
    rig.box("a", 0, 0, 50, parent=row)
    rig.box("b", 50, 0, 50, parent=row)
    taps = rig.collect(1, d.Tap)
    for end in (55, 500):
        rig.pointer_down(45, 5)
        rig.pointer_up(end, 5)
    assert [tap.target for tap in taps] == [row, rig.scene]


@pytest.mark.parametrize(
    ("pause", "x", "button", "count"),
    [
        (0.4, 98, MouseButton.LEFT, 1),
        (0.4, 87, MouseButton.LEFT, 2),
        (0.41, 95, MouseButton.LEFT, 1),
        (0.1, 86, MouseButton.LEFT, 1),
        (0.1, 95, MouseButton.RIGHT, 1),
    ],
    ids=["another node", "at both limits", "late", "far", "another button"],
)
def test_what_makes_a_double_tap(rig, pause, x, button, count):
    rig.box("a", width=97)
    rig.box("b", 97)
    taps = rig.collect(1, d.Tap)
    rig.click(95, 5)
    rig.update(pause)
    rig.click(x, 5, button=button)
    assert [tap.count for tap in taps] == [1, count]


def test_the_count_keeps_growing(rig):
    taps = rig.collect(rig.box("a"), d.Tap)
    for _ in range(4):
        rig.click()
        rig.update(0.3)
    assert [tap.count for tap in taps] == [1, 2, 3, 4]


def test_a_long_press_fires_once_and_replaces_the_tap(rig):
    rig.box("a", parent=rig.box("panel", hears=[d.LongPress]), hears=PRESS[1:])
    rig.pointer_down(5, 5)
    for _ in range(4):
        rig.update(0.1)
    assert rig.heard() == []
    rig.update(0.1)
    assert rig.heard() == ["panel LongPress"]
    rig.update(9)
    rig.pointer_up(5, 5)
    assert rig.heard() == ["a PointerUp"]


def test_a_slow_click_is_a_tap_unless_the_path_listens_for_a_long_press(rig):
    a = rig.box("a", hears=[d.Tap])
    rig.listen(1, d.LongPress)
    rig.on(a, object, lambda _: None)
    rig.on(a, d.LongPress, fail, capture=True)
    rig.pointer_down(5, 5)
    rig.update(9)
    rig.pointer_up(5, 5)
    assert rig.heard() == ["a Tap"]


def test_a_press_that_has_moved_is_no_long_press(rig):
    rig.box("a", hears=[d.LongPress])
    rig.sweep((5, 5), (25, 5), (5, 5))
    rig.update(1)
    assert rig.heard() == []


def test_the_thresholds_are_settings(rig):
    settings = rig.settings
    settings.long_press_time, settings.drag_distance = 2, 50
    settings.multi_tap_time, settings.multi_tap_distance = 3, 40
    taps = rig.collect(rig.box("a", hears=[d.LongPress, d.DragStart]), d.Tap)
    rig.click()
    rig.update(2.5)
    rig.sweep((5, 5), (45, 5))
    rig.update(1.9)
    rig.pointer_up(45, 5)
    assert ([tap.count for tap in taps], rig.heard()) == ([1, 2], [])


def test_only_an_unstopped_left_tap_on_a_node_activates(rig):
    a = rig.box("a")
    rig.listen(1, d.Activate)
    rig.click(button=MouseButton.RIGHT)
    rig.click(500, 5)
    with rig.on(a, d.Tap, stop):
        rig.click()
    assert rig.heard() == []
    rig.click(touch_id=1)
    assert rig.heard() == ["+1 Activate"]


def test_the_wheel_bubbles_from_what_is_under_it(rig):
    panel = rig.box("panel")
    item = rig.box("item", parent=panel)
    wheels, scrolls = rig.collect(panel, d.Wheel), []
    rig.add(-1, d.EventListenerMouse(on_mouse_scroll=scrolls.append))
    assert rig.wheel(5, 6, 0.5, -2)
    assert not rig.wheel(500, 6, 0, 1)
    assert [(w.target, w.position, w.dx, w.dy) for w in wheels] == [(item, (5, 6), 0.5, -2)]
    assert [(s.scroll_x, s.scroll_y) for s in scrolls] == [(0.5, -2), (0, 1)]


def test_input_sent_from_a_callback_waits_for_the_outermost_dispatch(rig):
    a = rig.box("a")
    rig.box("b", 200, hears=[d.Tap])
    rig.on(a, d.Tap, lambda _: rig.log.append(rig.click(205, 5)))
    rig.listen(a, d.Activate)
    rig.click()
    assert rig.heard() == [False, "a Activate", "b Tap"]
