import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenegraph import (
    Euler,
    Node,
    PerspectiveCamera,
    Quaternion,
    Rect,
    Scene,
    Vector3,
    set_positions,
    world_matrices,
)

ORDERS = ["".join(order) for order in itertools.permutations("XYZ")]
AXES = dict(zip("XYZ", np.eye(3), strict=True))

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
seeds = st.integers(0, 2**32).map(np.random.default_rng)
angles = st.floats(-7, 7)


def close(got, expected, tolerance=1e-8):
    np.testing.assert_allclose(got, expected, rtol=tolerance, atol=tolerance)


def unit(vector):
    return np.asarray(vector) / np.linalg.norm(vector)


def turn_about(axis, angle):
    cross = np.cross(np.eye(3), unit(axis))
    return np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross


def euler_turn(x, y, z, order):
    angle = {"X": x, "Y": y, "Z": z}
    return np.linalg.multi_dot([turn_about(AXES[axis], angle[axis]) for axis in order])


def quaternion_turn(quaternion):
    sine = np.linalg.norm(quaternion[:3])
    return turn_about(quaternion[:3], 2 * math.atan2(sine, quaternion[3])) if sine else np.eye(3)


def compose(position, turn, scale):
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = turn * scale, position
    return matrix


def random_scale(rng):
    return rng.uniform(0.5, 2, 3) * rng.choice([-1, 1], 3)


def random_node(rng, kind=Node):
    node = kind(position=rng.uniform(-9, 9, 3), scale=random_scale(rng))
    node.quaternion = rng.normal(size=4)
    return node


@pytest.mark.parametrize("order", ORDERS)
@settings(quick, max_examples=15)
@given(angles, angles, angles)
def test_the_three_forms_of_rotation_agree(order, x, y, z):
    node, expected = Node(), euler_turn(x, y, z, order)
    node.rotation = Euler(x, y, z, order)
    assert (node.rotation, node.angle) == ((x, y, z, order), z)
    close(node.matrix[:3, :3], expected)
    close(quaternion_turn(node.quaternion), expected)
    node.quaternion = node.quaternion
    assert node.rotation.order == order
    # Close to gimbal lock, angles are read as if locked.
    close(euler_turn(*node.rotation), expected, 1e-3)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("middle", [0.4, math.pi / 2, -math.pi / 2])
def test_angles_are_recovered_and_at_gimbal_lock_the_first_takes_the_turn(order, middle):
    angle = dict(zip(order, (0.3, middle, -1.1), strict=True))
    node = Node()
    node.rotation = Euler(angle["X"], angle["Y"], angle["Z"], order)
    before = node.matrix
    node.quaternion = node.quaternion
    close(euler_turn(*node.rotation), before[:3, :3], 1e-7)
    close(getattr(node.rotation, order[2].lower()), -1.1 if middle == 0.4 else 0)


def test_angle_and_bare_numbers_keep_the_rest_of_the_rotation():
    node = Node()
    node.rotation = Euler(0.1, 0.2, 0.3, "ZYX")
    node.angle = 1
    assert node.rotation == (0.1, 0.2, 1, "ZYX")
    node.rotation = [0.4, 0.5, 0.6]
    close(node.matrix[:3, :3], euler_turn(0.4, 0.5, 0.6, "ZYX"))


def test_getters_are_immutable():
    node = Node(position=(1, 2, 3))
    node.x += 1
    node.y += 2
    assert node.position == Vector3(x=2, y=4, z=3)
    assert node.quaternion == Quaternion(x=0, y=0, z=0, w=1)
    with pytest.raises(AttributeError):
        node.position.x = 0
    for matrix in (node.matrix, node.matrix_world):
        with pytest.raises(ValueError, match="read-only"):
            matrix[0, 3] = 0


def test_minus_113_is_an_ordinary_number():
    # The compiled build uses this float to signal an error.
    node = Scene().add(Node(position=(-113, -113, -113), z_order=-113, angle=-113))
    node.shape = Rect.centered(2, 2)
    assert (*node.world_position, node.x, node.z_order, node.angle) == (-113,) * 6
    assert node.scene.pick(-113.0, -113.0) is node


