import pytest

from scenegraph import Layers, Node, Rect, Scene


def names(nodes):
    return " ".join(node.name for node in nodes)


@pytest.fixture
def scene():
    scene = Scene("root")
    a = scene.add(Node("a"))
    a.add(Node("a1"))
    a.add(Node("a2"))
    scene.add(Node("b")).add(Node("b1"))
    return scene


@pytest.mark.parametrize(
    ("keyword", "default", "given", "read"),
    [
        ("name", "", "deal", "deal"),
        ("position", (0, 0, 0), (1, 2), (1, 2, 0)),
        ("position", (0, 0, 0), (0, 0, 3), (0, 0, 3)),
        ("angle", 0, 7.5, 7.5),
        ("scale", (1, 1, 1), 2, (2, 2, 2)),
        ("scale", (1, 1, 1), (2, 3), (2, 3, 1)),
        ("scale", (1, 1, 1), (1, 1, 4), (1, 1, 4)),
        ("z_order", 0, -3, -3),
        ("global_z_order", 0, 0.5, 0.5),
        ("shape", None, Rect(0, 0, 1, 1), Rect(0, 0, 1, 1)),
        ("visible", True, False, False),
        ("clip", False, True, True),
        ("pass_through", False, True, True),
        ("focusable", False, True, True),
    ],
)
def test_each_keyword_is_a_settable_property(keyword, default, given, read):
    node = Node()
    assert getattr(node, keyword) == default
    setattr(node, keyword, given)
    assert getattr(node, keyword) == getattr(Node(**{keyword: given}), keyword) == read


def test_add_reparents_and_makes_the_child_last(scene):
    a, b = scene.children
    assert scene.add(a) is a
    assert scene.children == (b, a)
    b.add(a)
    assert (scene.children, names(b.children), a.parent) == ((b,), "b1 a", b)


def test_a_subtree_knows_its_scene(scene):
    a, leaf, other = scene.find("a"), scene.find("a1"), Scene()
    assert leaf.scene is scene.scene is scene
    other.add(a)
    assert leaf.scene is other
    other.remove(a)
    assert (leaf.scene, a.parent, leaf.parent) == (None, None, a)


def test_detach_is_harmless_without_a_parent(scene):
    a = scene.find("a")
    for node in (a, a, scene):
        node.detach()
    assert names(scene.traverse()) == "root b b1"


def test_clear_takes_every_child(scene):
    a, b = scene.children
    scene.clear()
    assert (scene.children, a.parent, b.scene, names(a.children)) == ((), None, None, "a1 a2")


def test_is_within(scene):
    leaf = scene.find("a2")
    assert names(node for node in scene.traverse() if leaf.is_within(node)) == "root a a2"


def test_walks(scene):
    scene.find("a").visible = False
    scene.find("b").z_order = -1
    assert names(scene.traverse()) == "root a a1 a2 b b1"
    assert names(scene.traverse_visible()) == "root b b1"
    assert names(scene.find("a").traverse_visible()) == ""
    assert names(scene.find("a1").traverse_visible()) == "a1"
    assert names(scene.find("a1").traverse_ancestors()) == "a root"


@pytest.mark.parametrize("walk", [Scene.traverse, Scene.traverse_visible, Scene.draw_order])
def test_walks_tolerate_changes(scene, walk):
    seen = []
    for node in walk(scene):
        seen.append(node)
        node.detach()
        node.add(Node("new"))
    assert names(seen) == "root a a1 a2 b b1"


def test_draw_order_follows_z_then_arrival_then_global_z(scene):
    scene.find("a2").z_order = -1
    assert names(scene.draw_order()) == "root a2 a a1 b b1"
    scene.find("a").z_order = 0
    assert names(scene.draw_order()) == "root a2 a a1 b b1"
    scene.find("a").z_order = 1
    scene.find("a").z_order = 0
    assert names(scene.draw_order()) == "root b b1 a2 a a1"
    scene.find("b").global_z_order = 1
    assert names(scene.draw_order()) == "root b1 a2 a a1 b"


def test_raise_to_top_takes_the_highest_z_and_leaves_children_in_order(scene):
    a, b = scene.children
    b.z_order = 5
    a.raise_to_top()
    scene.raise_to_top()
    assert (a.z_order, scene.children) == (5, (a, b))
    assert names(scene.draw_order()) == "root b b1 a a1 a2"


def test_find_takes_a_name_or_the_end_of_a_path(scene):
    leaf = scene.find("a1")
    assert scene.find("a/a1") is scene.find("root/a/a1") is leaf
    for missing in ("", "/", "1", "b/a1", "/a1", "a/", "a//a1", "xa/a1", "Node[9]"):
        assert scene.find(missing) is None


def test_find_all_puts_a_path_from_here_first(scene):
    deep = scene.find("a").add(Node("b")).add(Node("b1"))
    shallow = scene.children[1].children[0]
    assert scene.find_all("b1") == [deep, shallow]
    assert scene.find_all("b/b1") == [shallow, deep]


def test_find_follows_renaming_adding_moving_and_removing(scene):
    a, b = scene.children
    assert scene.find_all("x") == []
    b.name = "x"
    assert scene.find_all("x") == [b]
    new = a.add(Node("x"))
    assert (scene.find_all("x"), a.find_all("x")) == ([new, b], [new])
    scene.add(a)
    assert scene.find_all("x") == [b, new]
    a.detach()
    assert (scene.find_all("x"), a.find_all("a/x")) == ([b], [new])


def test_every_path_finds_its_node(scene):
    for parent in list(scene.traverse()):
        for name in ("", "", "", f"{parent.name}/and or", f"{parent.name}[0]"):
            parent.add(Node(name))
    scene.find("a1").detach()
    for node in list(scene.traverse())[1:]:
        assert scene.find(node.path) is node


def test_an_unnamed_node_is_called_by_its_place(scene):
    a = scene.find("a")
    node = a.add(Node())
    assert (node.path, repr(node)) == ("a/Node[2]", "<Node a/Node[2]>")
    scene.find("a1").detach()
    assert (a.add(Node()).path, node.path) == ("a/Node[2]", "a/Node[1]")


def test_layers():
    layers = Layers()
    steps = [
        (lambda: layers.enable(31), 0x8000_0001),
        (lambda: layers.disable(0), 0x8000_0000),
        (lambda: layers.toggle(1), 0x8000_0002),
        (lambda: layers.toggle(31), 2),
        (layers.enable_all, 0xFFFF_FFFF),
        (layers.disable_all, 0),
        (lambda: layers.set(3), 8),
    ]
    for step, mask in steps:
        step()
        assert layers.mask == mask
    assert (layers.is_enabled(3), layers.is_enabled(2)) == (True, False)
    assert (layers.test(Layers(12)), layers.test(7)) == (True, False)
    assert (layers, repr(layers)) == (Layers(8), "Layers(0b1000)")


def test_a_nodes_layers_are_live_and_neither_inherited_nor_shared(scene):
    a, b = scene.children
    a.layers.set(2)
    b.layers = a.layers
    a.layers.enable(1)
    assert names(scene.draw_order(Layers(4))) == "a b"
    assert names(scene.draw_order(2)) == "a"
    a.layers = 0
    assert a in scene.draw_order()


def test_a_mask_of_no_layers_draws_nothing():
    scene = Scene()
    node = scene.add(Node())
    assert list(scene.draw_order(Layers(0))) == []
    assert list(scene.draw_order(Layers(1))) == [scene, node]
