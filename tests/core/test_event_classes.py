"""Subclasses of `Event` of every sort, which must behave alike compiled and interpreted."""

import abc
import copy
import dataclasses
import enum
import inspect
import pickle
import pydoc
import weakref
from typing import Generic, TypeVar
from unittest import mock

import attrs
import pytest
from dispatch_event_classes import SORTS, Named, Typed

import dispatcher.core
from dispatcher.core import (
    Event,
    EventAcceleration,
    EventController,
    EventCustom,
    EventDispatcher,
    EventFocus,
    EventKeyboard,
    EventMouse,
    EventTouch,
    EventType,
    InputEvent,
    Touch,
)
from scenegraph import Node

T = TypeVar("T")
COPIERS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    **{
        f"pickle {protocol}": lambda event, p=protocol: pickle.loads(pickle.dumps(event, p))
        for protocol in (0, 2, pickle.HIGHEST_PROTOCOL)
    },
}
every_sort = pytest.mark.parametrize("sort", SORTS, ids=lambda sort: sort.__name__)
every_copier = pytest.mark.parametrize("copier", COPIERS.values(), ids=COPIERS)


@every_sort
def test_it_can_be_stopped_and_dispatched_again(sort):
    events, heard = EventDispatcher(), []
    node = events.scene.add(Node("node"))
    events.on(sort, lambda e: heard.append((e.amount, e.current_target, e.is_stopped)), node=node)
    stopper = events.on(sort, lambda e: e.stop_propagation())
    events.on(sort, lambda e: heard.append("last"))
    event = sort(3)

    assert (event.is_stopped, event.current_target) == (False, None)
    assert events.emit(event) is True
    assert (event.is_stopped, event.current_target) == (True, None)
    stopper.remove()
    assert events.emit(event) is False
    assert not event.is_stopped
    assert heard == [(3, node, False), (3, node, False), "last"]


@every_sort
@every_copier
def test_a_copy_made_in_mid_dispatch_is_a_fresh_event(sort, copier):
    events, copies = EventDispatcher(), []
    events.on(sort, lambda e: (e.stop_propagation(), copies.append(copier(e))), node=events.scene)
    events.emit(sort(3))

    [twin] = copies
    assert (type(twin), twin.amount) == (sort, 3)
    assert (twin.is_stopped, twin.current_target) == (False, None)
    assert events.emit(twin)


@every_sort
def test_it_takes_weak_references(sort):
    event = sort(3)
    reference = weakref.ref(event)
    EventDispatcher().emit(event)
    assert reference() is event
    del event
    assert reference() is None


@every_copier
@pytest.mark.parametrize(
    "event",
    [
        EventCustom("score", {"points": [1]}),
        EventTouch("moved", [Touch(1, 2, 3)]),
        EventKeyboard("a", True),
        EventMouse("scroll", 1, 2, scroll_y=-1),
        EventAcceleration(0, 1, 2),
        EventFocus(None, None),
        EventController("axis", 1, axis="left_x", value=0.5),
    ],
    ids=lambda event: event.type,
)
def test_the_built_in_events_are_copied_whole(event, copier):
    twin = copier(event)
    assert twin is not event
    assert (repr(twin), twin.type) == (repr(event), event.type)


@pytest.mark.parametrize("make", [Event, InputEvent, lambda: EventCustom("name")])
def test_the_bases_take_attributes_and_weak_references(make):
    event = make()
    event.extra = [1]
    assert weakref.ref(event)() is event
    assert copy.deepcopy(event).extra == [1]
    assert vars(event)["extra"] == [1]


def test_a_bare_event_takes_no_arguments():
    with pytest.raises(TypeError):
        Event(1)


def test_a_custom_event_takes_keywords_and_checks_its_name():
    event = EventCustom(name="score", data=3)
    assert (event.name, event.data, event.type) == ("score", 3, EventType.CUSTOM)
    assert repr(event) == "EventCustom('score', 3)"
    with pytest.raises(TypeError, match="must be a string, not 5"):
        EventCustom(5)


@every_copier
def test_a_subclass_of_the_custom_event_is_heard_by_its_name(copier):
    events, heard = EventDispatcher(), []
    events.on("named", lambda event: heard.append((event.amount, event.data)))
    events.dispatch_event(copier(Named(3)))
    assert heard == [(3, "data")]


