"""What one event leaves behind must not show in the next, nor in one that it encloses."""

import gc
import weakref

import pytest
from stage_rig import HOVER, PRESS, fail, stop

import dispatcher as d
from scenegraph import Node


def test_a_tap_bubbles_through_the_parent_that_its_node_has_moved_to(rig):
    old, new = rig.box("old", hears=[d.Tap]), rig.box("new", hears=[d.Tap])
    card = rig.box("card", parent=old, hears=[d.Tap])
    old.raise_to_top()
    rig.on(card, d.PointerDown, lambda _: new.add(card) and new.raise_to_top())
    rig.click()
    assert rig.heard() == ["card Tap", "new Tap"]


def test_a_clicked_node_is_freed_once_it_is_removed(rig):
    reference = weakref.ref(rig.box("card", hears=PRESS + HOVER))
    rig.click()
    reference().detach()
    gc.collect()
    assert reference() is None


def test_a_node_that_missed_the_enter_does_not_cost_the_next_its_leave(rig):
    rig.events.pause_event_listeners_for_target(rig.box("paused", hears=HOVER))
    rig.box("next", 200, hears=HOVER)
    for x in (5, 205, 5):
        rig.pointer_move(x, 5)
    assert rig.heard() == ["next PointerEnter", "next PointerLeave"]


def test_a_stopped_enter_does_not_cost_the_next_node_its_leave(rig):
    rig.on(rig.box("first"), d.PointerEnter, stop, capture=True)
    rig.box("next", 200, hears=HOVER)
    for x in (5, 205, 5):
        rig.pointer_move(x, 5)
    assert rig.heard() == ["next PointerEnter", "next PointerLeave"]


@pytest.mark.parametrize("count", [2, 300])
def test_a_tap_goes_on_after_a_targeted_event_inside_it_has_failed(rig, count):
    card, other, heard = rig.box("card"), rig.scene.add(Node("other")), []

    def emit_and_recover(_tap):
        with pytest.raises(LookupError):
            rig.events.emit(d.Activate(other), other)

    rig.on(card, d.Tap, emit_and_recover)
    for number in range(count):
        rig.on(card, d.Tap, lambda _, number=number: heard.append(number))
        rig.on(other, d.Activate, fail)
    rig.click()
    rig.click()
    assert heard == [*range(count)] * 2


def test_a_listener_on_a_base_class_is_heard_from_when_it_is_added(rig):
    card = rig.box("card", hears=[d.Tap])
    rig.click()
    events = rig.collect(card, d.PointerEvent)
    rig.click()
    assert [type(event) for event in events] == [d.PointerDown, d.PointerUp, d.Tap]


def test_a_listener_on_a_base_class_hears_the_leave_in_another_stage(rig):
    card, elsewhere = rig.box("card"), d.Stage()
    events = rig.collect(card, d.PointerEvent)
    rig.pointer_move(5, 5)
    elsewhere.scene.add(card)
    assert [type(event) for event in events] == [d.PointerEnter, d.PointerMove, d.PointerLeave]


def test_a_targeted_name_reaches_listeners_whose_names_are_only_equal(rig):
    card, name = rig.box("card"), "dealt"
    same, equal = rig.collect(card, name), rig.collect(card, name.upper().lower())
    rig.events.emit(d.EventCustom(name), card)
    assert len(same) == len(equal) == 1


@pytest.mark.parametrize("kind", [d.DragEnd, d.Drop, d.DragLeave])
def test_the_end_of_a_drag_is_sent_when_it_alone_has_a_listener(rig, kind):
    rig.box("pile", 200)
    rig.box("card", hears=[d.DragMove])
    events = rig.collect(-1, kind)
    rig.pointer_down(5, 5)
    rig.pointer_move(205, 5)
    assert not events
    rig.pointer_up(205, 5)
    assert events[0].target.name == ("card" if kind is d.DragEnd else "pile")
