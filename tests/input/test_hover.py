"""Entering and leaving, and the hit areas that hover and presses share."""

import math

import pytest
from stage_rig import HOVER, fail

import dispatcher as d
from scenegraph import Node, Rect


@pytest.mark.parametrize(("name", "value"), [("x", 500), ("visible", False), ("scale", 0)])
def test_hover_follows_the_scene_under_a_still_pointer(rig, name, value):
    beneath, a = rig.box("beneath", hears=HOVER), rig.box("a", hears=HOVER)
    rig.pointer_move(5, 5)
    assert rig.hovered is a
    setattr(a, name, value)
    rig.update(0)
    rig.update(0)
    assert rig.heard() == ["a PointerEnter", "a PointerLeave", "beneath PointerEnter"]
    assert rig.hovered is beneath


def test_hover_follows_subtrees_and_does_not_bubble(rig):
    rig.box("child", 50, parent=rig.box("parent", hears=HOVER), hears=HOVER)
    for x, expected in [
        (5, ["parent PointerEnter"]),
        (55, ["child PointerEnter"]),
        (500, ["child PointerLeave", "parent PointerLeave"]),
        (120, ["parent PointerEnter", "child PointerEnter"]),
    ]:
        rig.pointer_move(x, 5)
        assert rig.heard() == expected


def test_a_reparented_node_stays_entered(rig):
    old, new = rig.box("old", hears=HOVER), rig.box("new", 300, hears=HOVER)
    card = rig.box("card", parent=old, hears=HOVER)
    rig.pointer_move(5, 5)
    rig.heard()
    new.attach(card)
    rig.update(0)
    assert rig.heard() == ["old PointerLeave", "new PointerEnter"]


def test_the_leave_reaches_a_node_that_is_paused_and_detached(rig):
    a = rig.box("a", hears=HOVER)
    rig.pointer_move(5, 5)
    rig.events.pause_event_listeners_for_target(a)
    a.detach()
    assert (rig.heard(), rig.hovered) == (["a PointerEnter", "a PointerLeave"], None)


def test_a_node_that_missed_the_enter_hears_no_leave(rig):
    a = rig.box("a", hears=HOVER)
    rig.events.pause_event_listeners_for_target(a)
    rig.pointer_move(5, 5)
    rig.events.resume_event_listeners_for_target(a)
    rig.pointer_exit()
    assert rig.heard() == []


def test_leaving_the_window_ends_hover_but_not_the_press(rig):
    rig.box("a", hears=[*HOVER, d.PointerUp])
    rig.pointer_down(5, 5)
    rig.pointer_exit()
    rig.pointer_up(5, 5)
    rig.update(0)
    assert (rig.heard(), rig.hovered) == (["a PointerEnter", "a PointerLeave", "a PointerUp"], None)


def test_fingers_do_not_hover(rig):
    rig.box("a", hears=HOVER)
    rig.sweep((5, 5), (6, 6), touch_id=1)
    assert (rig.heard(), rig.hovered) == ([], None)


def test_a_dialog_built_in_a_callback_hears_its_enter(rig):
    rig.on(rig.box("a", hears=HOVER), d.Tap, lambda _: rig.box("dialog", hears=HOVER))
    rig.click()
    assert rig.heard() == ["a PointerEnter", "a PointerLeave", "dialog PointerEnter"]


def test_so_does_one_built_for_a_custom_event(rig):
    rig.events.on("open", lambda _: rig.box("dialog", hears=HOVER))
    rig.pointer_move(5, 5)
    rig.events.dispatch_custom_event("open")
    assert rig.heard() == ["dialog PointerEnter"]


def test_a_modal_opened_by_a_cancel_is_entered(rig):
    dialog = rig.box("dialog", 200, hears=HOVER)
    rig.on(rig.box("a"), d.PointerCancel, lambda _: rig.push_modal(dialog))
    rig.pointer_down(5, 5)
    rig.pointer_down(205, 5)
    assert rig.heard() == ["dialog PointerEnter"]


