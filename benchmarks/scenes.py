"""Picking and building in scenes that are hard on a spatial index."""

import gc
from collections.abc import Iterator
from functools import partial

import layouts
import picking
from harness import Job, Meter, Steps, scaling
from layouts import Layout, Ours
from picking import FLAT, MOVING_SOME, NESTED, RAISING, STILL, versus

HEAPS: dict[str, Layout] = {
    "clustered": layouts.clustered,
    "tiny and huge": layouts.tiny_and_huge,
    "long and thin": layouts.long_and_thin,
    "all on one spot": layouts.one_spot,
}
TREES: dict[str, Layout] = {
    "deep tree": layouts.deep_tree,
    "wide tree": layouts.wide_tree,
    "stacked layers": layouts.stacked_layers,
}


def life_cycle(meter: Meter, layout: Layout, size: int) -> Steps:
    pieces = layout(size)
    last = layouts.flattened(pieces)[-1]
    while True:
        with meter(size):
            world = Ours(pieces)
            world.pick([(last.x, last.y)])
            for node in world.items:
                node.detach()
            emptied = not world.scene.children
            del world, node
            gc.collect()
        yield emptied


def jobs(cap: int) -> Iterator[Job]:
    size = min(10_000, cap)
    for scene, layout in HEAPS.items():
        for when, work in (STILL | RAISING | MOVING_SOME).items():
            yield versus(f"{scene}: pick among {size:,}, {when}", work, layout, size, FLAT)
    for when, work in (STILL | MOVING_SOME).items():
        for scene, layout in TREES.items():
            yield versus(f"{scene}: pick among {size:,}, {when}", work, layout, size, NESTED)
        name = f"Node subclass: pick among {size:,}, {when}"
        yield versus(name, work, layouts.scattered, size, ours=partial(Ours, kind=picking.Card))
    rows = min(100_000, cap)
    name = f"clipped list: scroll {rows:,} rows, then pick"
    yield versus(name, picking.scroll, layouts.clipped_list, rows)
    small, large = min(1000, cap), min(30_000, cap)
    for scene, layout in {**HEAPS, **TREES, "clipped list": layouts.clipped_list}.items():
        cycle = partial(life_cycle, layout=layout)
        yield scaling(f"{scene}: build, pick and take apart, each of", cycle, small, large, 3)