def test_a_field_named_type_is_an_ordinary_field():
    assert Typed("fire", 3).type == "fire"
    assert dataclasses.fields(Typed)[0].default is dataclasses.MISSING

    @attrs.frozen
    class Damage(Event):
        type: str

    class Plain(Event):
        def __init__(self):
            self.type = "ice"

    assert (Damage("acid").type, Plain().type) == ("acid", "ice")
    assert Event().type is SORTS[0](1).type is EventType.TYPED


def test_dispatching_leaves_no_mark_on_an_event():
    @dataclasses.dataclass
    class Hit(Event):
        amount: int

    events, hit = EventDispatcher(), Hit(3)
    events.on(Hit, Event.stop_propagation, once=True)
    assert events.emit(hit)
    assert hit == Hit(3)
    assert not events.emit(hit)
    assert vars(hit) == dataclasses.asdict(hit) == {"amount": 3}


def test_an_abstract_event_cannot_be_made():
    class Command(Event, abc.ABC):
        @abc.abstractmethod
        def run(self): ...

    with pytest.raises(TypeError, match="abstract"):
        Command()


def test_a_generic_event_is_heard_by_its_class():
    @dataclasses.dataclass(frozen=True)
    class Changed(Event, Generic[T]):
        value: T

    events, heard = EventDispatcher(), []
    events.on(Changed, heard.append)
    events.emit(Changed[int](3))
    assert heard == [Changed(3)]


def test_overridden_methods_are_used():
    class Loud(Event):
        def stop_propagation(self):
            heard.append("stopping")
            super().stop_propagation()

    events, heard = EventDispatcher(), []
    events.on(Loud, lambda event: event.stop_propagation())
    assert events.emit(Loud())
    assert heard == ["stopping"]


@pytest.mark.parametrize("name", sorted(set(dispatcher.core.__all__) - {"COMPILED"}))
def test_help_describes_every_public_class(name):
    public = getattr(dispatcher.core, name)
    summary = vars(public)["__doc__"].splitlines()[0]
    assert summary in pydoc.render_doc(public, renderer=pydoc.plaintext)


def test_help_shows_signatures():
    assert list(inspect.signature(EventCustom).parameters) == ["name", "data"]
    assert inspect.signature(EventDispatcher.on).parameters["once"].default is False


EXPORTS = [getattr(dispatcher, name) for name in dispatcher.__all__]
CLASSES = [one for one in EXPORTS if isinstance(one, type) and not issubclass(one, enum.Enum)]


@pytest.mark.parametrize("kind", CLASSES)
def test_help_describes_every_public_class_and_its_members(kind):
    assert kind.__doc__
    fields = attrs.fields_dict(kind) if attrs.has(kind) else {}
    members = {
        label: member
        for label, member in inspect.getmembers_static(kind)
        if label[0] != "_" and (inspect.isroutine(member) or isinstance(member, property))
    }
    assert [label for label, one in members.items() if not (one.__doc__ or label in fields)] == []


def test_help_describes_compiled_properties():
    assert "Switching it off acts at once" in pydoc.render_doc(dispatcher.EventListener)


def test_a_dispatcher_can_be_subclassed_and_mocked():
    class Counting(EventDispatcher):
        count = 0

        def emit(self, event, target=None):
            self.count += 1
            return super().emit(event, target)

    events, heard = Counting(), []
    events.on(int, heard.append)
    events.emit(1)
    with mock.patch.object(events, "emit") as emit:
        events.emit(2)
    emit.assert_called_once_with(2)
    assert (heard, events.count) == ([1], 1)
    with pytest.raises(TypeError):
        mock.create_autospec(EventDispatcher, instance=True).process_queue(1, 2)


def test_a_listener_can_be_subclassed():
    class Noted(dispatcher.EventListenerCustom):
        def __init__(self):
            self.log = []
            super().__init__("score", self.log.append)

        def remove(self):
            self.log.append("removed")
            super().remove()

    events = EventDispatcher()
    with events.add_event_listener_with_fixed_priority(Noted(), 1) as listener:
        events.dispatch_custom_event("score", 3)
    assert (listener.log[0].data, listener.log[1:]) == (3, ["removed"])
    assert not listener.is_registered
