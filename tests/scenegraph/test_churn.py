"""The index and the draw order, held against a full scan while the scene changes."""

import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from scenegraph import Box, Circle, Mask, Node, Polygon, Ray, Rect, Scene, Sphere, set_positions

SHAPES = [
    None,
    Rect(0, 0, 20, 12),
    Rect.centered(150, 3),
    Rect.centered(120, 120),
    Circle(2, 1, 14),
    Polygon([(0, 0), (30, 0), (30, 30), (15, 8), (0, 30)]),
    Mask(np.indices((16, 24)).sum(axis=0) % 3),
    Box(15, 10, 8),
    Sphere(9),
]
# Each is a way to draw a new value for the property that it is filed under.
VALUES = {
    "position": lambda r: (r.uniform(-40, 40), r.uniform(-40, 40), r.choice([0, r.uniform(-9, 9)])),
    "angle": lambda r: r.choice([0, math.pi / 2, r.uniform(-3, 3)]),
    "rotation": lambda r: (r.choice([0, 0, r.uniform(-1, 1)]), 0, r.uniform(-3, 3)),
    "scale": lambda r: r.choices([1, 0.6, (1.5, -0.7), (0, 1)], [9, 3, 3, 1])[0],
    "shape": lambda r: r.choice(SHAPES),
    "visible": lambda r: r.random() < 0.9,
    "clip": lambda r: r.random() < 0.2,
    "pass_through": lambda r: r.random() < 0.15,
    "layers": lambda r: r.choice([1, 1, 2, 3, 0]),
}
seeds = st.integers(0, 2**32).map(random.Random)
counts = st.sampled_from([1, 3, 12, 80])


def crossings(shape, start, step):
    """Return the distances at which an endless local line crosses a shape's surface."""
    if isinstance(shape, Sphere):
        a, b, c = step @ step, start @ step, start @ start - shape.radius**2
        room = b * b - a * c
        return [(-b + sign * math.sqrt(room)) / a for sign in (-1, 1)] if room >= 0 else []
    if isinstance(shape, Box):
        half = np.array([shape.width, shape.height, shape.depth]) / 2
        faces = [(s * half[i] - start[i]) / step[i] for i in range(3) if step[i] for s in (-1, 1)]
        return [t for t in faces if (abs(start + t * step) <= half + 1e-9).all()]
    if abs(step[2]) < 1e-12:
        return []
    t = -start[2] / step[2]
    return [t] if shape.contains(*(start + t * step)[:2]) else []


