"""Drags, drops and pinches."""

import math

import pytest
from stage_rig import DRAG, DROP, HOVER, PRESS, fail, stop

import dispatcher as d
from dispatcher import MouseButton


def follow(event):
    event.target.x += event.delta.x
    event.target.y += event.delta.y


@pytest.mark.parametrize(
    ("distance", "expected"),
    [
        (3, ["button PointerUp", "button Tap"]),
        (8, ["button PointerUp", "button Tap"]),
        (30, ["list DragStart", "button PointerCancel", "list DragMove", "list DragEnd"]),
    ],
)
def test_a_scroller_takes_the_press_from_its_button(rig, distance, expected):
    rig.box("button", parent=rig.box("list", hears=DRAG), hears=PRESS[1:])
    rig.sweep((5, 5), (5, 5 + distance))
    rig.pointer_up(5, 5 + distance)
    assert rig.heard() == expected


def test_a_scroller_cancels_the_claims_of_other_nodes(rig):
    rig.touch(rig.box("button", parent=rig.box("list", hears=[d.DragMove])))
    rig.sweep((5, 5), (5, 35), (5, 45))
    rig.pointer_up(5, 45)
    assert rig.heard() == [
        "button began", "button moved", "button cancelled", "list DragMove", "list DragMove",
    ]  # fmt: skip


def test_a_dragged_node_keeps_its_press_and_its_scroller_hears_no_drag(rig):
    table = rig.box("table", hears=[d.DragEnd])
    rig.box("card", parent=rig.box("list", parent=table, hears=DRAG), hears=[*PRESS[1:], *DRAG])
    rig.sweep((5, 5), (35, 5))
    rig.pointer_up(35, 5)
    assert rig.heard() == [
        "card DragStart", "card DragMove", "card PointerUp", "card DragEnd", "table DragEnd",
    ]  # fmt: skip


def test_a_declined_drag_goes_to_the_next_node_up(rig):
    slider = rig.box("slider", parent=rig.box("list", hears=DRAG), hears=DRAG[1:])
    rig.on(slider, d.DragStart, lambda start: start.decline())
    rig.sweep((5, 5), (5, 35))
    assert rig.heard() == ["list DragStart", "list DragMove"]


def test_a_press_that_nobody_drags_is_still_a_tap(rig):
    rig.on(rig.box("a", hears=[d.Tap]), d.DragStart, lambda start: start.decline())
    rig.sweep((5, 5), (50, 5))
    rig.pointer_up(50, 5)
    assert rig.heard() == ["a Tap"]


def test_a_disabled_start_listener_does_not_silence_the_moves(rig):
    rig.on(rig.box("card", hears=DRAG[1:]), d.DragStart, fail).enabled = False
    rig.sweep((5, 5), (50, 5))
    rig.pointer_up(50, 5)
    assert rig.heard() == ["card DragMove", "card DragEnd"]


def test_the_steps_cover_the_whole_move_in_the_parents_space(rig):
    table = rig.box("table", 300, 0, angle=math.pi / 2, scale=2)
    card = rig.box("card", parent=table)
    rig.on(card, d.DragMove, follow)
    rig.sweep((290, 10), (293, 10), (320, 30))
    rig.pointer_up(330, 70)
    assert card.position[:2] == pytest.approx((30, -20))


def test_the_steps_follow_a_node_to_its_new_parent(rig):
    hand, layer = rig.box("hand"), rig.box("layer", 500, scale=4)
    card = rig.box("card", parent=hand)
    rig.on(card, d.DragStart, lambda _: layer.attach(card))
    rig.on(card, d.DragMove, follow)
    rig.sweep((5, 5), (25, 5), (45, 85))
    assert card.world_position[:2] == pytest.approx((40, 80))


def test_a_drop_goes_to_what_is_under_the_dragged_subtree(rig):
    rig.box("slot", parent=rig.box("pile", 200, hears=DROP), hears=DROP)
    card = rig.box("card", hears=[d.DragEnd, *DROP])
    rig.box("face", parent=card)
    rig.on(card, d.DragMove, follow)
    drops, ends = rig.collect(1, d.Drop), rig.collect(card, d.DragEnd)
    rig.sweep((5, 5), (205, 5), (150, 5), (205, 5))
    enter, leave = ["pile DragEnter", "slot DragEnter"], ["slot DragLeave", "pile DragLeave"]
    assert rig.heard() == enter + leave + enter
    rig.pointer_up(205, 5)
    assert rig.heard() == ["slot Drop", "pile Drop", *leave, "card DragEnd"]
    assert (drops[0].source, ends[0].dropped_on.name) == (card, "slot")


def test_a_drop_on_empty_space_targets_the_scene(rig):
    card = rig.box("card", hears=[d.DragMove])
    drops, ends = rig.collect(1, d.Drop), rig.collect(card, d.DragEnd)
    rig.sweep((5, 5), (500, 5))
    rig.pointer_up(500, 5)
    assert (drops[0].target, ends[0].dropped_on) == (rig.scene, None)


