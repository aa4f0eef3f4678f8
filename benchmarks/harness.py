"""Run a job's contenders in turns, each in a process of its own, and compare their answers.

A contender is a generator. It sets up, and then for each step does some work inside
`with meter(operations):` and yields an answer. Step n is the same work for every contender.
Separate processes keep one library's objects out of another's garbage collections, which stay on
for all, and let a contender that is quadratic be stopped.
"""

import ctypes
import gc
import importlib
import importlib.machinery as machinery
import math
import multiprocessing
import os
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Self

OURS = "ours"
INTERPRETED = "ours, interpreted"
SETUP_SECONDS = 40.0
# A slow contender sits out the remaining turns once it has had this many, and this much time.
FEWEST_TURNS, ENOUGH_SECONDS = 3, 0.6


class Meter:
    """Adds up the CPU time of the blocks that it guards.

    It shares a deadline with the parent, which ends the process if that passes. A CPU timer would
    be simpler, but while one is set Linux updates the process's clock only at each tick.
    """

    def __init__(self, patience: float) -> None:
        self.patience = patience
        self.deadline = multiprocessing.RawValue(ctypes.c_double, SETUP_SECONDS)
        self.cost = 0.0
        self.operations = 0

    def __call__(self, operations: int = 1) -> Self:
        self.operations += operations
        return self

    def __enter__(self) -> None:
        self.deadline.value = time.process_time() + self.patience
        self._start = time.process_time()

    def __exit__(self, *_error: object) -> None:
        end = time.process_time()
        self.cost += end - self._start
        self.deadline.value = end + SETUP_SECONDS


Steps = Iterator[object]
Contender = Callable[[Meter], Steps]


@dataclass(frozen=True)
class Job:
    """One row of the table. It has at most one of `lead` and `growth`."""

    name: str
    ours: Contender
    peers: dict[str, Contender] = field(default_factory=dict)
    lead: float | None = None  # The fastest peer's cost over ours must reach this.
    # The one peer is our own baseline, and our cost over its cost must not pass this.
    growth: float | None = None
    ceiling: float | None = None  # Our cost must stay under this.
    unit: str = "s"
    patience: float = 2.0  # CPU seconds that one timed block may take.
    group: str = ""  # Jobs whose leads share a geometric mean.


def scaling(name: str, work: Callable[..., Steps], small: int, large: int, growth: float) -> Job:
    """Return a job that compares `work(meter, size=large)` with the same at the small size."""
    baseline: dict[str, Contender] = {f"at {small:,}": partial(work, size=small)}
    return Job(f"{name} {large:,}", partial(work, size=large), baseline, growth=growth)


@dataclass(frozen=True)
class Effort:
    turns: int
    turn_seconds: float
    size_cap: int


FULL = Effort(turns=11, turn_seconds=0.015, size_cap=sys.maxsize)
QUICK = Effort(turns=1, turn_seconds=0.0, size_cap=100)


@dataclass(frozen=True)
class Result:
    """Each contender's median cost of one operation; infinite if it was cut off."""

    job: Job
    costs: dict[str, float]


class BenchmarkError(Exception):
    """A contender crashed, or gave a different answer."""


def jobs_of(family: str, effort: Effort) -> dict[str, Job]:
    """Return a family's jobs by name. Those that a size cap makes alike become one."""
    return {job.name: job for job in importlib.import_module(family).jobs(effort.size_cap)}


def run(family: str, job: Job, effort: Effort, interpreted: bool) -> Result:
    """Measure one job."""
    contenders = {OURS: job.ours, **job.peers}
    if interpreted:
        contenders[INTERPRETED] = lambda meter: _from_source(family, job.name, effort).ours(meter)
    workers = [_Worker(name, contender, job, effort) for name, contender in contenders.items()]
    chance = random.Random(1)
    try:
        for _ in range(effort.turns if job.unit == "s" else 1):
            # Shuffled, so that nobody always follows the one that empties the caches.
            for worker in chance.sample(workers, len(workers)):
                worker.take_turn()
    finally:
        for worker in workers:
            worker.process.kill()
            worker.process.join()
    _check_agreement(job, workers)
    return Result(job, {worker.name: worker.cost() for worker in workers})