class Churn(RuleBasedStateMachine):
    @initialize(rng=seeds, size=st.sampled_from([4, 30, 250]), has_global_z=st.booleans())
    def build(self, rng, size, has_global_z):
        self.rng, self.has_global_z = rng, has_global_z
        self.scene = Scene()
        self.nodes, self.groups = [], [self.scene]
        self.clock, self.arrival = itertools.count(), {}
        for _ in range(2):
            self.groups.append(self.create(rng.choice(self.groups)))
            self.groups[-1].scale, self.groups[-1].visible = 1, True
        crowded = rng.choice(self.groups)
        for _ in range(size):
            self.create(crowded)

    def create(self, parent):
        node = Node(z_order=self.rng.choice([-1, 0, 0, 0, 2]))
        for name, value in VALUES.items():
            setattr(node, name, value(self.rng))
        self.nodes.append(parent.add(node))
        self.arrival[node] = next(self.clock)
        return node

    def some(self, rng, count):
        return [rng.choice(self.groups[1:] if rng.random() < 0.2 / count else self.nodes)] + [
            rng.choice(self.nodes) for _ in range(count - 1)
        ]

    @rule(rng=seeds, count=counts)
    def add(self, rng, count):
        parent = rng.choice([*self.groups, rng.choice(self.nodes)])
        for _ in range(count):
            self.create(parent)

    @rule(rng=seeds, count=counts)
    def set_properties(self, rng, count):
        for node in self.some(rng, count):
            name = rng.choice(list(VALUES))
            setattr(node, name, VALUES[name](rng))

    @rule(rng=seeds)
    def toggle_a_group(self, rng):
        group, name = rng.choice(self.groups[1:]), rng.choice(["visible", "clip", "pass_through"])
        setattr(group, name, not getattr(group, name))

    @rule(rng=seeds, count=st.sampled_from([10, 400]))
    def scatter(self, rng, count):
        nodes = self.some(rng, count)
        set_positions(nodes, [VALUES["position"](rng) for _ in nodes])

    @rule(rng=seeds, count=counts)
    def reorder(self, rng, count):
        for node in self.some(rng, count):
            z = rng.choice([-2, -1, 0, 0.5, 2, None])
            if z != node.z_order:
                self.arrival[node] = next(self.clock)
            if z is not None:
                node.z_order = z
            elif node.parent is not None:
                highest = max(sibling.z_order for sibling in node.parent.children)
                node.raise_to_top()
                assert node.z_order == highest
            if self.has_global_z:
                node.global_z_order = rng.choice([-1, 0, 0, 1])

    @rule(rng=seeds, count=counts)
    def reparent(self, rng, count):
        for node in self.some(rng, count):
            parent = rng.choice([*self.groups, rng.choice(self.nodes), None])
            if parent is None:
                node.detach()
            elif node not in [parent, *parent.traverse_ancestors()]:
                parent.add(node)
                self.arrival[node] = next(self.clock)

    @rule(rng=seeds, count=st.sampled_from([1, 20]))
    def let_the_index_settle(self, rng, count):
        for _ in range(count):
            self.scene.pick(rng.uniform(-40, 40), rng.uniform(-40, 40))

    def painted(self, node):
        if not node.visible:
            return []
        ranked = sorted(node.children, key=lambda child: (child.z_order, self.arrival[child]))
        behind = [n for child in ranked if child.z_order < 0 for n in self.painted(child)]
        ahead = [n for child in ranked if child.z_order >= 0 for n in self.painted(child)]
        return [*behind, node, *ahead]

    def scan(self, origin, direction, near, far):
        """Return the distance of each visible node that a world line hits."""
        found, pending = {}, [self.scene]
        line = np.array([[*origin, 1], [*direction, 0]]).T
        for node in pending:
            if node not in self.inverses:
                continue
            if node.shape is not None:
                start, step = (self.inverses[node] @ line)[:3].T
                within = [t for t in crossings(node.shape, start, step) if near <= t <= far]
                if within:
                    found[node] = min(within)
                elif node.clip:
                    continue
            pending.extend(node.children)
        return found

    @invariant()
    def queries_equal_a_full_scan(self):
        scene, rng = self.scene, self.rng
        order = sorted(self.painted(scene), key=lambda node: node.global_z_order)
        layers = rng.choice([None, None, 1, 2])
        wanted = [node for node in order if layers is None or node.layers.mask & layers]
        assert list(scene.draw_order(layers)) == wanted

        solid = [node for node in order if all(node.scale)]
        solid = [node for node in solid if all(all(n.scale) for n in node.traverse_ancestors())]
        inverses = np.linalg.inv([node.matrix_world for node in solid])
        self.inverses = dict(zip(solid, inverses, strict=True))

        # Aiming near a node makes most queries hit something.
        x, y, z = rng.choice(solid).local_to_world((rng.uniform(0, 9), rng.uniform(0, 9)))
        found = self.scan((x, y, 0), (0, 0, -1), -math.inf, math.inf)
        hits = [node for node in reversed(wanted) if node in found]
        blocking = [
            node
            for node in hits
            if not any(above.pass_through for above in [node, *node.traverse_ancestors()])
        ]
        assert scene.pick(x, y, layers) is next(iter(blocking), None)
        assert scene.pick_all(x, y, layers) == hits

        dx, dy, dz = rng.uniform(-30, 30), rng.uniform(-30, 30), rng.choice([-20, 20])
        near, far = rng.choice([0, 25]), rng.choice([45, math.inf])
        ray = Ray((x - dx, y - dy, z - dz), (dx, dy, dz), near, far)
        found = self.scan(ray.origin, ray.direction, near, far)
        cast = scene.raycast(ray, layers)
        distances = [round(hit.distance, 5) for hit in cast]
        assert distances == sorted(distances)
        assert len(cast) == len({hit.node for hit in cast})
        assert {hit.node: hit.distance for hit in cast} == pytest.approx(
            {node: found[node] for node in wanted if node in found}
        )


TestChurn = Churn.TestCase
TestChurn.settings = settings(
    max_examples=25,
    stateful_step_count=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


@pytest.mark.parametrize("count", [5, 40, 300])
def test_the_index_stays_right_while_it_empties_and_fills(count):
    rng, scene, shape = random.Random(count), Scene(), Rect(0, 0, 30, 30)
    nodes = [
        Node(shape=shape, position=(rng.randrange(99), rng.randrange(99))) for _ in range(count)
    ]
    for change in (scene.add, scene.remove, scene.add, Node.raise_to_top):
        for node in rng.sample(nodes, count):
            change(node)
            x, y = node.x + 5, node.y + 5
            drawn = list(scene.draw_order())[:0:-1]
            hits = [n for n in drawn if 0 <= x - n.x < 30 and 0 <= y - n.y < 30]
            assert scene.pick_all(x, y) == hits
            assert scene.pick(x, y) is next(iter(hits), None)
