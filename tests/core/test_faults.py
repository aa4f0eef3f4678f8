"""Callbacks that raise, and loops that never end."""

import dataclasses
import sys
import traceback
from unittest import mock

import pytest

from dispatcher.core import (
    DispatchDepthError,
    Event,
    EventDispatcher,
    EventListenerTouchOneByOne,
    EventTouch,
    NodeEntered,
    Touch,
)
from scenegraph import Node


@dataclasses.dataclass
class Hit(Event):
    amount: int = 1


@pytest.fixture
def events():
    return EventDispatcher()


@pytest.mark.parametrize("error", [KeyError, StopIteration, KeyboardInterrupt, SystemExit])
def test_an_exception_reaches_the_caller_and_leaves_the_dispatcher_whole(events, error):
    def explode(_hit):
        events.on(Hit, lambda _hit: log.append("added"))
        events.defer(lambda: log.append("deferred"))
        listener.remove()
        raise error

    log, hit = [], Hit(3)
    listener = events.on(Hit, explode, node=events.scene.add(Node("boss")))
    events.on(Hit, lambda _hit: log.append("later"))
    with pytest.raises(error) as caught:
        events.emit(hit)

    [note] = caught.value.__notes__
    assert note.startswith("While dispatching Hit(amount=3) to")
    assert "boss" in note
    assert traceback.extract_tb(caught.tb)[-1].name == "explode"
    assert (type(caught.value), log, hit.current_target) == (error, ["deferred"], None)
    events.emit(hit)
    assert log == ["deferred", "later", "added"]


def test_each_enclosing_event_adds_a_note_even_to_a_frozen_exception(events):
    @dataclasses.dataclass(frozen=True)
    class FrozenError(Exception):
        pass

    class Unprintable:
        def __repr__(self):
            raise ValueError

    events.on("outer", lambda _event: events.emit(Unprintable()))
    events.on(Unprintable, mock.Mock(side_effect=FrozenError))
    with pytest.raises(FrozenError) as caught:
        events.dispatch_custom_event("outer")
    assert caught.value.__notes__ == [
        "While dispatching Unprintable to a fixed listener",
        "While dispatching EventCustom('outer') to a fixed listener",
    ]


def test_all_deferred_work_is_done_and_an_interrupt_outranks_an_error(events):
    work = [mock.Mock(side_effect=error) for error in (ValueError("a"), KeyboardInterrupt, None)]
    events.on(Hit, lambda _hit: [events.defer(each) for each in work])
    with pytest.raises(KeyboardInterrupt) as caught:
        events.emit(Hit())
    assert [each.call_count for each in work] == [1, 1, 1]
    assert caught.value.__notes__ == ["Another callback raised too: ValueError: a"]


def nest(events, way, levels):
    """Dispatch from a callback until `levels` are running, and return how many were."""
    reached = []

    def send():
        if way == "touch":
            events.dispatch_event(EventTouch("began", [Touch(len(reached), 0, 0)]))
        elif way == "custom":
            events.dispatch_custom_event("again")
        else:
            events.emit(Hit(), events.scene if way == "targeted" else None)

    def again(*_arguments):
        reached.append(True)
        if len(reached) < levels:
            send()

    callback = mock.Mock(side_effect=again)
    touches = EventListenerTouchOneByOne(callback)
    with (
        events.add_event_listener_with_fixed_priority(touches, 1),
        events.on("again", callback),
        events.on(Hit, callback, node=events.scene, owner=callback),
    ):
        send()
    return len(reached)


@pytest.mark.parametrize("way", ["custom", "typed", "targeted", "touch"])
def test_exactly_100_levels_are_allowed(events, way):
    limit = sys.getrecursionlimit()
    assert nest(events, way, 100) == 100
    with pytest.raises(DispatchDepthError, match="nested 100 deep"):
        nest(events, way, 101)
    with events.trace():
        assert nest(events, way, 100) == 100
    assert sys.getrecursionlimit() == limit


def test_the_error_names_the_loop(events):
    events.on("start", lambda _event: events.dispatch_custom_event("heal"))
    events.on("heal", lambda _event: events.emit(Hit()))
    events.on(Hit, lambda _hit: events.dispatch_custom_event("heal"))
    with pytest.raises(DispatchDepthError, match="in the loop Hit -> 'heal' -> Hit; end") as caught:
        events.dispatch_custom_event("start")
    assert not hasattr(caught.value, "__notes__")


def test_a_callbacks_own_recursion_is_not_blamed_on_events(events):
    def bottomless(event):
        bottomless(event)

    events.on(Hit, bottomless)
    with pytest.raises(RecursionError) as caught:
        events.emit(Hit())
    assert type(caught.value) is RecursionError


def test_deferred_work_may_take_100_rounds(events):
    def again():
        rounds.pop()
        if rounds:
            events.defer(again)

    rounds = [None] * 100
    events.defer(again)
    rounds = [None] * 101
    with pytest.raises(DispatchDepthError, match=r"100 rounds.*again"):
        events.defer(again)
    events.emit(Hit())
    assert len(rounds) == 1


def test_nodes_that_keep_making_nodes_are_named(events):
    events.on(NodeEntered, lambda _event: events.scene.add(Node("rabbit")))
    with pytest.raises(DispatchDepthError, match=r"NodeEntered for .*rabbit"):
        events.scene.add(Node())