def test_a_node_that_flees_the_pointer_does_not_loop(rig):
    shy = rig.box("shy", hears=HOVER)
    rig.on(shy, d.PointerEnter, lambda _: setattr(shy, "x", 500))
    rig.on(shy, d.PointerLeave, lambda _: setattr(shy, "x", 0))
    rig.pointer_move(5, 5)
    rig.update(0)
    assert rig.heard() == ["shy PointerEnter", "shy PointerLeave"] * 2


def test_a_leave_that_raises_keeps_no_one_from_hearing(rig):
    rig.on(rig.box("child", parent=rig.box("parent", hears=HOVER)), d.PointerLeave, fail)
    rig.box("other", 200, hears=HOVER)
    rig.pointer_move(5, 5)
    with pytest.raises(LookupError):
        rig.pointer_move(205, 5)
    assert rig.heard() == ["parent PointerEnter", "parent PointerLeave", "other PointerEnter"]


def test_hits_follow_a_turn_a_mirror_and_a_zoom(rig):
    parent = rig.scene.add(Node(position=(200, 200)))
    bar = rig.box("bar", 0, 0, 100, 10, parent=parent)

    def hits():
        return [p for p in [(290, 205), (195, 290), (195, 110), (185, 10)] if rig.click(*p)]

    bar.angle = math.pi / 2
    assert hits() == [(195, 290)]
    bar.scale = (-1, 1)
    assert hits() == [(195, 110)]
    parent.scale = 2
    assert hits() == [(195, 110), (185, 10)]
    parent.scale = 0
    assert hits() == []
    parent.scale = 1
    assert hits() == [(195, 110)]


def test_only_the_visible_part_is_hit(rig):
    top = node = rig.scene.add(Node())
    for _ in range(8):
        node = node.add(Node())
    outer = rig.box("outer", 0, 0, 100, 50, parent=node, clip=True)
    inner = rig.box("inner", 0, 0, 50, 100, parent=outer, clip=True)
    taps = rig.collect(rig.box("button", parent=inner), d.Tap)
    for point in [(25, 25), (75, 25), (25, 75)]:
        rig.click(*point)
    top.visible = False
    rig.click(25, 25)
    assert [tap.position for tap in taps] == [(25, 25)]


def test_input_passes_through_a_pass_through_subtree(rig):
    rig.box("a", hears=[d.Tap])
    rig.box("glow", parent=rig.box("effects", pass_through=True), hears=[d.Tap])
    rig.click()
    assert rig.heard() == ["a Tap"]


class CountingShape:
    bounds = Rect(0, 0, 9, 9)
    tests = 0

    def contains(self, x, y):
        self.tests += 1
        return 0 <= x < 9 and 0 <= y < 9


@pytest.mark.parametrize("visible", [True, False])
def test_a_move_over_ten_thousand_nodes_tests_few_shapes(rig, visible):
    shape = CountingShape()
    nodes = [
        rig.scene.add(Node(shape=shape, position=(i % 100 * 10, i // 100 * 10), visible=visible))
        for i in range(10_000)
    ]
    for i in range(0, 10_000, 500):
        rig.pointer_move(nodes[i].x + 4, nodes[i].y + 4)
        assert rig.hovered is (nodes[i] if visible else None)
    assert shape.tests <= 60
    shape.tests = 0
    rig.update(0.1)
    assert shape.tests == 0


def test_a_chain_far_deeper_than_the_stack_takes_every_gesture(rig):
    top = node = rig.box("top", hears=[*HOVER, d.Tap, d.DragEnd, d.DragStart, d.KeyDown])
    for _ in range(10_000):
        node = node.add(Node())
    leaf = rig.box("leaf", parent=node, focusable=True)
    rig.click()
    assert rig.focused is leaf
    rig.key_down(d.Key.TAB)
    rig.sweep((5, 5), (50, 5))
    rig.pointer_up(50, 5)
    top.detach()
    kinds = ["PointerEnter", "Tap", "KeyDown", "DragStart", "DragEnd", "PointerLeave"]
    assert rig.heard() == [f"top {kind}" for kind in kinds]
