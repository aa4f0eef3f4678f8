"""Typed events: classes, targets, receivers, deferred work and the lives of nodes."""

import dataclasses
import functools
import gc
from unittest import mock

import pytest

from dispatcher.core import (
    Event,
    EventCustom,
    EventDispatcher,
    InputEvent,
    NodeEntered,
    NodeExited,
    Receiver,
)
from scenegraph import Node, Scene


@dataclasses.dataclass(frozen=True)
class Damage:
    amount: int = 1


class Burn(Damage):
    pass


class Click(Event):
    pass


class Inbox(Receiver):
    def __init__(self):
        self.heard = []

    def receive(self, event):
        self.heard.append(event)


@pytest.fixture
def events():
    return EventDispatcher()


@pytest.fixture
def log():
    return []


def note(log, word):
    return lambda *_arguments: log.append(word)


@pytest.mark.parametrize("event", [Damage(), 0, "", (1, 2), [], Click(), EventCustom("x"), print])
def test_any_object_is_an_event(events, event):
    callback = mock.Mock()
    events.on(object, callback)
    assert events.emit(event) is False
    callback.assert_called_once_with(event)


def test_listeners_on_base_classes_share_the_one_order(events, log):
    back, front = events.scene.add(Node()), events.scene.add(Node())
    events.on(Damage, note(log, "damage"))
    events.on(Burn, note(log, "burn"))
    events.emit(Burn())
    events.on(object, note(log, "object"), priority=-1)
    events.on(Burn, note(log, "back"), node=back)
    events.on(Damage, note(log, "front"), node=front)
    events.emit(Burn())
    back.raise_to_top()
    events.emit(Burn())
    events.emit(Damage())
    assert log == [
        *("damage", "burn"),
        *("object", "front", "back", "damage", "burn"),
        *("object", "back", "front", "damage", "burn"),
        *("object", "front", "damage"),
    ]


def test_a_base_class_is_heard_when_its_listener_comes_late(events, log):
    events.on(Burn, note(log, "burn"))
    events.emit(Burn())
    events.on(Damage, note(log, "damage"))
    events.emit(Burn())
    assert log == ["burn", "burn", "damage"]


def test_delivery_is_depth_first(events, log):
    events.on(Damage, lambda _damage: events.emit("nested"))
    events.on(Damage, note(log, "outer"))
    events.on(str, log.append)
    events.emit(Damage())
    assert log == ["nested", "outer"]


def test_on_is_a_decorator_without_a_callback(events, log):
    @events.on(Damage, priority=-1, once=True)
    def hurt(damage):
        log.append((damage.amount, events.has_event_listener(Damage)))
        events.emit(Damage(2))

    events.emit(Damage(1))
    assert (log, hurt.__name__) == ([(1, False)], "hurt")


@pytest.mark.parametrize("kind", [Click, "click"])
def test_a_targeted_event_goes_down_and_up_its_path(events, log, kind):
    panel = events.scene.add(Node("panel"))
    button = panel.add(Node("button"))
    for node in (panel, button, button.add(Node("label")), events.scene.add(Node("other"))):
        events.on(kind, lambda e: log.append(f"up {e.current_target.name}"), node=node)
        events.on(kind, lambda e: log.append(e.current_target.name), node=node, capture=True)
    events.on(kind, note(log, 1))
    events.on(kind, note(log, -1), priority=-1)
    event = Click() if kind is Click else EventCustom(kind)

    assert events.emit(event, button) is False
    assert log == [-1, "panel", "button", "up button", "up panel", 1]
    assert [each.capture for each in events.listeners(node=button)] == [False, True]
    events.on(kind, Event.stop_propagation, node=button)
    assert events.emit(event, target=button) is True
    assert log[6:] == [-1, "panel", "button", "up button"]


def test_the_path_is_fixed_at_the_start_but_activity_is_not(events, log):
    old, new = events.scene.add(Node()), events.scene.add(Node())
    card = old.add(Node())
    events.on(Damage, lambda _damage: new.add(card), node=card)
    events.on(Damage, lambda _: events.pause_event_listeners_for_target(events.scene), node=card)
    for name, node in {"old": old, "new": new, "scene": events.scene}.items():
        events.on(Damage, note(log, name), node=node)
    events.emit(Damage(), card)
    assert log == ["old"]


def test_a_hidden_node_hears_typed_events_unless_they_are_input(events, log):
    node = events.scene.add(Node(visible=False))
    events.on(Event, log.append, node=node)
    for target in (None, node):
        events.emit(Click(), target)
        events.emit(InputEvent(), target)
    assert [type(event) for event in log] == [Click, Click]


def test_one_receiver_takes_many_types(events, log):
    class Hud(Receiver):
        @functools.singledispatchmethod
        def receive(self, event):
            log.append("other")

        @receive.register
        def _(self, event: Damage):
            log.append(event.amount)

    hud = Hud()
    for kind in (Damage, Click):
        events.subscribe(kind, hud)
    events.emit(Burn(7))
    events.emit(Click())
    assert log == [7, "other"]
    del hud
    gc.collect()
    assert events.listeners() == []


