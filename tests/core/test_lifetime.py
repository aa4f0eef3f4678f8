"""What keeps a listener alive, and what a listener keeps alive."""

import copy
import functools
import gc
import pickle
import weakref
from argparse import Namespace

import pytest

from dispatcher.core import (
    Event,
    EventDispatcher,
    EventListenerTouchOneByOne,
    EventTouch,
    Receiver,
    Touch,
)
from scenegraph import Node, Rect


class System(Receiver):
    def __init__(self, log):
        self.log = log

    def receive(self, event):
        self.log.append(event)


class Slotted:
    __slots__ = ("__weakref__", "log")

    def hear(self, event):
        self.log.append(event)


@pytest.fixture
def events():
    return EventDispatcher()


def are_freed(*references):
    gc.collect()
    return all(reference() is None for reference in references)


def test_a_lambda_never_vanishes(events):
    log = []
    events.on(int, lambda number: log.append(number))
    events.on(int, System(log).receive, node=events.scene.add(Node()))
    gc.collect()
    events.emit(1)
    assert log == [1, 1]


@pytest.mark.parametrize("in_mid_dispatch", [False, True])
def test_a_dropped_screen_is_freed_though_its_callbacks_refer_to_it(events, in_mid_dispatch):
    def build():
        screen = events.scene.add(Node("screen"))
        for place in range(30):
            node = screen.add(Node(shape=Rect(0, 0, 5, 5) if place % 2 else None))
            for kind in (Event, object, "ping"):
                events.on(kind, lambda _event: screen, node=node)
            events.on(Event, lambda _events: screen, node=node, batch=True)
            touches = EventListenerTouchOneByOne(lambda _touch, _event: [screen])
            events.add_event_listener_with_scene_graph_priority(touches, node)
        return weakref.ref(screen)

    kept = Event()
    for kind in (Event, object, "ping"):
        events.on(kind, lambda _event: None, node=events.scene)
    screen = build()
    events.dispatch_custom_event("ping")
    events.dispatch_event(EventTouch("began", [Touch(1, 1, 1)]))
    events.post(kept)
    events.process_queue()
    events.emit(kept, screen().children[0])
    screen().children[0].raise_to_top()
    if in_mid_dispatch:
        events.on("close", lambda _event: screen().detach())
        events.dispatch_custom_event("close")
    else:
        screen().detach()
    assert are_freed(screen)
    assert len(events.listeners()) == 3 + in_mid_dispatch


def test_a_detached_node_keeps_its_listeners_but_not_its_dispatcher():
    log, events, node = [], EventDispatcher(), Node()
    listener = events.on(int, log.append, node=events.scene.add(node))
    node.detach()
    scene = weakref.ref(events.scene)
    del events
    assert are_freed(scene)
    listener.enabled = False
    listener.enabled = True
    events = EventDispatcher()
    events.scene.add(node)
    events.emit(1)
    assert log == [1]


def test_a_removed_listener_keeps_neither_node_nor_dispatcher():
    events = EventDispatcher()
    listeners = [events.on(int, print), events.on(int, print, node=events.scene)]
    events.remove_all_event_listeners()
    scene = weakref.ref(events.scene)
    del events
    assert are_freed(scene)
    assert not any(listener.is_registered for listener in listeners)


@pytest.mark.parametrize("has_listeners", [False, True])
def test_no_cache_keeps_an_event_class(events, has_listeners):
    system = System([])
    for base in (object, Event):
        events.on(base, lambda _event: None)
    kind = type("Passing", (Event,), {})
    if has_listeners:
        events.on(kind, lambda _event: None)
        events.subscribe(kind, system)
    events.emit(kind())
    events.emit(kind(), events.scene)
    events.post(kind(), delay=1)
    events.process_queue(1)
    events.remove_event_listeners_for_type(kind)
    system.log.clear()
    reference = weakref.ref(kind)
    del kind
    assert are_freed(reference)


CALLBACKS = {
    "method": lambda owner: owner.receive,
    "closure": lambda owner: lambda event: owner.receive(event),
    "partial": lambda owner: functools.partial(System.receive, owner),
    "stranger": lambda owner: owner.log.append,
}


@pytest.mark.parametrize("sort", CALLBACKS)
def test_a_listener_lives_exactly_as_long_as_its_owner(events, sort):
    log = []
    owner = System(log)
    listener = events.on(int, CALLBACKS[sort](owner), owner=owner)
    gc.collect()
    events.emit(1)
    reference = weakref.ref(owner)
    del owner
    assert are_freed(reference)
    assert (listener.is_registered, events.has_event_listener(int)) == (False, False)
    events.emit(2)
    assert log == [1]
    with pytest.raises(ValueError, match="had an owner"):
        events.add_event_listener_with_fixed_priority(listener, 1)


def test_an_owner_with_slots_takes_its_own_methods_only(events):
    owner, log = Slotted(), []
    owner.log = log
    with pytest.raises(TypeError, match="would keep its owner alive"):
        events.on(int, lambda number, owner=owner: owner.hear(number), owner=owner)
    events.on(int, owner.hear, owner=owner)
    events.emit(1)
    reference = weakref.ref(owner)
    del owner
    assert are_freed(reference)
    assert (log, events.listeners()) == ([1], [])


@pytest.mark.parametrize("way", ["remove", "drop the node"])
def test_an_owner_lets_go_of_the_callback_of_a_listener_that_is_gone(events, way):
    owner, node, system = System([]), Node(), System([])
    events.on(int, system.receive, node=node, owner=owner)
    reference = weakref.ref(system)
    del system
    assert not are_freed(reference)
    if way == "remove":
        events.remove_event_listeners_for_target(node)
    else:
        del node
    assert are_freed(reference)


def test_an_owner_can_still_be_copied_and_pickled(events):
    owner = Namespace(score=3)
    events.on(int, lambda _number: None, owner=owner)
    assert copy.deepcopy(owner).score == pickle.loads(pickle.dumps(owner)).score == 3


def test_a_receiver_that_dies_in_mid_dispatch_is_not_called(events):
    log = []
    systems = [System(log)]
    events.on(int, lambda _number: systems.clear())
    events.subscribe(int, systems[0])
    events.emit(1)
    assert (log, len(events.listeners())) == ([], 1)


def test_a_new_receiver_may_have_the_address_of_a_dead_one(events):
    log = []
    for number in range(50):
        system = System(log)
        events.subscribe(int, system)
        events.subscribe(int, system)
        events.emit(number)
        del system
    assert (log, events.listeners()) == (list(range(50)), [])


def test_a_dispatcher_that_dies_harms_no_receiver(events):
    system, doomed = System([]), EventDispatcher()
    doomed.subscribe(int, system)
    events.subscribe(int, system)
    scene = weakref.ref(doomed.scene)
    del doomed
    assert are_freed(scene)
    events.emit(1)
    assert (system.log, system.connection_count) == ([1], 1)


def test_a_chain_far_past_the_recursion_limit_is_dispatched_to_and_freed(events):
    log, top = [], Node()
    leaf = functools.reduce(lambda node, _: node.add(Node()), range(10_000), top)
    events.on(int, log.append, node=leaf)
    events.on(int, log.append, node=top)
    events.scene.add(top)
    events.emit(1)
    events.emit(2, leaf)
    top.detach()
    reference = weakref.ref(leaf)
    del top, leaf
    assert are_freed(reference)
    assert log == [1, 1, 2, 2]