class Model:
    """A node beside its transform in plain numpy."""

    def __init__(self):
        self.node, self.parent = Node(), None
        self.position, self.turn, self.scale = np.zeros(3), np.eye(3), np.ones(3)
        self.local = np.eye(4)

    def lineage(self):
        return [self, *(self.parent.lineage() if self.parent else [])]

    def world(self):
        return self.parent.world() @ self.local if self.parent else self.local

    def change(self, rng):
        node, vector, amount = self.node, rng.uniform(-3, 3, 3), rng.uniform(-3, 3)
        step = rng.integers(7)
        if step == 0:
            node.position = self.position = vector
        elif step == 1:
            node.scale = self.scale = random_scale(rng)
        elif step == 2:
            order = ORDERS[rng.integers(6)]
            node.rotation, self.turn = (*vector, order), euler_turn(*vector, order)
        elif step == 3:
            node.rotate_on_axis(vector, amount)
            self.turn = self.turn @ turn_about(vector, amount)
        elif step == 4:
            node.translate_on_axis(vector, amount)
            self.position = self.position + self.turn @ unit(vector) * amount
        elif step == 5:
            node.matrix_auto_update = not node.matrix_auto_update
        else:
            node.update_matrix()
        if node.matrix_auto_update or step == 6:
            self.local = compose(self.position, self.turn, self.scale)


@quick
@given(seeds)
def test_world_matrices_are_fresh_whatever_was_read_before(rng):
    models = [Model() for _ in range(7)]
    for _ in range(50):
        model, other, read = rng.choice(models, 3)
        step = rng.integers(8)
        if step < 4:
            model.change(rng)
        elif step == 4:
            model.node.detach()
            model.parent = None
        elif model not in other.lineage():
            other.node.add(model.node)
            model.parent = other
        if rng.random() < 0.2:
            other.node.update_matrix_world(force=rng.random() < 0.5)
            assert not any(node.matrix_world_needs_update for node in other.node.traverse())
        close([read.node.matrix_world, *world_matrices([read.node])], [read.world()] * 2)
    close(world_matrices(model.node for model in models), [model.world() for model in models])


@quick
@given(seeds)
def test_points_convert_as_the_world_matrix_says(rng):
    node, point = random_node(rng).add(random_node(rng)), rng.uniform(-9, 9, 3)
    world = node.parent.matrix @ node.matrix
    close(node.world_position, world[:3, 3])
    close(node.local_to_world(point), (world @ [*point, 1])[:3])
    close(node.world_to_local(point), np.linalg.solve(world, [*point, 1])[:3])
    close(node.world_direction, unit(world[:3, 2]))


@quick
@given(seeds)
def test_world_position_quaternion_and_scale_make_up_a_world_matrix_without_shear(rng):
    node = Node(angle=1, scale=2).add(random_node(rng))
    parts = node.world_position, quaternion_turn(node.world_quaternion), node.world_scale
    close(compose(*parts), node.matrix_world)


@quick
@given(seeds)
def test_attach_keeps_the_world_transform_even_with_shear(rng):
    node, parent = (random_node(rng).add(random_node(rng)) for _ in range(2))
    before = node.matrix_world
    assert parent.attach(node).parent is parent
    close(node.matrix_world, before)
    close(node.position, node.matrix[:3, 3])


def test_attach_puts_a_mirroring_on_x():
    node = Node().attach(Node(scale=(2, -3)))
    close([*node.scale, node.angle], [-2, 3, 1, math.pi])


@pytest.mark.parametrize(("kind", "sign"), [(Node, 1), (PerspectiveCamera, -1)])
@quick
@given(rng=seeds)
def test_look_at_aims_true_below_any_parent(kind, sign, rng):
    node = random_node(rng).add(random_node(rng)).add(kind(position=rng.uniform(-3, 3, 3)))
    target = rng.uniform(-9, 9, 3)
    node.look_at(target)
    close(sign * unit(node.matrix_world[:3, 2]), unit(target - node.world_position))
    close(node.world_direction, unit(target - node.world_position))
    _, y_axis, z_axis = node.matrix_world[:3, :3].T
    close(unit(np.cross(y_axis, z_axis)), unit(np.cross((0, 1, 0), z_axis)))