def test_subscribing_twice_is_once_even_through_a_base_class(events):
    inbox = Inbox()
    assert events.subscribe(Burn, inbox) is events.subscribe(Burn, inbox)
    events.subscribe(Damage, inbox)
    events.emit(Burn(1))
    events.emit(Burn(2), events.scene)
    events.unsubscribe(Burn, inbox)
    events.unsubscribe(Burn, inbox)
    events.emit(Burn(3))
    events.unsubscribe(Damage, inbox)
    events.emit(Burn(4))
    assert inbox.heard == [Burn(1), Burn(2), Burn(3)]


def test_connections_are_counted_from_both_sides_over_two_dispatchers(events):
    other, inbox = EventDispatcher(), Inbox()
    for dispatcher in (events, other):
        dispatcher.subscribe(Damage, inbox)
        dispatcher.emit(Damage())
    events.on(Click, inbox.receive, owner=inbox)
    assert (inbox.connection_count, len(other.listeners(Damage)), len(inbox.heard)) == (2, 1, 2)
    inbox.unsubscribe_all()
    assert (inbox.connection_count, other.listeners()) == (0, [])


def test_equal_and_unhashable_receivers_are_separate(events, log):
    @dataclasses.dataclass
    class System:
        def receive(self, event):
            log.append(id(self))

    systems = [System(), System()]
    for system in systems:
        events.subscribe(Damage, system)
    events.emit(Damage())
    assert log == [id(system) for system in systems]


def test_a_receiver_removes_itself_and_its_neighbour(events):
    class Quitter(Inbox):
        def receive(self, event):
            super().receive(event)
            events.unsubscribe(Damage, self)
            events.unsubscribe(Damage, receivers[1])

    receivers = [Quitter(), Inbox(), Inbox()]
    for receiver in receivers:
        events.subscribe(Damage, receiver)
    events.emit(Damage())
    events.emit(Damage())
    assert [len(receiver.heard) for receiver in receivers] == [1, 0, 2]


def test_a_receiver_must_define_receive(events):
    receiver = Receiver()
    events.subscribe(Damage, receiver)
    with pytest.raises(NotImplementedError, match="must define receive"):
        events.emit(Damage())


def test_deferred_work_waits_for_the_outermost_dispatch(events, log):
    def inner(_click):
        events.defer(lambda: (events.defer(note(log, "third")), log.append("first")))
        events.defer(lambda: events.emit("second"))
        events.on(str, log.append)

    events.on(Click, inner)
    events.on(Damage, lambda _damage: (events.emit(Click()), log.append("outer")))
    events.emit(Damage())
    events.defer(note(log, "at once"))
    assert log == ["outer", "first", "second", "third", "at once"]


def test_each_node_of_a_subtree_is_told_that_it_entered_and_exited(events, log):
    ship = Node("ship")
    gun = ship.add(Node("gun"))
    for kind in (NodeEntered, NodeExited):
        events.on(kind, lambda event: log.append(("gun hears", event)), node=gun)
        events.on(kind, lambda event: log.append(("scene hears", event)), node=events.scene)
        events.on(kind, log.append)
    events.scene.add(ship)
    ship.add(gun)
    ship.detach()
    assert log == [
        heard
        for kind in (NodeEntered, NodeExited)
        for heard in (kind(ship), ("gun hears", kind(gun)), kind(gun))
    ]


def test_a_node_built_in_a_callback_hears_that_it_entered_afterwards(events, log):
    def spawn(_click):
        node = events.scene.add(Node())
        events.on(NodeEntered, note(log, "entered"), node=node)
        events.on(NodeExited, note(log, "exited"), node=node)
        node.detach()
        log.append("spawned")

    events.on(Click, spawn)
    events.emit(Click())
    assert log == ["spawned", "entered", "exited"]


def test_listeners_follow_their_node_from_scene_to_scene(events, log):
    other, bare, node = EventDispatcher(), Scene(), events.scene.add(Node())
    listener = events.on(str, log.append, node=node)
    other.scene.add(node)
    assert (events.listeners(), other.listeners()) == ([], [listener])
    events.emit("left behind")
    other.emit("second")
    bare.add(node)
    other.emit("left behind")
    EventDispatcher(bare).emit("third")
    assert log == ["second", "third"]


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_node_that_changes_dispatcher_in_mid_dispatch_loses_its_turn(events, log, comes_back):
    other, node = EventDispatcher(), events.scene.add(Node())

    def hand_over(_word):
        other.scene.add(node)
        other.emit("nested")
        if comes_back:
            events.scene.add(node)

    events.on(str, hand_over, priority=-1, once=True)
    events.on(str, log.append, node=node)
    events.emit("outer")
    (events if comes_back else other).emit("later")
    assert log == ["nested", *["outer"] * comes_back, "later"]


def test_a_waiting_listener_follows_its_node_too(events, log):
    other, node = EventDispatcher(), events.scene.add(Node())

    def hand_over(_click):
        listener = events.on(str, log.append, node=node)
        other.scene.add(node)
        assert (events.listeners(str), other.listeners(str)) == ([], [listener])

    events.on(Click, hand_over)
    events.emit(Click())
    other.emit("heard")
    assert (log, len(other.listeners())) == (["heard"], 1)
