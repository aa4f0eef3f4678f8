"""The arguments that a callback gets, and what a trace or an exception says about its turn."""

import pytest

from dispatcher.core import (
    EventDispatcher,
    EventListenerTouchOneByOne,
    EventTouch,
    Skip,
    Touch,
)
from scenegraph import Node


@pytest.fixture
def events():
    return EventDispatcher()


def claim(_touch, _event):
    return True


def listen_for_touches(events, *callbacks, priority=1, **keywords):
    listener = EventListenerTouchOneByOne(*callbacks, **keywords)
    events.add_event_listener_with_fixed_priority(listener, priority)


def test_a_batch_listener_hears_a_custom_event_at_once(events):
    batches = []
    events.on("score", batches.append, batch=True)
    events.dispatch_custom_event("score", 7)
    assert [[event.data for event in batch] for batch in batches] == [[7]]


def test_a_touch_that_ends_where_it_last_was_still_knows_its_start(events):
    seen = []
    listen_for_touches(events, claim, on_touch_ended=lambda t, _: seen.append((t.start, t.delta)))
    for phase, x in [("began", 1), ("moved", 5), ("ended", 5)]:
        events.dispatch_event(EventTouch(phase, [Touch(1, x, 0)]))
    assert seen == [((1, 0), (0, 0))]


def test_a_touch_object_that_begins_again_starts_afresh(events):
    seen = []
    listen_for_touches(events, lambda touch, _: seen.append((touch.start, touch.delta)))
    touch = Touch(1, 1, 0)
    events.dispatch_event(EventTouch("began", [touch]))
    touch.x = 5
    events.dispatch_event(EventTouch("began", [touch]))
    assert seen == [((1, 0), (0, 0)), ((5, 0), (0, 0))]


def test_an_exception_from_a_touch_gets_one_note(events):
    listen_for_touches(events, lambda _touch, _event: 1 / 0)
    with pytest.raises(ZeroDivisionError) as raised:
        events.dispatch_event(EventTouch("began", [Touch(1, 0, 0)]))
    assert len(raised.value.__notes__) == 1


def test_a_swallow_with_no_callback_is_not_blamed_on_the_listener_before(events):
    listen_for_touches(events, claim, claim, priority=1)
    listen_for_touches(events, claim, priority=2, swallow_touches=True)
    events.dispatch_event(EventTouch("began", [Touch(1, 0, 0)]))
    with events.trace() as trace:
        events.dispatch_event(EventTouch("moved", [Touch(1, 5, 0)]))
    assert [turn.swallowed for turn in trace.turns if turn.priority == 1] == [False]


def test_a_trace_names_the_node_of_a_listener_that_was_removed_before_its_turn(events):
    hero = events.scene.add(Node("hero"))
    doomed = events.on(int, lambda _: None, node=hero)
    events.on(int, lambda _: doomed.remove(), priority=-1)
    with events.trace() as trace:
        events.emit(0)
    assert (trace.turns[-1].node, trace.turns[-1].skipped) == (hero, Skip.REMOVED)
