"""Moving a tree and reading it back, and casting rays, beside Panda3D and pygfx."""

# mypy: disable-error-code="import-untyped"

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np
from harness import Job, Meter, Steps

from scenegraph import Box, Node, Ray, Scene, set_positions, world_matrices

BRANCHING = 4


@dataclass(eq=False)
class Roughly:
    """Numbers that agree as closely as the peers' 32-bit floats allow."""

    values: Any

    def __eq__(self, other: Any) -> bool:
        return np.allclose(self.values, other.values, atol=1e-2)


def tree_plan(size: int) -> list[tuple[int, float]]:
    """Return each node's parent and angle. Node 0 is the root, and is not listed."""
    chance = random.Random(1)
    return [(index // BRANCHING, chance.uniform(-1, 1)) for index in range(size)]


def frames(size: int) -> Iterator[Any]:
    chance = np.random.default_rng(1)
    return cycle([chance.uniform(-10, 10, (size, 3)) for _ in range(3)])


def sample(positions: Any) -> Roughly:
    return Roughly([tuple(position) for position in positions[::37]])


def our_tree(size: int) -> list[Node]:
    nodes: list[Node] = [Scene()]
    for parent, angle in tree_plan(size):
        nodes.append(nodes[parent].add(Node(angle=angle)))
    return nodes[1:]


def move_ours(meter: Meter, size: int) -> Steps:
    nodes = our_tree(size)
    for frame in frames(size):
        rows = frame.tolist()
        with meter(size):
            for node, (x, y, z) in zip(nodes, rows, strict=True):
                node.position = x, y, z
            positions = [node.world_position for node in nodes]
        yield sample(positions)


def move_in_bulk(meter: Meter, size: int) -> Steps:
    nodes = our_tree(size)
    for frame in frames(size):
        with meter(size):
            set_positions(nodes, frame)
            positions = world_matrices(nodes)[:, :3, 3]
        yield sample(positions)


def move_panda(meter: Meter, size: int, cached: bool) -> Steps:
    from panda3d.core import NodePath, loadPrcFileData

    loadPrcFileData("", f"transform-cache {cached:d}\ngarbage-collect-states 0")
    root, *nodes = paths = [NodePath("") for _ in range(size + 1)]
    for node, (parent, angle) in zip(nodes, tree_plan(size), strict=True):
        node.reparentTo(paths[parent])
        node.setH(math.degrees(angle))
    for frame in frames(size):
        rows = frame.tolist()
        with meter(size):
            for node, (x, y, z) in zip(nodes, rows, strict=True):
                node.setPos(x, y, z)
            positions = [node.getPos(root) for node in nodes]
        yield sample(positions)


def move_pygfx(meter: Meter, size: int) -> Steps:
    import pygfx

    _root, *nodes = objects = [pygfx.Group() for _ in range(size + 1)]
    for node, (parent, angle) in zip(nodes, tree_plan(size), strict=True):
        objects[parent].add(node)
        node.local.rotation = 0, 0, math.sin(angle / 2), math.cos(angle / 2)
    for frame in frames(size):
        with meter(size):
            for node, row in zip(nodes, frame, strict=True):
                node.local.position = row
            positions = [node.world.position for node in nodes]
        yield sample(positions)


def boxes_and_rays(size: int) -> tuple[list[Any], list[Any]]:
    """Return boxes in a cube, as centre and angle, and rays from a camera outside it."""
    chance, half = np.random.default_rng(1), 2 * size ** (1 / 3)
    centres, angles = chance.uniform(-half, half, (size, 3)), chance.uniform(0, math.tau, size)
    eye = np.array([0.5, 0.8, 3]) * half
    rays = [(tuple(eye.tolist()), tuple((aim - eye).tolist())) for aim in centres[:100]]
    return list(zip(centres.tolist(), angles.tolist(), strict=True)), rays


def cast_ours(meter: Meter, size: int) -> Steps:
    (boxes, rays), scene = boxes_and_rays(size), Scene()
    for number, (centre, angle) in enumerate(boxes):
        scene.add(Node(str(number), position=centre, angle=angle, shape=Box(1, 1, 1)))
    while True:
        with meter(len(rays)):
            hits = [[hit.node for hit in scene.raycast(Ray(*ray))] for ray in rays]
        yield [[node.name for node in nodes] for nodes in hits]


def cast_panda(meter: Meter, size: int, grouped: bool) -> Steps:
    """Panda3D culls by the bounds of groups, so its manual advises a spatial hierarchy."""
    from panda3d import core

    def plant(parent: Any, numbers: list[int], axis: int) -> None:
        if grouped and len(numbers) > 4:
            numbers = sorted(numbers, key=lambda number: boxes[number][0][axis])
            for half in (numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]):
                plant(parent.attachNewNode(""), half, (axis + 1) % 3)
            return
        for number in numbers:
            solid = core.CollisionNode(str(number))
            solid.addSolid(core.CollisionBox((0, 0, 0), 0.5, 0.5, 0.5))
            centre, angle = boxes[number]
            parent.attachNewNode(solid).setPosHpr(*centre, math.degrees(angle), 0, 0)

    boxes, rays = boxes_and_rays(size)
    root, ray, probe = core.NodePath(""), core.CollisionRay(), core.CollisionNode("")
    world = root.attachNewNode("")
    plant(world, list(range(size)), 0)
    probe.addSolid(ray)
    probe.setIntoCollideMask(0)
    traverser, queue = core.CollisionTraverser(), core.CollisionHandlerQueue()
    traverser.addCollider(root.attachNewNode(probe), queue)
    while True:
        hits = []
        with meter(len(rays)):
            for origin, direction in rays:
                ray.setOrigin(*origin)
                ray.setDirection(*direction)
                traverser.traverse(world)
                queue.sortEntries()
                hits.append([entry.getIntoNode() for entry in queue.entries])
        yield [[node.name for node in nodes] for nodes in hits]


def jobs(cap: int) -> Iterator[Job]:
    size = min(10_000, cap)
    panda: Any = {
        "Panda3D": partial(move_panda, size=size, cached=True),
        "Panda3D, no transform cache": partial(move_panda, size=size, cached=False),
    }
    yield Job(
        f"move and read the world position, each of {size:,}",
        partial(move_ours, size=size),
        {**panda, "pygfx": partial(move_pygfx, size=size)},
        lead=3,
    )
    yield Job(
        f"set_positions and world_matrices, each of {size:,}",
        partial(move_in_bulk, size=size),
        panda,
        ceiling=0.2e-6,
    )
    yield Job(
        f"ray among {size:,} boxes",
        partial(cast_ours, size=size),
        {
            "Panda3D, flat": partial(cast_panda, size=size, grouped=False),
            "Panda3D, grouped": partial(cast_panda, size=size, grouped=True),
        },
        lead=2,
    )
