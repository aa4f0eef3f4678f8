"""A dispatcher that runs for a long time keeps track of what lives, and keeps nothing else."""

import gc
import tracemalloc
import weakref
from collections import deque

import pytest

from dispatcher.core import EventDispatcher
from scenegraph import Node


class Handler:
    def __call__(self, _event):
        pass


@pytest.fixture
def events():
    return EventDispatcher()


def idle(_event):
    pass


def bytes_kept_per_call(step, calls=1000):
    """Return the growth in memory, once a first round of calls has filled the caches."""
    sizes = []
    tracemalloc.start()
    try:
        for _ in range(2):
            for _ in range(calls):
                step()
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    return (sizes[1] - sizes[0]) / calls


def test_a_listener_that_is_removed_in_mid_dispatch_is_let_go_when_that_ends(events):
    handler = Handler()
    reference = weakref.ref(handler)
    events.on(int, handler, once=True)
    events.on(int, idle)
    del handler
    events.emit(0)
    gc.collect()
    assert reference() is None


def test_listeners_that_come_and_go_between_dispatches_do_not_pile_up(events):
    listeners = deque(events.on(int, idle) for _ in range(3))

    def replace_the_oldest():
        listeners.append(events.on(int, idle))
        listeners.popleft().remove()

    # Less than one pointer each.
    assert bytes_kept_per_call(replace_the_oldest) < 4


def test_listeners_whose_owners_die_do_not_pile_up(events):
    assert bytes_kept_per_call(lambda: events.on(int, idle, owner=Handler())) < 100


def test_listeners_on_many_detached_nodes_are_all_found(events):
    nodes = [Node() for _ in range(200)]
    listeners = [events.on(int, idle, node=node) for node in nodes]
    assert events.listeners() == listeners
    events.remove_all_event_listeners()
    assert not any(listener.is_registered for listener in listeners)
