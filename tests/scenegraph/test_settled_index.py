"""A part of the index that is picked often takes shortcuts, which every change must undo."""

import gc
import random
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenegraph import Node, Rect, Scene


def tiles(count, side=10.0, origin=0.0):
    scene = Scene()
    for number in range(count):
        row, column = divmod(number, 12)
        scene.add(Node(shape=Rect(origin + column * side, origin + row * side, side, side)))
    return scene


def corner(node):
    return node.x + node.shape.x, node.y + node.shape.y


def settle(scene):
    for node in scene.children * 4:
        scene.pick(*corner(node))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 2**32), st.sampled_from([9, 64, 65, 150]))
def test_picks_are_right_straight_after_each_change(seed, count):
    chance, scene = random.Random(seed), tiles(count)
    back_to_front = list(scene.children)
    for _ in range(8):
        settle(scene)
        node, change = chance.choice(back_to_front), chance.randrange(5)
        if change == 0:
            node.position = node.x + chance.randint(-9, 9), node.y + chance.randint(-9, 9)
        elif change == 1:
            node.position = chance.randint(-99, 99), chance.randint(-99, 99)
        elif change == 2:
            node.raise_to_top()
            back_to_front.remove(node)
            back_to_front.append(node)
        elif change == 3:
            node.detach()
            back_to_front.remove(node)
        else:
            node = scene.add(Node(shape=node.shape, position=(3, 4)))
            back_to_front.append(node)
        for aim in [node, *chance.sample(back_to_front, 1)]:
            for dx, dy in (0, 0), (9.5, 9.5), (0, 9.5), (9.5, 0):
                x, y = corner(aim)[0] + dx, corner(aim)[1] + dy
                hits = [n for n in back_to_front[::-1] if n.shape.contains(x - n.x, y - n.y)]
                assert scene.pick(x, y) is next(iter(hits), None)
                assert scene.pick_all(x, y) == hits


@pytest.mark.parametrize(
    ("side", "origin"), [(1.0, 0.0), (2.0**-400, 0.0), (2.0**400, 0.0), (4.0, -(2.0**40))]
)
def test_tiles_of_any_size_keep_their_corners(side, origin):
    scene = tiles(100, side, origin)
    settle(scene)
    assert [scene.pick(*corner(node)) for node in scene.children] == list(scene.children)
    assert scene.pick(1.7e308, -1.7e308) is None


def test_shapes_with_no_size_hold_no_point():
    scene = tiles(100, side=0.0)
    settle(scene)
    assert scene.pick(0, 0) is None


def test_a_removed_node_is_freed_without_another_pick():
    scene = tiles(100)
    settle(scene)
    reference = weakref.ref(scene.children[40])
    reference().detach()
    gc.collect()
    assert reference() is None
