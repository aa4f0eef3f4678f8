"""The Cocos interface: order, listener kinds, changes in mid-dispatch and misuse."""

import copy
import math
from unittest import mock

import numpy as np
import pytest

import dispatcher
from dispatcher import core
from dispatcher.core import (
    ControllerAction,
    ControllerAxis,
    ControllerButton,
    EventAcceleration,
    EventController,
    EventCustom,
    EventDispatcher,
    EventFocus,
    EventKeyboard,
    EventListener,
    EventListenerAcceleration,
    EventListenerController,
    EventListenerCustom,
    EventListenerFocus,
    EventListenerKeyboard,
    EventListenerMouse,
    EventListenerTouchAllAtOnce,
    EventListenerTouchOneByOne,
    EventListenerTyped,
    EventMouse,
    EventTouch,
    EventType,
    Key,
    ListenerType,
    Modifiers,
    MouseAction,
    MouseButton,
    Touch,
    TouchPhase,
)
from scenegraph import Node, Rect, Scene


@pytest.fixture
def events():
    return EventDispatcher()


class Log(list):
    def note(self, word):
        return lambda *_arguments: self.append(word)

    def after(self, events, name="ping"):
        self.clear()
        events.dispatch_custom_event(name)
        return list(self)


@pytest.fixture
def log():
    return Log()


def test_every_export_is_also_exported_by_the_package():
    public = {name for name in vars(core) if name[0].isalpha()}
    assert public == set(core.__all__) <= set(dispatcher.__all__)
    assert all(getattr(dispatcher, name) is getattr(core, name) for name in public)


def test_the_three_bands(events, log):
    scene = events.scene
    back, front = scene.add(Node()), scene.add(Node())
    under = front.add(Node(z_order=-1))
    for name, node in {"scene": scene, "back": back, "front": front, "under": under}.items():
        listener = EventListenerCustom("ping", log.note(name))
        assert events.add_event_listener_with_scene_graph_priority(listener, node) is listener
    for priority in (2, -1, 10**30, -2, np.int64(1)):
        listener = EventListenerCustom("ping", log.note(priority))
        assert events.add_event_listener_with_fixed_priority(listener, priority) is listener

    assert log.after(events) == [-2, -1, "front", "under", "back", "scene", 1, 2, 10**30]
    back.raise_to_top()
    assert log.after(events)[2:6] == ["back", "front", "under", "scene"]
    under.global_z_order = 0.5
    assert log.after(events)[2:6] == ["under", "back", "front", "scene"]


def test_equal_priorities_keep_registration_order(events, log):
    first = events.on("ping", log.note("first"), priority=5)
    events.add_custom_event_listener("ping", log.note("second"))
    assert log.after(events) == ["second", "first"]
    events.set_priority(first, 1)
    assert (log.after(events), first.priority) == (["first", "second"], 1)


@pytest.mark.parametrize("on_nodes", [False, True])
def test_a_large_group_stays_in_order_as_listeners_come_and_go(events, log, on_nodes):
    def add(rank):
        place = {"node": events.scene.add(Node(z_order=-rank))} if on_nodes else {"priority": rank}
        listeners[rank] = events.on("ping", log.note(rank), **place)

    listeners = {}
    for rank in range(2, 400, 2):
        add(rank)
    for step in range(1, 190):
        listeners.pop(step * 74 % 398 or 398).remove()
        if step % 5 == 0:
            add(step * 146 % 398 + 1)
        if step % 3 == 0:
            assert log.after(events) == sorted(listeners)


@pytest.mark.parametrize("moved", [0, 1, 50, 98, 99])
def test_a_large_group_follows_one_node_to_either_end(events, log, moved):
    nodes = [events.scene.add(Node(z_order=-place)) for place in range(100)]
    for place, node in enumerate(nodes):
        events.on("ping", log.note(place), node=node)
    assert log.after(events) == list(range(100))
    others = [place for place in range(100) if place != moved]
    nodes[moved].z_order = -1000
    assert log.after(events) == [*others, moved]
    nodes[moved].raise_to_top()
    assert log.after(events) == [moved, *others]


def test_a_listener_removes_itself_and_its_neighbour_and_sends_again(events, log):
    def first(_event):
        log.append("A")
        a.remove()
        b.remove()
        events.dispatch_custom_event("ping")

    a, b, _c = (events.on("ping", f) for f in (first, log.note("B"), log.note("C")))
    assert log.after(events) == ["A", "C", "C"]


