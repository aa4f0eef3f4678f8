"""The node of the scene graph."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self, SupportsFloat, TypeVar

from scenegraph import _copying, _subclassing
from scenegraph._engine import naming, settings, tree
from scenegraph._engine.bulk import record_of
from scenegraph._engine.record import Record
from scenegraph._layers import Layers, mask_of
from scenegraph._shapes import Shape, form_of
from scenegraph._spatial import Spatial
from scenegraph._values import Numbers

if TYPE_CHECKING:
    from scenegraph._scene import Scene

_Child = TypeVar("_Child", bound="Node")


class Node(Spatial):
    """A named place in a tree, with a transform and perhaps a shape to be hit on.

    Each keyword is also a settable property. Subclass it and set your own attributes freely.
    `copy.deepcopy` and `pickle` take the subtree, without the parent and without listeners;
    `copy.copy` takes the node alone.
    """

    _vetted_class: ClassVar[type | None] = None

    def __new__(cls, *_args: Any, **_keywords: Any) -> Self:
        if cls._vetted_class is not cls:
            # Not in `__init_subclass__`, which runs before a class's decorators do.
            _subclassing.uncover_properties(cls, Node)
            cls._vetted_class = cls
        # Made here, so that a subclass may use properties before it calls `__init__`, or never.
        node = object.__new__(cls)
        _set_record(node, Record(node))
        return node

    def __init__(
        self,
        name: str = "",
        *,
        position: Numbers = (0, 0, 0),
        angle: SupportsFloat = 0,
        scale: SupportsFloat | Numbers = 1,
        z_order: SupportsFloat = 0,
        global_z_order: SupportsFloat = 0,
        shape: Shape | None = None,
        visible: bool = True,
        clip: bool = False,
        pass_through: bool = False,
        focusable: bool = False,
    ) -> None:
        record = self._scene_record
        settings.initialize(record, name, position, angle, scale, z_order, global_z_order)
        settings.set_flags(record, visible, clip, pass_through, focusable)
        if shape is not None:
            settings.set_shape(record, shape, form_of(shape))

    @property
    def name(self) -> str:
        """What `find`, paths and messages call the node. It need not be unique."""
        return self._scene_record.name

    @name.setter
    def name(self, value: str) -> None:
        settings.set_name(self._scene_record, value)

    @property
    def path(self) -> str:
        """The names from below the scene down to here, such as `"hud/deal"`.

        A node without a name stands as its class and its place in `children`: `"hud/Node[2]"`.
        """
        return naming.path(self._scene_record)

    @property
    def parent(self) -> "Node | None":
        """The node that this one was added to."""
        parent = self._scene_record.parent
        return None if parent is None else parent.node

    @property
    def children(self) -> tuple["Node", ...]:
        """The children in the order that they were added, whatever their z."""
        return naming.child_nodes(self._scene_record)

    @property
    def scene(self) -> "Scene | None":
        """The scene that the node is in."""
        state = self._scene_record.scene
        return None if state is None else state.root.node

    def add(self, child: _Child) -> _Child:
        """Make `child` the last child, taking it from any parent, and return it.

        It keeps its local transform. A cycle raises `ValueError`.
        """
        tree.add(self._scene_record, record_of(child, "a child"))
        return child

    def attach(self, child: _Child) -> _Child:
        """Add `child` so that it keeps its world transform, and return it."""
        tree.attach(self._scene_record, record_of(child, "a child"))
        return child

    def remove(self, child: "Node") -> None:
        """Take a child away, with its subtree. Any other node raises `ValueError`."""
        record = record_of(child, "a child")
        if record.parent is not self._scene_record:
            raise ValueError(
                f"cannot remove {naming.describe(record)}: it is not a child of "
                f"{naming.describe(self._scene_record)}; detach() removes a node from any parent"
            )
        tree.move(record, None)

    def detach(self) -> None:
        """Leave the parent, if there is one. The subtree and its listeners stay usable."""
        if self._scene_record.parent is not None:
            tree.move(self._scene_record, None)

    def clear(self) -> None:
        """Take every child away."""
        for child in self.children:
            if child._scene_record.parent is self._scene_record:
                tree.move(child._scene_record, None)

    def raise_to_top(self) -> None:
        """Come in front of every sibling, taking the highest of their `z_order`s."""
        tree.raise_to_top(self._scene_record)

    def find(self, name_or_path: str) -> "Node | None":
        """Return the first of `find_all`, or None."""
        return next(iter(self.find_all(name_or_path)), None)

    def find_all(self, name_or_path: str) -> list["Node"]:
        """Return the subtree's nodes that have this name, or whose path ends in this one.

        They come in tree order, except that a path which starts just below this node is first.
        """
        wanted = settings.checked_name(name_or_path)
        record = self._scene_record
        return tree.nodes_of(naming.matching(record, tree.may_be_called(record, wanted), wanted))

    def is_within(self, ancestor: "Node") -> bool:
        """Return whether this node is `ancestor` or is below it."""
        return tree.is_within(self._scene_record, record_of(ancestor, "an ancestor"))

    def traverse(self) -> Iterator["Node"]:
        """Yield this node and then its descendants, depth first, as they stand at the call."""
        return iter(tree.nodes_of(tree.subtree(self._scene_record)))

    def traverse_visible(self) -> Iterator["Node"]:
        """Do as `traverse`, but skip each hidden node with its subtree."""
        return iter(tree.nodes_of(tree.subtree(self._scene_record, True)))

    def traverse_ancestors(self) -> Iterator["Node"]:
        """Yield the parent, its parent and so on, as they stand at the call."""
        return iter(tree.nodes_of(tree.lineage(self._scene_record.parent)))

    @property
    def z_order(self) -> float:
        """The rank among siblings; higher is in front, and below zero is behind the parent.

        Of equals, the one that was added or given its value last is in front.
        """
        return _whole_if_it_is(self._scene_record.z_order)

    @z_order.setter
    def z_order(self, value: SupportsFloat) -> None:
        settings.set_z_order(self._scene_record, value)

    @property
    def global_z_order(self) -> float:
        """The rank in the whole scene, which outweighs the tree. Children do not inherit it."""
        return _whole_if_it_is(self._scene_record.global_z_order)

    @global_z_order.setter
    def global_z_order(self, value: SupportsFloat) -> None:
        settings.set_global_z_order(self._scene_record, value)

    @property
    def shape(self) -> Shape | None:
        """The area that can be hit, in the node's own space."""
        shape: Shape | None = self._scene_record.shape
        return shape

    @shape.setter
    def shape(self, value: Shape | None) -> None:
        settings.set_shape(self._scene_record, value, form_of(value))

    @property
    def visible(self) -> bool:
        """The node's own flag. When false, its subtree is neither drawn nor hit."""
        return self._scene_record.visible

    @visible.setter
    def visible(self, value: bool) -> None:
        settings.set_visible(self._scene_record, value)

    @property
    def clip(self) -> bool:
        """Whether descendants are hit only within this node's shape, if it has one."""
        return self._scene_record.clip

    @clip.setter
    def clip(self, value: bool) -> None:
        settings.set_clip(self._scene_record, value)

    @property
    def pass_through(self) -> bool:
        """Whether `Scene.pick` looks through this node and its subtree."""
        return self._scene_record.pass_through

    @pass_through.setter
    def pass_through(self, value: bool) -> None:
        settings.set_pass_through(self._scene_record, value)

    @property
    def focusable(self) -> bool:
        """Whether a press, Tab or a direction can give this node the keyboard focus."""
        return self._scene_record.focusable

    @focusable.setter
    def focusable(self, value: bool) -> None:
        settings.set_focusable(self._scene_record, value)

    @property
    def layers(self) -> Layers:
        """The node's layers, as a live view. Assigning a `Layers` or a mask copies it."""
        return Layers._of(self._scene_record)

    @layers.setter
    def layers(self, value: Layers | int) -> None:
        self.layers.mask = mask_of(value)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {naming.describe(self._scene_record)}>"

    def __getstate__(self) -> dict[str, Any]:
        """Return the attributes that users and subclasses have set, for copying and pickling."""
        return _copying.attributes_of(self)

    def __copy__(self) -> Self:
        return _copying.shallow_copy(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return _copying.deep_copy(self, memo)

    def __reduce__(self) -> tuple[Any, ...]:
        return _copying.reduce(self)


_set_record = vars(Spatial)["_scene_record"].__set__


def _whole_if_it_is(number: float) -> float:
    return int(number) if number.is_integer() else number
