"""Sizes at which recursion would overflow the stack, and quadratic work would take hours."""

import copy
import gc
import itertools
import pickle
import weakref

import numpy as np
import pytest

from scenegraph import Node, Ray, Rect, Scene, set_positions, world_matrices

HUGE, LARGE = 100_000, 20_000
SQUARE = Rect(0, 0, 1, 1)


@pytest.fixture(autouse=True)
def _no_automatic_collection():
    # The collector's passes over these scenes would take half of each test's time.
    gc.disable()
    yield
    gc.enable()


def chain(length, *, bottom_up=False):
    nodes = [Scene(), *(Node(position=(1, 0)) for _ in range(length))]
    links = list(itertools.pairwise(nodes))
    for parent, child in reversed(links) if bottom_up else links:
        parent.add(child)
    nodes[-1].shape = SQUARE
    return nodes


def test_a_deep_chain_built_top_down_is_picked_copied_and_freed():
    scene = chain(HUGE)[0]
    twin = copy.deepcopy(scene)
    leaf = twin.pick(HUGE, 0)
    assert (leaf.world_position, leaf.scene) == ((HUGE, 0, 0), twin)
    assert repr(leaf).startswith("<Node .../")
    references = [weakref.ref(node) for node in (scene, twin, leaf)]
    del scene, twin, leaf
    gc.collect()
    assert [reference() for reference in references] == [None] * 3


def test_a_deep_chain_built_bottom_up_is_picked_walked_and_refuses_a_cycle():
    scene, top, *_, leaf = chain(HUGE, bottom_up=True)
    assert scene.pick(HUGE, 0) is leaf
    assert len(list(scene.draw_order())) == len(list(leaf.traverse_ancestors())) + 1 == HUGE + 1
    with pytest.raises(ValueError, match="cycle"):
        leaf.add(top)


def test_many_children_are_picked_copied_and_freed():
    scene = Scene()
    for index in range(HUGE):
        scene.add(Node(shape=SQUARE, position=divmod(index, 300)))
    twin = copy.deepcopy(scene)
    assert twin.pick(200, 100) is twin.children[60_100]
    references = [weakref.ref(root.children[-1]) for root in (scene, twin)]
    del scene, twin
    gc.collect()
    assert [reference() for reference in references] == [None] * 2


def test_a_deep_chain_is_pickled_in_a_size_that_follows_its_length():
    nodes = chain(5_000)
    data = pickle.dumps([nodes[2_500], nodes[0]])
    middle, scene = pickle.loads(data)
    assert scene.pick(5_000, 0).is_within(middle)
    assert middle.world_position == (2_500, 0, 0)
    assert len(data) < 1_000 * len(nodes)


def test_each_link_of_a_chain_is_changed_read_and_detached_in_turn():
    scene, *nodes = chain(LARGE)
    for node in reversed(nodes):
        node.x = 2
    assert [node.world_position.x for node in nodes] == list(range(2, 2 * LARGE + 1, 2))
    set_positions(nodes, np.ones((LARGE, 2)))
    scene.update_matrix_world()
    assert world_matrices(nodes)[-1, 1, 3] == LARGE
    assert scene.raycast(Ray((LARGE, LARGE, 1), (0, 0, -1)))[0].node is nodes[-1]
    assert copy.deepcopy(nodes[::-1])[0].world_position == (LARGE, LARGE, 0)
    for node in reversed(nodes):
        node.detach()
    assert scene.children == ()


def test_each_of_many_children_is_found_by_name():
    scene = Scene()
    nodes = [scene.add(Node(f"row {index}")) for index in range(LARGE)]
    assert [scene.find(node.name) for node in nodes] == nodes


def test_each_of_many_children_is_named_raised_and_removed_in_turn():
    scene = Scene()
    nodes = [scene.add(Node(shape=SQUARE, z_order=-index)) for index in range(LARGE)]
    assert scene.pick_all(0, 0) == nodes
    nodes.pop(0).detach()
    assert [node.path for node in nodes] == [f"Node[{index}]" for index in range(LARGE - 1)]
    for index, node in enumerate(nodes):
        node.raise_to_top()
        assert index % 50 or scene.pick(0, 0) is node
    for node in nodes:
        scene.remove(node)
    assert scene.pick(0, 0) is None
