import copy
import pickle

import pytest
from scenegraph_subclasses import KINDS, Eye, Outline, Sprite, Square

from scenegraph import (
    Box,
    Circle,
    Euler,
    Layers,
    Mask,
    Node,
    OrthographicCamera,
    PerspectiveCamera,
    Polygon,
    Ray,
    Rect,
    Scene,
    Sphere,
)

PROPERTIES = [
    "name", "position", "scale", "rotation", "quaternion", "z_order", "global_z_order", "shape",
    "visible", "clip", "pass_through", "focusable", "layers", "matrix_auto_update",
]  # fmt: skip


def pickled(value):
    return pickle.loads(pickle.dumps(value))


deeply = pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
every_way = pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, pickled])


@every_way
def test_a_copy_has_every_property_and_no_parent(clone):
    node = Node("card", position=(1, 2, 3), scale=(4, -5), z_order=6, global_z_order=7)
    node.shape, node.rotation, node.layers = Circle(0, 0, 1), Euler(9, 8, 7, "ZXY"), 6
    node.visible = node.matrix_auto_update = False
    node.clip = node.pass_through = node.focusable = True
    node.matrix = [[1, 2, 0, 5], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
    twin = clone(Scene().add(node))
    for name in PROPERTIES:
        assert getattr(twin, name) == getattr(node, name)
    assert (twin.parent, twin.scene) == (None, None)
    assert twin.matrix_world.tolist() == node.matrix.tolist()
    twin.layers.set(0)
    twin.update_matrix()
    assert (node.layers.mask, node.matrix[0, 3]) == (6, 5)


def test_a_shallow_copy_shares_attributes_and_takes_no_children():
    node = Node()
    node.tags, child = [], node.add(Node())
    twin = copy.copy(node)
    assert (twin.tags is node.tags, twin.children, node.children) == (True, (), (child,))


@deeply
def test_a_copied_scene_keeps_its_order_and_works_alone(clone):
    scene = Scene()
    a, b, _, _ = (scene.add(Node(name, shape=Rect(0, 0, 1, 1))) for name in "abcd")
    a.raise_to_top()
    b.global_z_order = 1
    scene.pick(0, 0)
    twin = clone(scene)
    twin.add(Node("e", shape=Rect(0, 0, 1, 1)))
    twin.find("d").x = 5
    assert [node.name for node in twin.children] == list("abcde")
    assert [node.name for node in twin.pick_all(0, 0)] == list("beac")
    assert [node.name for node in scene.pick_all(0, 0)] == list("badc")
    assert all(node.scene is twin for node in twin.traverse())


@deeply
def test_attributes_that_refer_to_nodes_refer_to_their_copies(clone):
    hand = Node()
    first, second = hand.add(Node()), hand.add(Node())
    hand.chosen, first.neighbour, second.owner = {first}, second, hand
    twin = clone(hand)
    first, second = twin.children
    assert (twin.chosen, first.neighbour, second.owner) == ({first}, second, twin)


@deeply
def test_nodes_copied_together_stay_one_tree_in_any_order(clone):
    scene = Scene()
    first, second = scene.add(Node()), scene.add(Node())
    leaf, second, scene, first = clone([second.add(Node()), second, scene, first])
    assert (list(scene.traverse()), leaf.scene) == ([scene, first, second, leaf], scene)


@deeply
def test_an_attribute_that_refers_to_the_parent_brings_it_along(clone):
    hand = Node()
    card, _ = hand.add(Node("card")), hand.add(Node("other"))
    card.owner = hand
    twin = clone(card)
    assert twin.parent is twin.owner is not hand
    assert twin.owner.children[0] is twin


def test_a_child_that_the_memo_shares_is_not_stolen():
    parent = Node()
    child = parent.add(Node())
    copy.deepcopy(parent, {id(child): child})
    assert child.parent is parent


@every_way
@pytest.mark.parametrize("kind", KINDS)
def test_subclasses_keep_their_fields_and_other_attributes(clone, kind):
    node = kind(7)
    vars(node)["note"] = "kept"
    twin = clone(node)
    assert (type(twin), twin.rank, twin.path, twin.note) == (kind, 7, "card", "kept")


@every_way
def test_a_subclass_may_choose_its_own_state(clone):
    sprite = Sprite("hero")
    sprite.texture, sprite.lives = (pixel for pixel in ()), 3
    twin = clone(sprite)
    assert (twin.name, twin.texture, twin.lives) == ("hero", "reloaded", 3)


@deeply
@pytest.mark.parametrize("shape_first", [True, False])
def test_a_shape_that_refers_to_its_node_follows_the_copy(clone, shape_first):
    scene = Scene()
    node = scene.add(Node())
    node.size = 5
    node.shape = Outline(node)
    scene = clone([node.shape, scene] if shape_first else [scene])[-1]
    assert scene.pick(4, 4).shape.node is scene.children[0] is not node


@every_way
@pytest.mark.parametrize(
    "make", [lambda: PerspectiveCamera(70, 2), lambda: OrthographicCamera(0, 8), lambda: Eye(7)]
)
def test_a_copied_camera_has_a_lens_of_its_own(clone, make):
    camera = make()
    camera.viewport = (0, 0, 8, 6)
    twin = clone(camera)
    assert (twin.ray(1, 1), twin.viewport) == (camera.ray(1, 1), camera.viewport)
    twin.far = 5
    assert (twin.ray(0, 0).far, camera.ray(0, 0).far) == (5, 2000)


@every_way
@pytest.mark.parametrize(
    "shape",
    [
        Rect(0, 0, 2, 3),
        Circle(0, 0, 2),
        Polygon([(0, 0), (4, 0), (0, 4)]),
        Mask([[1, 0, 0], [0, 1, 0]]),
        Box(4, 4, 4),
        Sphere(2),
        Square(2),
    ],
)
def test_a_copied_shape_is_equal_and_works(clone, shape):
    twin = clone(shape)
    assert (twin, twin.contains(1, 1), twin.contains(9, 9)) == (shape, True, False)


@every_way
def test_rays_are_values_and_copied_layers_leave_their_node(clone):
    ray, node = Ray((1, 2, 3), (1, 1, 1), 4, 5), Node()
    assert clone(ray) == ray
    layers = clone(node.layers)
    layers.set(4)
    assert (layers, node.layers) == (Layers(16), Layers(1))