def test_a_new_listener_waits_for_the_outermost_dispatch(events, log):
    def add(_event):
        assert events.on("ping", log.note("new")).is_registered
        assert events.has_event_listener("ping")
        events.dispatch_custom_event("ping")

    events.on("add", add)
    assert log.after(events, "add") == []
    assert log.after(events) == ["new"]


def test_a_removed_listener_can_be_registered_again_even_in_mid_dispatch(events, log):
    def move(_event):
        listener.remove()
        events.add_event_listener_with_scene_graph_priority(listener, events.scene)

    events.on("ping", move, once=True)
    listener = events.on("ping", log.note("moved"))
    assert log.after(events) == []
    assert log.after(events) == ["moved"]
    assert (listener.node, listener.priority) == (events.scene, 0)


def test_custom_events_carry_data_and_report_a_stop(events):
    heard = []
    events.add_custom_event_listener("score", heard.append)
    assert events.dispatch_custom_event("score", 3) is False
    events.on("score", EventCustom.stop_propagation)
    assert events.dispatch_event(EventCustom("score", 4)) is True
    assert [(e.name, e.data, e.is_stopped) for e in heard] == [
        ("score", 3, False),
        ("score", 4, True),
    ]


def test_an_event_sent_again_from_its_own_callback_keeps_each_dispatch_apart(events, log):
    def again(event):
        events.on("ping", log.note("never"), once=True).remove()
        stopper.enabled = True
        log.append(events.dispatch_event(event))
        log.append((event.is_stopped, event.current_target))

    stopper = events.on("ping", EventCustom.stop_propagation, priority=-1)
    stopper.enabled = False
    events.on("ping", again, node=events.scene)
    events.on("ping", log.note("last"))
    assert log.after(events) == [True, (False, events.scene), "last"]


def test_pause_belongs_to_the_node(events, log):
    parent = events.scene.add(Node())
    events.pause_event_listeners_for_target(parent, recursive=True)
    events.pause_event_listeners_for_target(parent)
    child = parent.add(Node())
    events.on("ping", log.note("parent"), node=parent)
    events.on("ping", log.note("child"), node=child)
    assert (log.after(events), events.is_paused(parent)) == (["child"], True)
    events.resume_event_listeners_for_target(parent)
    assert log.after(events) == ["child", "parent"]

    events.pause_event_listeners_for_target(parent, recursive=True)
    events.scene.add(Node()).add(parent)
    assert log.after(events) == []
    parent.detach()
    events.scene.add(parent)
    assert log.after(events) == ["child", "parent"]


def test_the_switch_discards_events_but_lets_a_running_one_finish(events, log):
    events.on("ping", lambda _event: setattr(events, "enabled", False))
    events.on("ping", log.note("finishes"))
    assert log.after(events) == ["finishes"]
    assert (log.after(events), events.enabled) == ([], False)


KINDS = [
    (EventListenerKeyboard, "on_key_pressed", EventKeyboard(Key.A, True), ["key", None]),
    (EventListenerKeyboard, "on_key_released", EventKeyboard(Key.A, False), ["key", None]),
    *[(EventListenerMouse, f"on_mouse_{a}", EventMouse(a, 1, 1), [None]) for a in MouseAction],
    (EventListenerAcceleration, "callback", EventAcceleration(0, 0, 1), [None]),
    (EventListenerFocus, "on_focus_changed", EventFocus(Node(), None), ["lost", "gained"]),
    *[
        (EventListenerController, name, EventController(action), [None])
        for name, action in {
            "on_connected": ControllerAction.CONNECTED,
            "on_disconnected": ControllerAction.DISCONNECTED,
            "on_key_down": ControllerAction.BUTTON_DOWN,
            "on_key_up": ControllerAction.BUTTON_UP,
            "on_axis_event": ControllerAction.AXIS,
        }.items()
    ],
    *[
        (
            EventListenerTouchAllAtOnce,
            f"on_touches_{phase}",
            EventTouch(phase, [Touch(1, 1, 1)]),
            ["touches", None],
        )
        for phase in TouchPhase
    ],
]


