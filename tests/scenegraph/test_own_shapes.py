import pytest

from scenegraph import Node, Ray, Rect, Scene

SQUARE = Rect(0, 0, 10, 10)


class Wedge:
    def __init__(self, when_tested=lambda: None, bounds=SQUARE):
        self.when_tested, self.bounds = when_tested, bounds

    def contains(self, x, y):
        self.when_tested()
        return y < x < 10


@pytest.mark.parametrize("bounds", [Rect(-5, -5, 15, 15), (-5, -5, 15, 15), [-5, -5, 10, 10]])
def test_a_shape_is_tested_in_its_own_space_and_within_its_bounds(bounds):
    scene, shape = Scene(), Wedge(bounds=bounds)
    node = scene.add(Node(shape=shape, position=(100, 0), scale=2))
    assert node.shape is shape
    assert [scene.pick(*at) for at in [(118, 2), (102, 18), (130, 2)]] == [node, None, None]
    assert [hit.node for hit in scene.raycast(Ray((118, 2, 5), (0, 0, -1)))] == [node]


def test_a_subclass_of_a_built_in_shape_may_override_contains():
    class Frame(Rect):
        def contains(self, x, y):
            return super().contains(x, y) and not Rect(1, 1, 8, 8).contains(x, y)

    scene = Scene()
    node = scene.add(Node(shape=Frame(0, 0, 10, 10)))
    assert (scene.pick(0.5, 5), scene.pick(5, 5)) == (node, None)


@pytest.mark.parametrize("count", [3, 100])
def test_a_shapes_error_reaches_the_caller_and_harms_nothing(count):
    scene = Scene()
    nodes = [scene.add(Node(shape=SQUARE)) for _ in range(count)]
    broken = scene.add(Node(shape=Wedge(lambda: 1 / 0)))
    for pick in (scene.pick, scene.pick_all):
        with pytest.raises(ZeroDivisionError):
            pick(5, 1)
    broken.detach()
    assert scene.pick_all(5, 1) == nodes[::-1]


def remove_every_other(group):
    for node in group.children[::2]:
        node.detach()


def move_away(group):
    for node in group.children:
        node.x += 20


def add_many(group):
    for _ in range(30):
        group.add(Node(shape=SQUARE))


def adopt_the_front(group):
    group.add(group.parent.children[-1])


def pick_again(group):
    move_away(group)
    group.scene.pick(25, 1)


@pytest.mark.parametrize(
    "change", [Node.clear, remove_every_other, move_away, add_many, adopt_the_front, pick_again]
)
@pytest.mark.parametrize("is_sibling", [True, False])
@pytest.mark.parametrize("query", [Scene.pick, Scene.pick_all])
def test_a_shape_may_change_the_scene_while_it_is_tested(change, is_sibling, query):
    scene, pending = Scene(), []
    group = scene.add(Node())
    add_many(group)
    meddler = Wedge(lambda: pending and pending.pop()(group))
    (group if is_sibling else scene).add(Node(shape=meddler))
    scene.add(Node(shape=SQUARE, pass_through=True))
    scene.pick_all(1, 5)
    pending.append(change)

    answer = query(scene, 1, 5)
    found = answer if query is Scene.pick_all else [answer] * (answer is not None)
    assert not pending
    assert len(set(found)) == len(found)
    assert all(node.scene is scene for node in found)
    for _ in range(2):
        for x in (5, 25, 45):
            nodes = [node for node in scene.draw_order() if node.shape and 0 < x - node.x < 10]
            assert scene.pick_all(x, 1) == nodes[::-1]
        move_away(group)


def test_pick_looks_behind_a_shape_that_removes_its_own_node():
    scene = Scene()
    back, front = scene.add(Node(shape=SQUARE)), scene.add(Node())
    front.shape = Wedge(front.detach)
    assert scene.pick(5, 1) is back


def test_few_shapes_are_tested_among_thousands_and_none_that_is_hidden_or_off_layer():
    scene, tests = Scene(), []
    shape = Wedge(lambda: tests.append(1))
    nodes = [
        scene.add(Node(shape=shape, position=(i % 50 * 11, i // 50 * 11))) for i in range(2500)
    ]
    assert (scene.pick(115, 111), len(tests)) == (nodes[510], 1)
    assert scene.pick(115, 111, layers=2) is None
    nodes[510].visible = False
    assert (scene.pick(115, 111), len(tests)) == (None, 1)
