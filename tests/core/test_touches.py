"""Claims, swallowing, and the promise that every claim ends exactly once."""

import pytest

from dispatcher.core import (
    DispatchDepthError,
    EventDispatcher,
    EventListenerTouchAllAtOnce,
    EventListenerTouchOneByOne,
    EventTouch,
    Touch,
    TouchPhase,
)
from scenegraph import Node, Rect


class Table:
    def __init__(self):
        self.events, self.log = EventDispatcher(), []

    def claimer(self, name, swallows=False, shape=None, **actions):
        """Add a node in front of the others, whose listener claims every touch."""

        def callback(phase):
            def hear(touch, event):
                assert (event.phase, event.current_target) == (phase, node)
                self.log.append(f"{name} {phase} {touch.id}")
                actions.get(phase, lambda _event: None)(event)
                return True

            return hear

        node = self.events.scene.add(Node(name, shape=shape))
        listener = EventListenerTouchOneByOne(*map(callback, TouchPhase), swallows)
        return self.events.add_event_listener_with_scene_graph_priority(listener, node)

    def send(self, phase, *ids, x=0):
        return self.events.dispatch_event(EventTouch(phase, [Touch(i, x, 0) for i in ids]))

    def heard(self):
        heard, self.log = self.log, []
        return heard


@pytest.fixture
def table():
    return Table()


def fail(_event):
    raise KeyError


def test_a_touch_knows_where_it_started_and_how_it_moved(table):
    seen = []

    def note(touch, _event):
        seen.append((touch.start, touch.previous, touch.position, touch.delta))
        return True

    table.events.add_event_listener_with_fixed_priority(EventListenerTouchOneByOne(note, note), 1)
    table.send("began", 1, x=1)
    table.send("moved", 1, x=3)
    reused = EventTouch("moved", [Touch(1, 7, 0)])
    table.events.dispatch_event(reused)
    for axis in ("y", "x"):
        setattr(reused.touches[0], axis, 2)
        table.events.dispatch_event(reused)
    assert seen == [
        ((1, 0), (1, 0), (1, 0), (0, 0)),
        ((1, 0), (1, 0), (3, 0), (2, 0)),
        ((1, 0), (3, 0), (7, 0), (4, 0)),
        ((1, 0), (7, 0), (7, 2), (0, 2)),
        ((1, 0), (7, 2), (2, 2), (-5, 0)),
    ]


def test_a_touch_begins_only_in_the_shape_and_then_follows_its_claim(table):
    table.claimer("button", shape=Rect(0, 0, 10, 10))
    assert [table.send(phase, 1, x=50) for phase in ("began", "ended")] == [False, False]
    assert [table.send("began", 1, x=5), table.send("ended", 1, x=50)] == [True, True]
    assert table.heard() == ["button began 1", "button ended 1"]


def test_a_swallowed_touch_is_kept_from_both_passes(table):
    def note(touches, _event):
        table.log.append([touch.id for touch in touches])

    table.events.add_event_listener_with_fixed_priority(EventListenerTouchAllAtOnce(note), -1)
    table.claimer("back")
    front = table.claimer("front", shape=Rect(0, 0, 10, 10))
    front.swallow_touches = True
    table.events.dispatch_event(EventTouch("began", [Touch(2, 5, 5), Touch(1, 50, 5)]))
    assert (table.heard(), front.swallow_touches) == (["front began 2", "back began 1", [1]], True)


def test_a_dialog_that_closes_on_a_press_does_not_leak_it(table):
    table.claimer("back")
    dialog = table.claimer("dialog", swallows=True, began=lambda _event: dialog.remove())
    table.send("began", 1)
    table.send("ended", 1)
    assert table.heard() == ["dialog began 1"]


SILENCERS = {
    "remove": lambda events, listener: listener.remove(),
    "remove all": lambda events, listener: events.remove_all_event_listeners(),
    "disable": lambda events, listener: setattr(listener, "enabled", False),
    "pause": lambda events, listener: events.pause_event_listeners_for_target(listener.node),
    "detach": lambda events, listener: listener.node.detach(),
    "hide": lambda events, listener: setattr(events.scene, "visible", False),
    "move under a hidden node": lambda e, it: e.scene.add(Node(visible=False)).add(it.node),
    "move to another scene": lambda events, listener: EventDispatcher().scene.add(listener.node),
    "switch off": lambda events, listener: setattr(events, "enabled", False),
}


@pytest.mark.parametrize("way", SILENCERS)
def test_a_claimer_that_falls_silent_is_cancelled_at_once_in_claim_order(table, way):
    listener = table.claimer("held")
    table.send("began", 2, 1)
    table.heard()
    SILENCERS[way](table.events, listener)
    assert table.heard() == ["held cancelled 2", "held cancelled 1"]
    table.send("ended", 1, 2)
    assert table.heard() == []


def test_a_touch_that_begins_again_cancels_its_claims_first(table):
    table.claimer("a")
    table.send("began", 1)
    table.send("began", 1)
    assert table.heard() == ["a began 1", "a cancelled 1", "a began 1"]


def test_a_stopped_end_cancels_the_other_claimer(table):
    table.claimer("second")
    table.claimer("first", ended=EventTouch.stop_propagation)
    for _ in range(2):
        table.send("began", 1)
        table.send("ended", 1)
        assert table.heard()[1:] == ["second began 1", "first ended 1", "second cancelled 1"]


def test_callbacks_that_raise_leave_no_claim_stuck(table):
    table.claimer("third")
    table.claimer("second", cancelled=fail)
    table.claimer("first", ended=fail)
    table.send("began", 1)
    with pytest.raises(KeyError) as caught:
        table.send("ended", 1)
    assert table.heard()[3:] == ["first ended 1", "second cancelled 1", "third cancelled 1"]
    assert "first" in caught.value.__notes__[0]
    assert caught.value.__notes__[1].startswith("Another callback raised too: KeyError")
    assert not table.send("moved", 1)


def test_a_touch_that_is_begun_again_by_its_own_end_lives_on(table):
    table.claimer("a", ended=lambda _event: table.send("began", 1))
    for phase in ("began", "ended", "moved"):
        table.send(phase, 1)
    assert table.heard() == ["a began 1", "a ended 1", "a began 1", "a moved 1"]


def test_a_touch_that_is_ended_by_its_own_beginning_is_cancelled(table):
    table.claimer("a", began=lambda _event: table.send("ended", 1))
    table.send("began", 1)
    assert table.heard() == ["a began 1", "a cancelled 1"]


def test_a_claim_is_cancelled_even_at_the_greatest_depth(table):
    def descend(_event):
        try:
            table.events.dispatch_custom_event("descend")
        except DispatchDepthError:
            listener.remove()

    listener = table.claimer("held")
    table.send("began", 1)
    table.events.on("descend", descend)
    table.events.dispatch_custom_event("descend")
    assert table.heard() == ["held began 1", "held cancelled 1"]


@pytest.mark.parametrize("way", ["disable", "pause", "detach", "hide"])
def test_a_claimer_that_falls_silent_in_its_own_beginning_is_cancelled_after_it(table, way):
    def began(_event):
        SILENCERS[way](table.events, listener)
        table.log.append("returning")

    listener = table.claimer("a", began=began)
    assert table.send("began", 1)
    assert table.heard() == ["a began 1", "returning", "a cancelled 1"]


def test_an_event_with_no_touches_reaches_nobody(table):
    table.claimer("a")
    assert [table.send(phase) for phase in TouchPhase] == [False] * 4
    assert table.heard() == []
