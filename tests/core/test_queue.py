"""The queue, its delays and batches, threads and asyncio."""

import asyncio
import contextlib
import gc
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from dispatcher.core import Event, EventCustom, EventDispatcher, EventKeyboard, EventTouch, Touch
from scenegraph import Node


@pytest.fixture
def events():
    return EventDispatcher()


@pytest.fixture
def log():
    return []


def test_each_queued_event_is_an_outermost_dispatch(events, log):
    def first(_number):
        events.on(int, log.append)
        events.defer(lambda: log.append("deferred"))
        events.post(3)

    events.on(int, first, once=True)
    events.post(1)
    events.post(2)
    assert log == []
    assert (events.process_queue(), log) == (2, ["deferred", 2])
    assert (events.process_queue(), log) == (1, ["deferred", 2, 3])
    assert events.process_queue() == 0


def test_delays_run_on_the_queues_own_clock(events, log):
    events.on(str, log.append)
    events.process_queue(5)
    for word, delay in {"late": 1, "tie": 1, "soon": 0.25, "now": 0}.items():
        events.post(word, delay=delay)
    assert [events.process_queue(0.1) for _ in range(10)] == [1, 0, 1, 0, 0, 0, 0, 0, 0, 2]
    assert log == ["now", "soon", "late", "tie"]


def test_custom_and_targeted_events_can_be_posted(events, log):
    near, far = events.scene.add(Node()), events.scene.add(Node())
    for node in (near, far):
        events.on("hit", lambda event: log.append((event.data, event.current_target)), node=node)
    events.post(EventCustom("hit", 1), target=near, delay=1)
    events.post(EventCustom("hit", 2))
    events.process_queue(1)
    assert log == [(2, far), (2, near), (1, near)]


def test_a_batch_listener_gets_one_list_for_each_call(events, log):
    events.on(int, lambda numbers: log.append(("late", numbers)), batch=True)
    events.on(int, lambda numbers: log.append(("node", numbers)), batch=True, node=events.scene)
    events.on(object, lambda all_: log.append(("once", all_)), batch=True, priority=-1, once=True)
    for event in (1, "two", 3):
        events.post(event)
    events.process_queue()
    events.process_queue()
    assert log == [("once", [1, "two", 3]), ("node", [1, 3]), ("late", [1, 3])]
    events.emit(4)
    assert log[3:] == [("node", [4]), ("late", [4])]


def test_a_stopped_event_joins_no_later_batch(events, log):
    kept, stopped = Event(), Event()
    events.on(Event, lambda event: event is stopped and event.stop_propagation())
    events.on(Event, log.append, batch=True)
    events.post(stopped)
    events.post(kept)
    events.process_queue()
    assert log == [[kept]]


@pytest.mark.parametrize("way", ["remove", "disable", "switch off", "hand over"])
def test_a_batch_is_dropped_if_its_listener_falls_silent_first(events, log, way):
    other, node = EventDispatcher(), events.scene.add(Node())
    listener = events.on(int, log.append, node=node, batch=True)
    events.on(int, lambda _numbers: None, node=events.scene, batch=True)
    actions = {
        "remove": listener.remove,
        "disable": lambda: setattr(listener, "enabled", False),
        "switch off": lambda: setattr(events, "enabled", False),
        "hand over": lambda: other.scene.add(node),
    }
    events.on(str, lambda _word: actions[way]())
    events.post(1)
    events.post("silence")
    events.process_queue()
    events.process_queue()
    assert log == []


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_a_callback_that_raises_loses_no_queued_event(events, log, error):
    batches = []
    events.on(int, mock.Mock(side_effect=[error, None]), batch=True, priority=-2)
    events.on(int, batches.append, batch=True, priority=-1)
    events.on(int, log.append)
    events.on(int, mock.Mock(side_effect=[None, error, None, None, None]))
    for number in (1, 2, 3):
        events.post(number)
    events.post(5, delay=1)
    with pytest.raises(error):
        events.process_queue()
    events.post(4)
    with pytest.raises(error):
        events.process_queue(1)
    events.process_queue()
    assert (log, batches) == ([1, 2, 3, 4, 5], [[1, 2, 3, 4, 5]])


def test_the_queue_is_not_processed_from_a_callback(events, log):
    events.on(str, lambda _word: events.process_queue())
    events.on(int, log.append)
    events.post(1)
    with pytest.raises(RuntimeError, match="call it from the main loop"):
        events.emit("go")
    assert (events.process_queue(), log) == (1, [1])


