"""An order that has been worked out, and perhaps kept, follows the changes that come after."""

import pytest

from dispatcher.core import EventDispatcher, Receiver
from scenegraph import Node


class Damage:
    pass


class Burn(Damage):
    pass


@pytest.fixture
def events():
    return EventDispatcher()


def test_a_priority_that_is_added_after_removals_finds_its_place(events):
    log = []

    def listen(priority):
        return events.on(int, lambda _: log.append(priority), priority=priority)

    _kept, *doomed = map(listen, [5, 6, 7])
    events.emit(0)
    for listener in doomed:
        listener.remove()
    listen(2)
    events.emit(0)
    assert log == [5, 6, 7, 2, 5]


def test_a_new_priority_reorders_listeners_of_a_class_and_its_base(events):
    log = []
    first = events.on(Damage, lambda _: log.append("damage"), priority=1)
    events.on(Burn, lambda _: log.append("burn"), priority=2)
    events.emit(Burn())
    events.set_priority(first, 3)
    events.emit(Burn())
    assert log == ["damage", "burn", "burn", "damage"]


def test_a_receiver_that_loses_one_subscription_in_mid_dispatch_keeps_the_other(events):
    log = []

    class Health(Receiver):
        def receive(self, event):
            log.append(event)

    def narrow(_event):
        events.unsubscribe(Damage, health)
        events.emit(second)

    health, first, second = Health(), Burn(), Burn()
    events.subscribe(Damage, health)
    events.subscribe(Burn, health)
    events.on("narrow", narrow)
    events.emit(first)
    events.dispatch_custom_event("narrow")
    assert log == [first, second]


def test_a_node_from_a_busier_dispatcher_keeps_its_listeners_oldest_first(events):
    log, former = [], EventDispatcher()
    for _ in range(100):
        former.on(int, lambda _: None)
    hero = former.scene.add(Node("hero"))
    former.on(int, lambda _: log.append("old"), node=hero)
    # In a crowd, a new listener is compared with its neighbours, and not sorted afresh.
    for _ in range(40):
        events.on(int, lambda _: None, node=events.scene.add(Node()))
    events.scene.add(hero)
    events.emit(0)
    events.on(int, lambda _: log.append("new"), node=hero)
    events.emit(0)
    assert log == ["old", "old", "new"]
