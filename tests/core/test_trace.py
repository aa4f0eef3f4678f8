"""The record of who ran, who was skipped and why."""

import re
import time
from unittest import mock

import pytest

from dispatcher.core import (
    EventDispatcher,
    EventListenerTouchOneByOne,
    EventTouch,
    Skip,
    Touch,
    Trace,
    TracedEvent,
    TracedTurn,
)
from scenegraph import Node


@pytest.fixture
def events():
    return EventDispatcher()


def idle(*_arguments):
    pass


def test_it_reads_as_a_tree(events):
    def relay(_event):
        events.emit(7, hero)

    def halt(event):
        event.stop_propagation()

    hero = events.scene.add(Node("hero"))
    events.on("ping", relay, priority=-1)
    events.on(int, idle, node=hero)
    events.on("ping", halt, node=hero)
    events.on("ping", idle)
    with events.trace() as trace:
        events.dispatch_custom_event("ping")
        events.enabled = False
        events.emit(8)
    events.emit(9)

    assert re.sub(r"\d+\.\d{3} ms", "T", str(trace)).splitlines() == [
        "EventCustom('ping')",
        "  relay at priority -1: ran for T",
        f"    7 -> {hero.path}",
        f"      idle on {hero.path}: ran for T",
        f"  halt on {hero.path}: ran for T, stopped it",
        "  idle at priority 1: skipped, stopped",
        "8: discarded, the dispatcher is off",
    ]
    assert (type(trace), trace.events[1:]) == (Trace, [7, 8])
    assert [type(entry) for entry in trace.entries[:2]] == [TracedEvent, TracedTurn]


def test_it_gives_the_reason_for_each_skip(events):
    def meddle(_touch, _event):
        listeners["removed"].remove()
        listeners["disabled"].enabled = False
        events.pause_event_listeners_for_target(listeners["paused"].node)
        listeners["detached"].node.detach()
        listeners["hidden"].node.visible = False

    def add(callback, **options):
        listener = EventListenerTouchOneByOne(callback, **options)
        return events.add_event_listener_with_scene_graph_priority(
            listener, events.scene.add(Node())
        )

    add(idle)
    add(None)
    swallower = add(lambda _touch, _event: True, swallow_touches=True)
    listeners = {why: add(idle) for why in ("hidden", "detached", "paused", "disabled", "removed")}
    add(meddle)
    with events.trace() as trace:
        events.dispatch_event(EventTouch("began", [Touch(1, 0, 0)]))
        events.dispatch_event(EventTouch("moved", [Touch(1, 0, 0)]))

    assert [turn.skipped for turn in trace.turns] == [
        None, Skip.REMOVED, Skip.DISABLED, Skip.PAUSED, Skip.DETACHED, Skip.HIDDEN, None,
        Skip.SWALLOWED,
    ]  # fmt: skip
    [turn] = [turn for turn in trace.turns if turn.claimed or turn.swallowed]
    assert turn.listener is swallower
    assert str(turn).endswith("ms, claimed it, swallowed it")


def test_a_waiting_listener_on_the_path_is_reported(events):
    def add(_word):
        events.on(int, idle, node=events.scene)
        events.emit(1, events.scene)

    events.on(str, add)
    with events.trace() as trace:
        events.emit("go")
    assert [turn.skipped for turn in trace.turns] == [None, Skip.WAITING]


def test_a_cancel_is_traced_as_one_event(events):
    listener = EventListenerTouchOneByOne(lambda _touch, _event: True, on_touch_cancelled=idle)
    events.add_event_listener_with_fixed_priority(listener, 1)
    events.dispatch_event(EventTouch("began", [Touch(1, 0, 0)]))
    with events.trace() as trace:
        listener.enabled = False
    assert [(entry.depth, entry.event.phase) for entry in trace.entries] == [(0, "cancelled")] * 2


def test_it_times_a_callback_and_notes_what_it_raised(events):
    events.on(int, mock.Mock(side_effect=KeyError))
    started = time.perf_counter()
    with events.trace() as trace, pytest.raises(KeyError):
        events.emit(1)
    [turn] = trace.turns
    assert 0 <= turn.seconds <= time.perf_counter() - started
    assert str(turn).endswith("raised KeyError")


def test_it_keeps_the_latest_entries_and_may_be_nested(events):
    with events.trace() as outer:
        with events.trace(limit=2) as inner:
            for number in range(5):
                events.emit(number)
        events.emit(5)
    assert (inner.events, inner.dropped, outer.events) == ([3, 4], 3, [0, 1, 2, 3, 4, 5])
    assert str(inner) == "... 3 earlier entries dropped\n3\n4"