def test_a_drag_ends_though_the_drop_removes_its_source_and_raises(rig):
    bin_ = rig.box("bin", 200)
    rig.box("card", hears=DRAG[1:])
    rig.on(bin_, d.Drop, lambda drop: fail(drop.source.detach()))
    rig.sweep((5, 5), (205, 5))
    with pytest.raises(LookupError):
        rig.pointer_up(205, 5)
    assert rig.heard() == ["card DragMove", "card DragEnd"]


@pytest.mark.parametrize("ending", ["hide", "blur", "modal", "down"])
def test_what_cancels_a_press_cancels_its_drag_with_no_drop(rig, ending):
    rig.box("pile", 200, hears=DROP)
    card = rig.box("card", hears=DRAG)
    rig.sweep((5, 5), (205, 5))
    rig.heard()
    {
        "hide": lambda: setattr(card, "visible", False),
        "blur": rig.blur,
        "modal": lambda: rig.push_modal(rig.box("dialog", 500)),
        "down": lambda: rig.pointer_down(205, 5),
    }[ending]()
    rig.pointer_up(205, 5)
    assert rig.heard() == ["pile DragLeave", "card DragCancel"]


def test_a_scroll_outlives_the_row_that_was_pressed(rig):
    row = rig.box("row", parent=rig.box("list", hears=DRAG[1:]))
    rig.sweep((5, 5), (5, 35))
    row.detach()
    rig.pointer_up(5, 45)
    assert rig.heard() == ["list DragMove", "list DragMove", "list DragEnd"]


def test_a_stopped_end_is_a_cancel_for_those_further_on(rig):
    rig.on(rig.box("card", hears=[d.DragStart]), d.DragEnd, stop)
    rig.listen(1, d.DragEnd, d.DragCancel)
    rig.sweep((5, 5), (35, 5))
    rig.pointer_up(35, 5)
    assert rig.heard() == ["card DragStart", "+1 DragCancel"]


def test_update_notices_what_moves_under_a_still_drag(rig):
    pile = rig.box("pile", 200, hears=DROP)
    rig.on(rig.box("card"), d.DragMove, follow)
    rig.sweep((5, 5), (205, 5))
    pile.x = 400
    rig.update(0)
    assert rig.heard() == ["pile DragEnter", "pile DragLeave"]


def test_hover_does_not_flicker_on_a_node_that_follows_the_mouse(rig):
    rig.on(rig.box("card", hears=HOVER), d.DragMove, follow)
    rig.sweep((5, 5), (205, 5), (405, 5))
    assert rig.heard() == ["card PointerEnter"]


def test_a_second_button_does_not_double_a_drag(rig):
    card = rig.box("card", hears=[d.Tap])
    rig.on(card, d.DragMove, follow)
    rig.sweep((5, 5), (25, 5))
    rig.pointer_down(25, 5, button=MouseButton.RIGHT)
    rig.pointer_move(65, 5)
    rig.pointer_up(65, 5, button=MouseButton.RIGHT)
    assert (card.x, rig.heard()) == (60, [])


def test_two_fingers_drag_two_cards(rig):
    cards = [rig.box("a"), rig.box("b", 200)]
    for finger, card in enumerate(cards):
        rig.on(card, d.DragMove, follow)
        rig.pointer_down(card.x + 5, 5, touch_id=finger)
    rig.pointer_move(5, 25, touch_id=0)
    rig.pointer_move(205, 45, touch_id=1)
    assert [card.y for card in cards] == [20, 40]


def test_a_pinch_is_incremental_and_sits_at_the_midpoint(rig):
    pinches = rig.collect(rig.box("map", 0, 0, 500, 500), d.Pinch)
    rig.pointer_down(100, 100, touch_id=1)
    rig.sweep((200, 100), (300, 100), (100, 200), (100, 100), (100, 400), touch_id=2)
    assert [pinch.position for pinch in pinches] == [(200, 100), (100, 150), (100, 250)]
    assert [pinch.scale for pinch in pinches] == pytest.approx([2, 0.5, 3])
    assert [pinch.rotation for pinch in pinches] == pytest.approx([0, math.pi / 2, 0])


def test_a_pinch_turns_the_short_way_round(rig):
    pinches = rig.collect(rig.scene, d.Pinch)
    rig.pointer_down(0, 0, touch_id=1)
    rig.sweep((-100, 100), (-100, -100), touch_id=2)
    assert pinches[0].rotation == pytest.approx(math.pi / 2)


def test_a_pinch_cancels_its_fingers_drags_and_makes_no_other_gesture(rig):
    area = rig.box("map", 0, 0, 500, 500, hears=[d.Pinch, d.Tap, d.LongPress])
    rig.box("pin", parent=area, hears=DRAG)
    rig.sweep((5, 5), (25, 5), touch_id=1)
    rig.heard()
    rig.pointer_down(200, 5, touch_id=2)
    rig.update(1)
    rig.pointer_move(250, 5, touch_id=2)
    rig.pointer_up(250, 5, touch_id=2)
    rig.pointer_up(60, 5, touch_id=1)
    assert rig.heard() == ["pin DragCancel", "map Pinch"]
