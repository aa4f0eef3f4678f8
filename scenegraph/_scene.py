"""The root of a tree, and the questions that concern all of it."""

import importlib.util
from collections.abc import Iterator
from typing import Any, Self, SupportsFloat

from scenegraph._engine import order, picking, tree
from scenegraph._engine.numbers import vector3
from scenegraph._engine.record import SceneState
from scenegraph._hit_map import HitMap
from scenegraph._layers import Layers, filter_of
from scenegraph._node import Node
from scenegraph._ray import Hit, Ray

_LINES_PRINTED = 200


class Scene(Node):
    """The root node. A node is in the scene when its chain of parents reaches it.

    `layers`, wherever it is taken, keeps only the nodes that share a layer with it.
    `print(scene)` shows the tree, and with Pillow installed, Jupyter shows the `HitMap`.
    """

    def __new__(cls, *_args: Any, **_keywords: Any) -> Self:
        scene = super().__new__(cls)
        scene._scene_record.scene = SceneState(scene._scene_record)
        return scene

    def draw_order(self, layers: Layers | int | None = None) -> Iterator[Node]:
        """Yield the visible nodes back to front, as they stand at the call.

        This is the exact reverse of the order of hits and of listeners.
        """
        return iter(tree.nodes_of(order.draw_order(self._scene_record, filter_of(layers))))

    def pick(
        self, x: SupportsFloat, y: SupportsFloat, layers: Layers | int | None = None
    ) -> Node | None:
        """Return the first of `pick_all` that is not in a `pass_through` subtree."""
        mask = picking.ANY_LAYER if layers is None else filter_of(layers)
        node: Node | None = picking.pick(self._scene_record, x, y, mask)
        return node

    def pick_all(
        self, x: SupportsFloat, y: SupportsFloat, layers: Layers | int | None = None
    ) -> list[Node]:
        """Return the nodes at a world point, front to back.

        A node is hit when the point is in its shape and in that of every ancestor with `clip`,
        and it and its ancestors are visible.
        """
        return picking.pick_all(self._scene_record, x, y, filter_of(layers))

    def raycast(self, ray: Ray, layers: Layers | int | None = None) -> list[Hit]:
        """Return one hit for each node that a ray meets, nearest first.

        Nodes in one plane come front to back. Below a node with `clip`, only a ray that meets
        that node's shape hits anything. `pass_through` nodes are listed.
        """
        if not isinstance(ray, Ray):
            raise TypeError(f"raycast needs a Ray, such as camera.ray(0, 0), not {ray!r}")
        line = ray._line()
        contacts = picking.contacts_along(self._scene_record, line, filter_of(layers))
        return [
            Hit(contact.record.node, contact.distance, vector3(*line.at(contact.distance)))
            for contact in picking.nearest_first(contacts)
        ]

    def _repr_png_(self) -> bytes | None:
        # Given None, Jupyter falls back to text.
        return HitMap(self, self.pick).png() if importlib.util.find_spec("PIL") else None

    def __str__(self) -> str:
        records = tree.subtree(self._scene_record)
        lines = [
            "  " * order.depth(record) + _summary(record.node)
            for record in records[:_LINES_PRINTED]
        ]
        if len(records) > _LINES_PRINTED:
            lines.append(f"... and {len(records) - _LINES_PRINTED:,} more nodes")
        return "\n".join(lines)


def _summary(node: Node) -> str:
    x, y, z = node.position
    facts = {
        node.name or type(node).__name__: True,
        repr(node.shape): node.shape is not None,
        f"at ({x:g}, {y:g}{f', {z:g}' if z else ''})": any(node.position),
        f"angle={node.angle:.3g}": node.angle != 0,
        "scale=({:g}, {:g}, {:g})".format(*node.scale): node.scale != (1, 1, 1),
        f"z_order={node.z_order:g}": node.z_order != 0,
        f"global_z_order={node.global_z_order:g}": node.global_z_order != 0,
        f"layers={node.layers.mask:#b}": node.layers.mask != 1,
    }
    flags = {
        "hidden": not node.visible,
        "clip": node.clip,
        "pass_through": node.pass_through,
        "focusable": node.focusable,
    }
    return "  ".join(text for text, holds in [*facts.items(), *flags.items()] if holds)
