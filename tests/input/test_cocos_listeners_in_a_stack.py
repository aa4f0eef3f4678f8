"""Which Cocos listeners a Stage reaches where nodes overlap, and how their touches end."""

import pytest
from stage_rig import Rig

import dispatcher as d
from dispatcher import Key
from scenegraph import Node


def test_the_target_has_its_turn_between_the_hits_in_front_and_those_behind(rig):
    rig.touch(rig.box("behind"))
    rig.touch(rig.box("target"))
    rig.touch(rig.box("glass", pass_through=True))
    rig.listen(-1, d.PointerDown)
    rig.pointer_down(5, 5)
    assert rig.heard() == ["glass began", "target began", "-1 PointerDown", "behind began"]


def test_a_lone_keyboard_listener_behind_the_focus_comes_after_it(rig):
    rig.keyboard(rig.box("behind"))
    rig.focused = rig.box("field", focusable=True, hears=[d.KeyDown])
    rig.key_down(Key.A)
    assert rig.heard() == ["field KeyDown", "behind pressed"]


@pytest.mark.parametrize("listen", [Rig.touch, Rig.touches, Rig.mouse])
def test_a_plain_node_hides_a_lone_listener_right_behind_it(rig, listen):
    listen(rig, rig.box("behind"))
    rig.box("cover")
    rig.pointer_down(5, 5)
    assert rig.heard() == []


def test_a_plain_node_hides_nothing_in_front_of_it(rig):
    rig.touch(rig.box("behind"))
    rig.box("cover")
    rig.touch(rig.box("front"))
    rig.pointer_down(5, 5)
    assert rig.heard() == ["front began"]


def test_a_node_whose_listener_is_disabled_covers_like_a_plain_one(rig):
    rig.touch(rig.box("behind"))
    rig.touch(rig.box("front")).enabled = False
    rig.pointer_down(5, 5)
    assert rig.heard() == []


@pytest.mark.parametrize(
    ("end", "last_word"), [(lambda rig: rig.pointer_up(6, 6), "ended"), (Rig.blur, "cancelled")]
)
def test_an_all_at_once_listener_hears_one_end_of_a_touch_that_has_moved(rig, end, last_word):
    rig.touches(1)
    rig.sweep((5, 5), (6, 6))
    end(rig)
    assert rig.heard() == ["+1 all began", "+1 all moved", f"+1 all {last_word}"]


def test_an_all_at_once_listener_may_join_in_the_middle_of_a_press(rig):
    rig.pointer_down(5, 5)
    rig.touches(1)
    rig.pointer_move(6, 6)
    rig.pointer_up(6, 6)
    assert rig.heard() == ["+1 all moved", "+1 all ended"]


def test_a_drag_leaves_its_takers_claim_and_fixed_claims_alone(rig):
    scroller = rig.scene.add(Node("scroller"))
    rig.on(scroller, d.DragMove, lambda _: None)
    # The scroller is offered the touch only if it is in front of the row that is pressed.
    for where in (-1, scroller, rig.box("row", parent=scroller, z_order=-1)):
        rig.touch(where)
    rig.sweep((5, 5), (50, 5))
    rig.pointer_up(50, 5)
    assert [line for line in rig.heard() if line.endswith(("ended", "cancelled"))] == [
        "row cancelled", "-1 ended", "scroller ended",
    ]  # fmt: skip