class _Worker:
    def __init__(self, name: str, contender: Contender, job: Job, effort: Effort) -> None:
        self.name = name
        self.answers: list[object] = []
        self._job = job
        self._costs: list[float] = []
        self._seconds = 0.0
        self._cut_off = False
        context = multiprocessing.get_context("fork")
        self._pipe, far_end = context.Pipe()
        # The cut-off is for peers, and the interpreted build is expected to be slower.
        self._meter = Meter(job.patience * {OURS: 2, INTERPRETED: 5}.get(name, 1))
        self.process = context.Process(
            target=self._serve, args=(far_end, contender, effort), daemon=True
        )
        self.process.start()
        far_end.close()

    def _serve(self, pipe: Connection, contender: Contender, effort: Effort) -> None:
        """In the child: take steps for a turn's length on each request, until the parent ends."""
        self._pipe.close()
        meter = self._meter
        steps = contender(meter)
        gc.freeze()  # Imported modules, the peers' among them, are nobody's garbage.
        while True:
            pipe.recv()
            meter.cost, meter.operations = 0.0, 0
            start = time.process_time()
            answers = [next(steps)]
            while time.process_time() - start < effort.turn_seconds:
                answers.append(next(steps))
            pipe.send((meter.cost / meter.operations, answers, time.process_time() - start))

    def take_turn(self) -> None:
        had_enough = len(self._costs) >= FEWEST_TURNS and self._seconds > ENOUGH_SECONDS
        if self._cut_off or had_enough:
            return
        self._pipe.send(None)
        while not self._pipe.poll(0.1):
            if self._cpu_seconds() > self._meter.deadline.value:
                self.process.kill()
                self._cut_off = True
                return
        try:
            cost, answers, seconds = self._pipe.recv()
        except EOFError:
            self.process.join()
            status = self.process.exitcode
            raise BenchmarkError(
                f"{self._job.name}: {self.name} ended with status {status}"
            ) from None
        self._seconds += seconds if self._costs else 0
        self._costs.append(cost)
        self.answers += answers

    def _cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        user, system = fields[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def cost(self) -> float:
        return math.inf if self._cut_off else statistics.median(self._costs)


def _from_source(family: str, name: str, effort: Effort) -> Job:
    """Import the library and the benchmarks afresh, passing over the extension modules."""
    library = [sys.modules[package].__path__[0] for package in ("scenegraph", "dispatcher")]
    benchmarks = __file__.rpartition("/")[0]
    for module_name, module in list(sys.modules.items()):
        path = vars(module).get("__file__") or ""
        if path.startswith((*library, benchmarks)) and module_name not in (__name__, "__main__"):
            del sys.modules[module_name]
    for folder in list(sys.path_importer_cache):
        if folder.startswith(tuple(library)):
            sys.path_importer_cache[folder] = machinery.FileFinder(
                folder, (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES)
            )
    if importlib.import_module("dispatcher").COMPILED:
        raise BenchmarkError("the library's sources did not replace its extension modules")
    job = jobs_of(family, effort)[name]
    gc.collect()
    gc.freeze()
    return job


def _check_agreement(job: Job, workers: list[_Worker]) -> None:
    """Compare each step's answers, as far as the slower of two contenders got."""
    longest = max(workers, key=lambda worker: len(worker.answers))
    for worker in workers:
        for step, (one, other) in enumerate(zip(worker.answers, longest.answers, strict=False)):
            if one != other:
                raise BenchmarkError(
                    f"{job.name}: the answers differ at step {step}\n"
                    f"  {worker.name}: {one!r:.400}\n  {longest.name}: {other!r:.400}"
                )