def test_four_threads_lose_nothing_and_keep_their_order(events):
    count, heard, threads = 100_000, [[], [], [], []], set()

    def hear(event):
        heard[event[0]].append(event[1])
        threads.add(threading.get_ident())

    def work(worker):
        for number in range(count):
            events.post((worker, number))

    events.on(tuple, hear)
    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(work, worker) for worker in range(4)]
        while not all(job.done() for job in jobs):
            events.process_queue()
    events.process_queue()
    assert heard == [list(range(count))] * 4
    assert threads == {threading.get_ident()}


INTRUSIONS = {
    "emit": lambda events: events.emit(1),
    "targeted": lambda events: events.emit(1, events.scene),
    "custom": lambda events: events.dispatch_custom_event("name"),
    "key": lambda events: events.dispatch_event(EventKeyboard("a", True)),
    "touch": lambda events: events.dispatch_event(EventTouch("began", [Touch(1, 0, 0)])),
    "queue": lambda events: events.process_queue(),
    "defer": lambda events: events.defer(lambda: events.emit(1)),
}


@pytest.mark.parametrize("is_deferred", [False, True])
@pytest.mark.parametrize("way", INTRUSIONS)
def test_a_second_thread_may_dispatch_only_while_the_first_is_not(events, log, way, is_deferred):
    def intrude():
        with pytest.raises(RuntimeError, match=r"another thread.*use post"):
            pool.submit(INTRUSIONS[way], events).result()
        events.emit(2)

    events.on(int, log.append)
    events.on(str, lambda _word: events.defer(intrude) if is_deferred else intrude())
    with ThreadPoolExecutor(1) as pool:
        events.emit("go")
        pool.submit(events.emit, 3).result()
    assert log == [2, 3]


def test_wait_for_listens_from_the_call_on(events):
    async def main():
        number, custom = events.wait_for(int), events.wait_for("done", node=events.scene)
        events.emit(1)
        events.emit(2)
        asyncio.get_running_loop().call_soon(events.dispatch_custom_event, "done", 3)
        return await number, (await custom).data

    assert (asyncio.run(main()), events.listeners()) == ((1, 3), [])


def test_wait_for_is_woken_from_another_thread(events):
    async def main():
        waiting = asyncio.create_task(events.wait_for(int))
        await asyncio.to_thread(events.emit, 1)
        return await waiting

    assert asyncio.run(main()) == 1


@pytest.mark.parametrize("has_started", [False, True])
def test_a_cancelled_wait_leaves_no_listener(events, has_started):
    async def main():
        waiting = asyncio.create_task(events.wait_for(int))
        if has_started:
            await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])

    asyncio.run(main())
    gc.collect()
    assert events.listeners() == []


def test_async_callbacks_run_on_the_loop(events, log):
    async def hear(number=0):
        await asyncio.sleep(0)
        log.append(number)

    async def main():
        events.emit(1)
        events.emit(2, events.scene)
        events.defer(hear)
        log.append("sent")
        await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})

    mocked = mock.AsyncMock()
    events.on(int, hear)
    events.on(int, mocked)
    asyncio.run(main())
    assert (log, mocked.await_count) == (["sent", 1, 2, 0], 2)


def test_an_async_callback_with_no_loop_is_a_clear_error(events):
    @events.on(int)
    async def save(_number):
        raise AssertionError

    with pytest.raises(RuntimeError, match="save is an async callback, but no asyncio event loop"):
        events.emit(1)


def test_a_second_thread_cannot_come_between_two_queued_events(events, log):
    def intrude():
        for attempt in (lambda: events.emit("stray"), lambda: events.defer(list)):
            try:
                attempt()
            except RuntimeError:
                log.append("refused")

    class Parting:
        # The dispatcher lets go of a `once` callback's last reference after its dispatch.
        def __del__(self):
            worker = threading.Thread(target=intrude)
            worker.start()
            worker.join()

        def __call__(self, _event):
            pass

    events.on(int, Parting(), once=True)
    events.on(object, log.append)
    events.post(1)
    events.post(2)
    assert events.process_queue() == 2
    assert log == [1, "refused", "refused", 2]


def test_a_thread_that_keeps_emitting_costs_the_queue_no_event(events, log):
    is_over = threading.Event()

    def intrude():
        while not is_over.is_set():
            with contextlib.suppress(RuntimeError):
                events.emit("stray")

    events.on(int, lambda number: log.append(number))
    events.on(str, lambda _: None)
    for number in range(20_000):
        events.post(number)
    interval, worker = sys.getswitchinterval(), threading.Thread(target=intrude)
    sys.setswitchinterval(1e-6)
    worker.start()
    try:
        while True:
            with contextlib.suppress(RuntimeError):
                events.process_queue()
                break
    finally:
        is_over.set()
        worker.join()
        sys.setswitchinterval(interval)
    assert log == list(range(20_000))
