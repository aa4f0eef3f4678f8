"""Dispatching, queueing, and adding and removing listeners."""

import random
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from types import FrameType
from typing import Any

from buses import PEERS, Bus, Callback, Ours
from harness import Job, Meter, Steps, scaling


def empty_callbacks(count: int) -> list[Callback]:
    def make() -> Callback:
        def empty_callback(event: object) -> None:
            pass

        return empty_callback

    return [make() for _ in range(count)]


def calls_during(action: Callable[[], object]) -> int:
    """Count the callbacks' calls from outside, so that the ones that are timed can stay empty."""
    calls = 0

    def watch(frame: FrameType, what: str, _argument: object) -> None:
        nonlocal calls
        calls += what == "call" and frame.f_code.co_name == "empty_callback"

    sys.setprofile(watch)
    action()
    sys.setprofile(None)
    return calls


def deliver(make_bus: Callable[[], Bus], meter: Meter, size: int, how: str = "emit") -> Steps:
    bus, callbacks = make_bus(), empty_callbacks(size)
    bus.add(callbacks)
    send = getattr(bus, how)
    calls = calls_during(lambda: send(3))
    count = 1000 if how == "queue" else 20_000 // (size + 4)
    while True:
        with meter(count):
            send(count)
        yield calls


def add_and_remove(make_bus: Callable[[], Bus], meter: Meter, size: int) -> Steps:
    """The event after each half makes a library that puts work off do it."""
    bus, callbacks = make_bus(), empty_callbacks(size)
    order = random.Random(1).sample(range(size), size)
    heard = None
    while True:
        with meter(size):
            handles = bus.add(callbacks)
            bus.emit(1)
        heard = heard or calls_during(lambda: bus.emit(1))
        handles = [handles[index] for index in order]
        with meter(0):
            bus.remove(handles)
            del handles
            bus.emit(1)
        yield heard, calls_during(lambda: bus.emit(1))


def alternate(make_bus: Callable[[], Bus], meter: Meter, size: int) -> Steps:
    bus, standing, passing = make_bus(), empty_callbacks(size), empty_callbacks(5000 // (size + 10))
    bus.add(standing)
    calls = calls_during(lambda: bus.alternate(passing))
    while True:
        with meter(len(passing)):
            bus.alternate(passing)
        yield calls


def replace_some(meter: Meter, size: int) -> Steps:
    bus, callbacks, chance = Ours(), empty_callbacks(50), random.Random(1)
    handles = bus.add(empty_callbacks(size))
    bus.emit(1)
    while True:
        places = chance.sample(range(size), len(callbacks))
        leaving = [handles[place] for place in places]
        with meter(len(callbacks)):
            bus.remove(leaving)
            arrived = bus.add(callbacks)
        for place, handle in zip(places, arrived, strict=True):
            handles[place] = handle
        yield sum(handle.is_registered for handle in leaving + arrived)


def once_traced() -> Bus:
    bus = Ours()
    with bus.events.trace():
        bus.emit(1)
    return bus


def versus(name: str, work: Any, size: int, ours: Callable[[], Bus] = Ours, **goal: Any) -> Job:
    peers: Any = {peer: partial(work, bus, size=size) for peer, bus in PEERS.items()}
    return Job(name, partial(work, ours, size=size), peers, **goal)


def jobs(cap: int) -> Iterator[Job]:
    for typed, on_nodes, size in product((False, True), (False, True), (1, 10, 100, 1000)):
        size = min(size, cap)
        kind, place = "typed" if typed else "custom", "on nodes" if on_nodes else "fixed"
        ours = partial(Ours, typed, on_nodes)
        name = f"{kind} event, {size:,} {place}"
        yield versus(name, deliver, size, ours, lead=1.3, group="dispatch")
    for size in (1, 10):
        name = f"post and process_queue, {size} fixed"
        yield versus(name, partial(deliver, how="queue"), size, lead=2)
    for size in (100, min(100_000, cap)):
        name = f"add and remove in random order, each of {size:,}"
        yield versus(name, add_and_remove, size, lead=2)
    for size in (10, min(1000, cap)):
        yield versus(f"add, dispatch and remove, beside {size:,}", alternate, size, lead=2)
    yield scaling("replace a listener among", replace_some, min(1000, cap), min(100_000, cap), 3)
    yield Job(
        "typed event with tracing off, after a trace",
        partial(deliver, once_traced, size=1),
        {"never traced": partial(deliver, Ours, size=1)},
        growth=1.1,
    )
