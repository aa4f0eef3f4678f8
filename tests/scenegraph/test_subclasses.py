import gc
import weakref

import pytest
from scenegraph_subclasses import KINDS, Unhashable

from scenegraph import Node, Ray, Rect, Scene, set_positions, world_matrices


@pytest.mark.parametrize("kind", KINDS)
def test_nodes_are_told_apart_by_identity_alone(kind):
    scene = Scene()
    back, front, inner = nodes = [kind(7) for _ in range(3)]
    for node in nodes:
        object.__setattr__(node, "shape", Rect(0, 0, 1, 1))
        scene.add(node)
    front.add(inner)
    set_positions(nodes, [(0, 0)] * 3)
    hits = [hit.node for hit in scene.raycast(Ray((0, 0, 1), (0, 0, -1)))]
    for found in (scene.pick_all(0, 0), hits, list(scene.draw_order())[:0:-1]):
        assert list(map(id, found)) == [id(inner), id(front), id(back)]
    assert scene.pick(0, 0) is scene.find("card/card") is inner
    assert (inner.parent is front, inner.path, inner.rank) == (True, "card/card", 7)
    assert world_matrices(nodes).shape == (3, 4, 4)
    scene.remove(front)
    assert scene.pick(0, 0) is scene.find("card") is back


def test_a_field_named_like_a_property_is_that_property():
    card = Unhashable(1, name="ace")
    assert (card.path, Node.focusable.fget(card)) == ("ace", True)
    assert Unhashable(2).name == "card"


def test_a_class_attribute_that_would_hide_a_property_is_refused():
    class Button(Node):
        focusable = True

    for _ in range(2):
        with pytest.raises(TypeError, match=r"Button\.focusable hides.*set self\.focusable"):
            Button()


def test_a_subclass_may_wrap_a_property():
    class Snapping(Node):
        @Node.x.setter
        def x(self, value):
            Node.x.fset(self, round(value))

    node = Snapping()
    node.x = 1.7
    assert node.position == (2, 0, 0)


def test_a_scene_may_be_subclassed_without_calling_its_init():
    class Level(Scene):
        def __init__(self, size):
            self.floor = self.add(Node(shape=Rect(0, 0, size, size)))

    level = Level(5)
    assert (level.pick(4, 4), level.floor.scene) == (level.floor, level)


@pytest.mark.parametrize("kind", KINDS)
def test_a_node_lives_while_it_has_a_parent_and_no_cache_keeps_it_longer(kind):
    scene = Scene()
    for _ in range(30):
        scene.add(Node(shape=Rect(0, 0, 1, 1)))
    node = scene.add(kind(7))
    node.add(Node(shape=Rect(0, 0, 1, 1)))
    node.raise_to_top()
    assert scene.pick(0, 0).parent is scene.children[-1] is list(scene.draw_order())[-2]
    assert scene.find("card") is node
    world_matrices(scene.traverse())
    reference = weakref.ref(node)
    del node
    reference().detach()
    gc.collect()
    assert reference() is None


def test_a_dropped_subclass_is_freed():
    class Passing(Node):
        pass

    Passing()
    reference = weakref.ref(Passing)
    del Passing
    gc.collect()
    assert reference() is None