@pytest.mark.parametrize(("kind", "name", "event", "fields"), KINDS, ids=[k[1] for k in KINDS])
def test_each_callback_hears_its_own_event_only(events, kind, name, event, fields):
    given, assigned = mock.Mock(), mock.MagicMock()
    events.add_event_listener_with_fixed_priority(kind(**{name: given}), 1)
    late = events.add_event_listener_with_scene_graph_priority(kind(), events.scene)
    setattr(late, name, assigned)
    for _kind, _name, each, _fields in KINDS:
        assert events.dispatch_event(each) is False

    arguments = [event if field is None else getattr(event, field) for field in fields]
    given.assert_called_once_with(*arguments)
    assigned.assert_called_once_with(*arguments)
    assert getattr(late, name) is assigned


def test_hidden_nodes_hear_no_input_but_do_hear_other_events(events, log):
    node = events.scene.add(Node(visible=False)).add(Node())
    for kind, name, _event, _fields in KINDS:
        events.add_event_listener_with_scene_graph_priority(kind(**{name: log.note(name)}), node)
    events.on("ping", log.note("ping"), node=node)
    assert log.after(events) == ["ping"]
    for _kind, _name, event, _fields in KINDS:
        events.dispatch_event(event)
    assert log == ["ping", "on_focus_changed", "on_connected", "on_disconnected"]


def test_a_shape_limits_mouse_downs_and_scrolls_only(events, log):
    node = events.scene.add(Node(shape=Rect(0, 0, 10, 10), position=(100, 0)))
    listener = EventListenerMouse(*map(log.note, MouseAction))
    events.add_event_listener_with_scene_graph_priority(listener, node)
    for x in (5, 105):
        for action in MouseAction:
            events.dispatch_event(EventMouse(action, x, 5))
    assert log == ["up", "move", "down", "up", "move", "scroll"]


def test_events_normalize_their_fields():
    key, mouse = EventKeyboard("TAB", 1, Modifiers.SHIFT), EventMouse("down", np.float32(1), 2)
    assert (key.key, key.pressed, key.modifiers) == (Key.TAB, True, Modifiers.SHIFT)
    assert (key.type, EventKeyboard("Ä", True).key) == (EventType.KEYBOARD, "ä")
    assert mouse.action is MouseAction.DOWN
    assert (mouse.position, mouse.button) == ((1, 2), MouseButton.LEFT)
    pad = EventController("button_down", 1, ControllerButton.A, ControllerAxis.LEFT_X)
    assert (pad.action, pad.button, pad.axis) == (ControllerAction.BUTTON_DOWN, "a", "left_x")


def test_what_a_listener_says_about_itself(events):
    node = events.scene.add(Node("hero"))
    keys = EventListenerKeyboard()
    assert (keys.type, keys.listener_id) == (ListenerType.KEYBOARD, ListenerType.KEYBOARD)
    assert repr(keys) == "<EventListenerKeyboard not registered>"
    with events.on("ping", print, node=node) as custom, events.on(int, print) as typed:
        assert (custom.listener_id, custom.node, custom.is_registered) == ("ping", node, True)
        assert (type(typed), typed.listener_id, typed.enabled) == (EventListenerTyped, int, True)
        assert "for 'ping' on" in repr(custom)
        assert repr(typed) == "<EventListenerTyped for int at priority 1>"
        assert not copy.copy(typed).is_registered
        assert not copy.deepcopy(custom).is_registered
    assert (custom.is_registered, custom.node, events.listeners()) == (False, None, [])
    custom.remove()


@pytest.mark.parametrize(
    ("kind", "found"),
    [
        ("ping", ["fixed", "detached"]),
        (int, ["typed"]),
        (bool, []),
        (EventListenerMouse, ["mouse"]),
        (EventMouse, ["mouse"]),
        (ListenerType.MOUSE, ["mouse"]),
        (EventListenerCustom, ["fixed", "detached"]),
        (EventListenerTouchOneByOne, []),
        (EventListener, ["fixed", "detached", "typed", "mouse"]),
    ],
)
def test_finding_and_removing_by_kind(events, kind, found):
    detached = Node()
    every = {
        "fixed": events.on("ping", print),
        "detached": events.on("ping", print, node=detached),
        "typed": events.on(int, print, node=events.scene),
        "mouse": events.add_event_listener_with_fixed_priority(EventListenerMouse(), -1),
    }
    assert events.listeners(kind) == [every[name] for name in found]
    assert events.listeners(kind, node=detached) == [every["detached"]] * ("detached" in found)
    assert events.has_event_listener(kind) is bool(found)
    events.remove_event_listeners_for_type(kind)
    assert [name for name, listener in every.items() if not listener.is_registered] == found
    assert not events.has_event_listener(kind)