@pytest.mark.parametrize("up", [(0, 1, 0), (0, 0, 1), (1, 0, 0), (0.1, 0.7, 0.3)])
@pytest.mark.parametrize("distance", [3, -7])
def test_look_at_along_the_up_axis(up, distance):
    node = Node(angle=0.7).add(Node())
    node.look_at(np.multiply(up, distance), up=up)
    close(node.world_direction, unit(np.multiply(up, distance)))


def test_a_camera_that_looks_straight_down_keeps_x_to_the_right():
    camera = PerspectiveCamera(position=(0, 5, 0))
    camera.look_at((0, 0, 0))
    close(camera.rotation[:3], (-math.pi / 2, 0, 0), 1e-7)


def test_look_at_its_own_position_or_below_a_zero_scale_is_no_error():
    node = Node(scale=0).add(Node(angle=1))
    node.look_at((0, 0, 0))
    assert node.quaternion == (0, 0, 0, 1)


def test_an_assigned_matrix_is_split_into_position_rotation_and_scale():
    node, turn = Node(), euler_turn(0.1, 0.2, 0.3, "XYZ")
    node.matrix = compose((1, 2, 3), turn, (-2, 3, 4))
    close([node.position, node.rotation[:3], node.scale], [(1, 2, 3), (0.1, 0.2, 0.3), (-2, 3, 4)])


def test_shear_is_kept_and_picked_until_rotation_or_scale_is_set():
    scene = Scene()
    node = scene.add(Node(shape=Rect(0, 0, 10, 10)))
    node.matrix = sheared = [[1, 2, 0, 5], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
    assert node.matrix_world.tolist() == sheared
    node.x = 0
    assert (scene.pick(19, 9), scene.pick(1, 9)) == (node, None)
    node.scale, node.angle = 1, 0
    assert (scene.pick(19, 9), scene.pick(1, 9)) == (None, node)


def test_without_auto_update_the_matrix_waits():
    scene = Scene()
    node = scene.add(Node(shape=Rect(0, 0, 1, 1)))
    node.matrix_auto_update = False
    node.position = (5, 0)
    assert (node.world_position, scene.pick(0, 0)) == ((0, 0, 0), node)
    node.matrix = compose((9, 0, 0), np.eye(3), 1)
    assert (node.x, scene.pick(9, 0)) == (5, node)
    node.update_matrix()
    assert scene.pick(5, 0) is node


def test_matrix_world_needs_update_follows_the_work_to_do():
    child = Node().add(Node())
    child.matrix_world_needs_update = False
    assert not child.matrix_world_needs_update
    child.parent.x = 1
    assert child.matrix_world_needs_update
    assert child.world_position == (1, 0, 0)
    assert not child.matrix_world_needs_update
    child.matrix_world_needs_update = True
    assert child.matrix_world_needs_update


@pytest.mark.parametrize("width", [2, 3])
def test_set_positions_moves_matrices_and_hits(width):
    scene = Scene(position=(100, 0))
    nodes = [scene.add(Node(shape=Rect(0, 0, 1, 1), position=(0, 0, 7))) for _ in range(20)]
    scene.pick(100, 0)
    world_matrices(nodes)
    array = np.arange(20 * width).reshape(width, 20).T
    set_positions(iter(nodes), array)
    expected = np.pad(array, ((0, 0), (0, 3 - width))) + np.array([100, 0, 0])
    close(world_matrices(nodes)[:, :3, 3], expected)
    assert [scene.pick(x, y) for x, y, _ in expected] == nodes


def test_bulk_calls_take_no_nodes_and_return_an_array_of_ones_own():
    set_positions([], [])
    assert world_matrices([]).shape == (0, 4, 4)
    node = Node()
    world_matrices([node])[:] = 9
    close(world_matrices([node]), [np.eye(4)])
