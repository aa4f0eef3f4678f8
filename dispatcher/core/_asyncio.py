"""Where dispatching meets asyncio, which is imported only by programs that use it."""

from collections.abc import Callable, Coroutine
from typing import Any


def schedule(coroutine: Coroutine[Any, Any, object], running: set[object]) -> None:
    """Run what an `async def` callback returned. `running` keeps its task alive."""
    import asyncio

    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        name = getattr(coroutine, "__qualname__", "the callback")
        coroutine.close()
        raise RuntimeError(
            f"{name} is an async callback, but no asyncio event loop is running in this thread; "
            "dispatch from inside asyncio.run(), or make it a plain def"
        ) from None
    task = loop.create_task(coroutine)
    running.add(task)
    task.add_done_callback(running.discard)


class Waiter:
    """The owner of the listener behind `wait_for`, so that an abandoned wait leaves nothing."""

    def __init__(self) -> None:
        from concurrent.futures import Future

        # This kind of future needs no loop yet, and may be resolved from any thread.
        self._future: Future[Any] = Future()

    def hear(self, event: object) -> None:
        """End the wait."""
        if self._future.set_running_or_notify_cancel():
            self._future.set_result(event)

    async def wait(self, stop_listening: Callable[[], None]) -> Any:
        """Return the event."""
        import asyncio

        try:
            return await asyncio.wrap_future(self._future)
        finally:
            stop_listening()