MISUSE = {
    "priority 0 belongs": lambda e, _: e.on("ping", print, priority=0),
    "priority 0 belongs to": lambda e, old: e.set_priority(old, 0),
    "use a negative": lambda e, _: e.add_event_listener_with_fixed_priority(
        EventListenerMouse(), 0
    ),
    "whole number, not 1.5": lambda e, _: e.on("ping", print, priority=1.5),
    "already registered": lambda e, old: e.add_event_listener_with_fixed_priority(old, -1),
    "remove it first": lambda e, old: e.add_event_listener_with_scene_graph_priority(old, e.scene),
    "callable, not 5": lambda e, _: e.on("ping", 5),
    "callable, not None": lambda e, _: e.add_custom_event_listener("ping", None),
    "callable, not 'f'": lambda e, _: EventListenerMouse(on_mouse_up="f"),
    "on_mouse_up must be callable": lambda e, _: setattr(EventListenerMouse(), "on_mouse_up", 1),
    "deferred must be callable": lambda e, _: e.defer(None),
    "must be a Node, not 'hero'": lambda e, _: e.on("ping", print, node="hero"),
    "target must be a Node": lambda e, _: e.emit(EventCustom("ping"), "hero"),
    "target must be a Node, not 3": lambda e, _: e.post(EventCustom("ping"), target=3),
    "give only one": lambda e, _: e.on("ping", print, node=e.scene, priority=1),
    "capture needs a node": lambda e, _: e.on("ping", capture=True),
    "event class or a custom name, not 3": lambda e, _: e.on(3, print),
    "with an EventListenerMouse": lambda e, _: e.on(EventMouse, print),
    "with its name": lambda e, _: e.on(EventCustom, print),
    "expected an EventListener": lambda e, _: e.remove_event_listener(print),
    "no fixed priority": lambda e, _: e.set_priority(EventListenerMouse(), 1),
    "must be a string, not 1": lambda e, _: e.dispatch_custom_event(1),
    "must be a string, not None": lambda e, _: e.remove_custom_event_listeners(None),
    "needs an Event, not 'ping'": lambda e, _: e.dispatch_event("ping"),
    r"such as int\(\)": lambda e, _: e.emit(int),
    "instance, not None": lambda e, _: e.post(None),
    "takes no target": lambda e, _: e.emit(EventMouse("up", 0, 0), e.scene),
    "delay": lambda e, _: e.post(EventCustom("ping"), delay=-1),
    "dt": lambda e, _: e.process_queue(math.nan),
    "owner is held weakly": lambda e, _: e.on("ping", print, owner=[]),
    "receive.event. method": lambda e, _: e.subscribe("ping", print),
    "listener class, not 3": lambda e, _: e.has_event_listener(3),
    "at least 1": lambda e, _: e.trace(0),
    "already has a dispatcher": lambda e, _: EventDispatcher(e.scene),
    "expected a Scene": lambda e, _: EventDispatcher(Node()),
    "made by EventDispatcher.on": lambda e, _: EventListenerTyped(),
    "must not repeat": lambda e, _: EventTouch("began", [Touch(1, 0, 0), Touch(1, 1, 1)]),
    "must be a Touch": lambda e, _: EventTouch("began", [1]),
    "TouchPhase.BEGAN": lambda e, _: EventTouch("start", []),
    "touch's id": lambda e, _: Touch(1.5, 0, 0),
    "touch's x": lambda e, _: Touch(1, math.inf, 0),
    "such as Key.A": lambda e, _: EventKeyboard(97, True),
}


@pytest.mark.parametrize("message", MISUSE)
def test_misuse_is_named_and_changes_nothing(events, log, message):
    old = events.on("ping", log.note("old"))
    with pytest.raises((TypeError, ValueError), match=message):
        MISUSE[message](events, old)
    assert (log, events.process_queue(10)) == ([], 0)
    assert (events.listeners(), old.priority, log.after(events)) == ([old], 1, ["old"])


def test_a_dispatcher_takes_the_scene_it_is_given():
    scene = Scene()
    assert EventDispatcher(scene).scene is scene
