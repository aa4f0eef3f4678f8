"""Pointer events as values, which must behave alike compiled and interpreted."""

import copy
import pickle
import weakref

import attrs
import pytest

import dispatcher as d
from scenegraph import Node, Rect

COPIERS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "evolve": attrs.evolve,
    "oldest pickle": lambda event: pickle.loads(pickle.dumps(event, 0)),
    "pickle": lambda event: pickle.loads(pickle.dumps(event)),
}


@pytest.fixture
def played():
    """One event of every pointer class, each sent by a real action."""
    stage, events = d.Stage(), {}
    card = stage.scene.add(Node("card", shape=Rect(0, 0, 100, 100), position=(10, 20)))
    for kind in (d.DragMove, d.LongPress, d.Pinch):
        stage.events.on(kind, id, node=card)
    stage.events.on(d.PointerEvent, lambda event: events.setdefault(type(event), event))
    stage.wheel(30, 30, 0, 1)
    for end in (lambda: stage.pointer_up(50, 30), stage.blur):
        stage.pointer_down(30, 30)
        stage.pointer_move(50, 30)
        end()
    for seconds in (0, 1):
        stage.pointer_down(30, 30)
        stage.update(seconds)
        stage.pointer_up(30, 30)
    stage.pointer_down(30, 30, touch_id=1)
    stage.pointer_down(40, 30, touch_id=2)
    stage.pointer_move(80, 30, touch_id=2)
    stage.pointer_exit()
    card.position = 500, 500
    return events


def fields_of(event):
    values = attrs.astuple(event, recurse=False)
    return [value.name if isinstance(value, Node) else value for value in values]


@pytest.mark.parametrize("copier", COPIERS.values(), ids=COPIERS)
def test_every_field_is_set_and_survives_copying(played, copier):
    kinds = [getattr(d, name) for name in d.__all__]
    assert set(played) == {k for k in kinds if d.PointerEvent in getattr(k, "__bases__", ())}
    for event in played.values():
        twin = copier(event)
        assert (type(twin), fields_of(twin)) == (type(event), fields_of(event))


def test_a_kept_event_still_says_where_it_happened(played):
    tap = played[d.Tap]
    assert (tap.position, tap.local_position) == ((30, 30), (20, 10))
    assert (tap.position.x, tap.world_position.z) == (30, 0)


def test_it_takes_attributes_and_weak_references(played):
    tap = played[d.Tap]
    vars(tap).update(note="mine")
    assert weakref.ref(tap)().note == "mine"


def test_one_can_be_made_by_hand_and_emitted():
    events, heard = d.EventDispatcher(), []
    node = events.scene.add(Node())
    events.on(d.Tap, heard.append, node=node)
    tap = d.Tap(node, [1, 2], (3, 4), (5, 6, 7), None, d.Modifiers.NONE, None, count=2)
    events.emit(tap, node)
    assert heard == [tap]
    assert (tap.position, tap.local_position, tap.count) == ((1, 2), (3, 4), 2)
