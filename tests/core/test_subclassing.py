"""Subclasses of the classes that have a compiled base, which must behave alike on both builds."""

import abc
import copy
import dataclasses
import pickle

import attrs
import pytest

from dispatcher import (
    DispatchDepthError,
    Event,
    EventCustom,
    EventDispatcher,
    EventKeyboard,
    EventListenerCustom,
    EventListenerKeyboard,
    EventListenerTouchOneByOne,
    EventTouch,
    Key,
    Modifiers,
    Tap,
    Touch,
)
from scenegraph import Node

COPIERS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda original: pickle.loads(pickle.dumps(original)),
}
every_copier = pytest.mark.parametrize("copier", COPIERS.values(), ids=COPIERS)


@pytest.mark.parametrize(
    ("base", "arguments"),
    [
        (EventDispatcher, ()),
        (EventCustom, ("name",)),
        (EventListenerCustom, ("name", print)),
        (EventListenerKeyboard, ()),
        (Tap, (Node(), (0, 0), (0, 0), (0, 0, 0), None, Modifiers.NONE, None, 1)),
    ],
)
def test_only_a_concrete_subclass_can_be_made(base, arguments):
    class Tagged:
        def __init_subclass__(cls, tag=None):
            cls.tag = tag

    class Abstract(base, Tagged, abc.ABC, tag="abstract"):
        @abc.abstractmethod
        def act(self): ...

    class Concrete(Abstract, tag="concrete"):
        def act(self):
            pass

    with pytest.raises(TypeError, match=r"abstract class Abstract.*act"):
        Abstract(*arguments)
    assert Concrete(*arguments).tag == "concrete"


@dataclasses.dataclass(frozen=True)
class InAField(EventCustom):
    name: str = "saved"


@attrs.define
class InASlot(EventCustom):
    name: str = "saved"


class InTheClass(EventCustom):
    name = "saved"

    def __init__(self):
        pass


class InAProperty(EventCustom):
    def __init__(self):
        pass

    @property
    def name(self):
        return "saved"


@every_copier
@pytest.mark.parametrize("kind", [InAField, InASlot, InTheClass, InAProperty])
def test_a_custom_event_may_keep_its_name_anywhere(kind, copier):
    events, heard, event = EventDispatcher(), [], copier(kind())
    events.on("saved", heard.append)
    events.dispatch_event(event)
    events.emit(event)
    events.emit(event, events.scene)
    assert heard == [event] * 3
    assert "'saved'" in repr(event)
    events.on("saved", events.emit)
    with pytest.raises(DispatchDepthError, match="'saved' -> 'saved'"):
        events.emit(event)


def test_stopping_a_hand_made_copy_does_not_stop_the_next_event():
    def keep_a_copy(event):
        vars(twin).update(vars(event))

    events, heard, twin = EventDispatcher(), [], Event()
    events.on(Event, keep_a_copy)
    events.on(int, heard.append)
    events.emit(Event())
    twin.stop_propagation()
    assert (events.emit(1), heard) == (False, [1])


class Player(EventListenerKeyboard):
    __slots__ = ("__dict__", "speed")

    def __init__(self):
        super().__init__()
        self.speed, self.keys = 3, []

    def on_key_pressed(self, key, _event):
        self.keys = [*self.keys, key]


@every_copier
def test_a_listeners_methods_are_its_callbacks_and_a_copy_has_its_own(copier):
    events, player = EventDispatcher(), Player()
    events.add_event_listener_with_fixed_priority(player, 1)
    events.dispatch_event(EventKeyboard(Key.A, True))
    twin = events.add_event_listener_with_scene_graph_priority(copier(player), events.scene)
    player.remove()
    events.dispatch_event(EventKeyboard(Key.B, True))
    assert (player.keys, twin.keys, twin.speed) == ([Key.A], [Key.A, Key.B], 3)


def test_a_callback_that_was_passed_outranks_a_method():
    class Wrapped(Player):
        def __init__(self):
            EventListenerKeyboard.__init__(self, lambda _, event: self.on_key_pressed("any", event))
            self.keys = []

    events = EventDispatcher()
    wrapped = events.add_event_listener_with_fixed_priority(Wrapped(), 1)
    events.dispatch_event(EventKeyboard(Key.A, True))
    assert wrapped.keys == ["any"]


def test_a_class_attribute_swallows():
    class Wall(EventListenerTouchOneByOne):
        swallow_touches = True

        def on_touch_began(self, _touch, _event):
            return True

    events, heard = EventDispatcher(), []
    behind = EventListenerTouchOneByOne(lambda touch, _: heard.append(touch))
    events.add_event_listener_with_fixed_priority(Wall(), 1)
    events.add_event_listener_with_fixed_priority(behind, 2)
    assert events.dispatch_event(EventTouch("began", [Touch(1, 0, 0)]))
    assert heard == []


def test_a_listener_that_skips_its_base_is_told_so():
    class Forgetful(EventListenerKeyboard):
        def __init__(self):
            pass

    with pytest.raises(TypeError, match=r"Forgetful.__init__ must call super"):
        EventDispatcher().add_event_listener_with_fixed_priority(Forgetful(), 1)
