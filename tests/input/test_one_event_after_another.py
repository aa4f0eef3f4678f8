"""What one event leaves behind must not show in the next, nor in one that it encloses."""

import gc
import sys
import weakref

import pytest
from stage_rig import HOVER, PRESS, fail, stop

import dispatcher as d
from scenegraph import Node, OrthographicCamera, Rect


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


def test_a_tap_bubbles_past_a_modal_that_has_closed(rig):
    dialog = rig.box("dialog")
    rig.listen(rig.scene, d.Tap)
    with rig.push_modal(dialog):
        rig.click()
    rig.click()
    assert rig.heard() == ["scene Tap"]


def test_a_pick_follows_a_list_of_cameras_that_is_emptied(rig):
    card, camera = rig.box("card"), OrthographicCamera(900, 1000, 900, 1000, -1, 1)
    camera.viewport = (0, 0, 100, 100)
    rig.cameras = [camera]
    assert rig.pick(5, 5) is None
    rig.cameras.clear()
    assert rig.pick(5, 5) is card


def test_a_leave_that_fails_at_the_release_does_not_prevent_the_tap(rig):
    card = rig.box("card", hears=[d.Tap])
    rig.on(rig.box("label", 0, 0, 6, 6, parent=card), d.PointerLeave, fail)
    rig.pointer_down(5, 5)
    with pytest.raises(LookupError):
        rig.pointer_up(7, 7)
    assert rig.heard() == ["card Tap"]


def test_a_listener_that_another_stage_keeps_waiting_hears_no_close(rig):
    elsewhere = d.Stage()
    card = elsewhere.scene.add(Node("card", shape=Rect(0, 0, 9, 9)))

    def hand_over(_event):
        for kind in PRESS[:3] + HOVER:
            elsewhere.events.on(kind, rig.log.append, node=card)
        rig.scene.add(card)
        rig.pointer_down(5, 5)

    elsewhere.events.on("go", hand_over)
    elsewhere.events.dispatch_custom_event("go")
    rig.pointer_up(5, 5)
    rig.pointer_exit()
    assert rig.heard() == []


def test_a_base_class_listener_added_for_one_entering_node_hears_the_next(rig):
    hand = Node("hand")
    card, heard = hand.add(Node("card")), []
    rig.on(hand, d.NodeEntered, lambda _: rig.on(card, object, heard.append))
    rig.scene.add(hand)
    assert [event.node for event in heard] == [card]


def test_an_exit_in_deferred_work_keeps_the_error_that_came_before(rig):
    rig.on(rig.box("card"), d.PointerDown, lambda _: rig.events.defer(sys.exit) or fail())
    with pytest.raises(SystemExit) as caught:
        rig.pointer_down(5, 5)
    assert isinstance(caught.value.__context__, LookupError)


@pytest.mark.parametrize(("outer", "inner"), [(3, 1), (1.5, 1 / 1.5)])
def test_the_local_position_is_rounded_as_world_to_local_rounds(rig, outer, inner):
    zoom = rig.scene.add(Node(scale=outer))
    card = rig.box("card", 7, 0, 400, parent=zoom, scale=inner)
    downs = rig.collect(card, d.PointerDown)
    for x in range(30, 300):
        rig.click(x, 5)
    expected = [card.world_to_local((x, 5))[:2] for x in range(30, 300)]
    assert [down.local_position for down in downs] == expected
