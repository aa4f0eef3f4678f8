"""Copying and pickling subtrees. Parents and listeners stay behind."""

import copy
from typing import Any, TypeVar

from scenegraph._engine import settings, transform, tree
from scenegraph._engine.forms import CustomForm
from scenegraph._engine.naming import child_nodes
from scenegraph._engine.numbers import Triple
from scenegraph._engine.record import Record
from scenegraph._shapes import form_of, is_built_in
from scenegraph._spatial import Spatial

_N = TypeVar("_N", bound=Spatial)

_PLAIN_FIELDS = (
    "name", "position", "scale", "turn", "angles", "angles_are_known", "euler_order",
    "auto_update", "z_order", "layers", "visible", "clip", "pass_through", "focusable",
)  # fmt: skip
# These write a `__getstate__` that keeps a slotted class's fields and loses its other attributes.
_CLASS_BUILDERS = ("attr._make", "dataclasses")
_LEVELS_RECURSED = 12


def _blank(kind: type[_N]) -> _N:
    return kind.__new__(kind)


def _builtin_state(record: Record) -> tuple[Any, ...]:
    fields = [getattr(record, name) for name in _PLAIN_FIELDS]
    return fields, record.local.entries(), record.global_z_order


def _restore_builtin_state(record: Record, state: tuple[Any, ...]) -> None:
    fields, entries, global_z_order = state
    for name, value in zip(_PLAIN_FIELDS, fields, strict=True):
        setattr(record, name, value)
    transform.set_matrix(record, entries, False)
    settings.set_global_z_order(record, global_z_order)


def _shape_state(record: Record) -> tuple[Any, tuple[Triple, Triple] | None]:
    form = record.form
    return record.shape, (form.low, form.high) if isinstance(form, CustomForm) else None


def _restore_shape(record: Record, shape: Any, box: tuple[Triple, Triple] | None) -> None:
    # A user's shape may refer to nodes that are not restored yet, so its bounds are not read.
    form = form_of(shape) if box is None else CustomForm(*box, shape.contains)
    settings.set_shape(record, shape, form)


def attributes_of(node: Spatial) -> dict[str, Any]:
    """Return what users and subclasses have put in a node's dictionary and slots."""
    state: Any = object.__getstate__(node)
    # A slot that is named like one of the node's own properties is stored with those.
    slots = {name: value for name, value in state[1].items() if not _is_built_in(node, name)}
    return {**(state[0] or {}), **slots}


def _is_built_in(node: Spatial, name: str) -> bool:
    return name == "_scene_record" or isinstance(getattr(type(node), name, None), property)


def _is_generated(method: object) -> bool:
    return getattr(method, "__module__", None) in _CLASS_BUILDERS


def _own_state(node: Spatial) -> Any:
    methods = (vars(owner).get("__getstate__") for owner in type(node).__mro__)
    return next(method for method in methods if method and not _is_generated(method))(node)


def _restore_own_state(node: Spatial, state: Any) -> None:
    restore = getattr(type(node), "__setstate__", None)
    if restore is not None and not _is_generated(restore):
        restore(node, state)
    else:
        for name, value in (state or {}).items():
            object.__setattr__(node, name, value)


def _adopt(parent: Record, child: Record, arrival: int) -> None:
    if child.parent is not parent:
        tree.move(child, parent)
        assert parent.family is not None
        child.arrival = arrival
        parent.family.arrivals = max(parent.family.arrivals, arrival)


def shallow_copy(node: _N) -> _N:
    """Return a node like this one, with no children."""
    twin = _blank(type(node))
    _restore_builtin_state(twin._scene_record, _builtin_state(node._scene_record))
    _restore_shape(twin._scene_record, *_shape_state(node._scene_record))
    _restore_own_state(twin, copy.copy(_own_state(node)))
    return twin


def _copy_tree(root: Record, memo: dict[int, Any]) -> list[Record]:
    """Put a bare twin of each node in `memo`, and return the records that had none."""
    fresh: list[Record] = []
    record: Record | None = root
    while record is not None:
        is_fresh = id(record.node) not in memo
        if is_fresh:
            fresh.append(record)
            memo[id(record.node)] = _blank(type(record.node))
            _restore_builtin_state(memo[id(record.node)]._scene_record, _builtin_state(record))
        twin = memo[id(record.node)]._scene_record
        if record is not root and twin is not record:
            assert record.parent is not None
            _adopt(memo[id(record.parent.node)]._scene_record, twin, record.arrival)
        record = tree.following(record, root) if is_fresh else tree.after_subtree(record, root)
    return fresh


def deep_copy(root: _N, memo: dict[int, Any]) -> _N:
    """Copy a subtree. Attributes and shapes that refer to its nodes refer to their copies."""
    for record in _copy_tree(root._scene_record, memo):
        twin = memo[id(record.node)]
        shape, box = _shape_state(record)
        if shape is not None:
            is_immutable = is_built_in(shape) and not hasattr(shape, "__dict__")
            copied_shape = shape if is_immutable else copy.deepcopy(shape, memo)
            _restore_shape(twin._scene_record, copied_shape, box)
        _restore_own_state(twin, copy.deepcopy(_own_state(record.node), memo))
    copied: _N = memo[id(root)]
    return copied


def _children(record: Record) -> list[Record]:
    return [node._scene_record for node in child_nodes(record)]


def _is_deep(root: Record) -> bool:
    level = [root]
    for _ in range(_LEVELS_RECURSED):
        level = [child for record in level for child in _children(record)]
        if not level:
            return False
    return True


def _stored_first(root: Record) -> list[Spatial]:
    """Return descendants, deepest first, that pickle must store early so as not to recurse far.

    Listing all of them for each node would be quadratic. So each node draws a lot, and lists
    those down to the next higher lots: as in a treap, pickle then goes O(log n) levels deep.
    """
    if not _is_deep(root):
        return []
    lot = hash((id(root),))
    nodes = []
    record = tree.first_child(root)
    while record is not None:
        nodes.append(record.node)
        is_lower = hash((id(record),)) < lot
        record = tree.following(record, root) if is_lower else tree.after_subtree(record, root)
    return nodes[::-1]


def reduce(node: Spatial) -> tuple[Any, ...]:
    """Tell pickle how to store a node and its children."""
    record = node._scene_record
    children = [(child.node, child.arrival) for child in _children(record)]
    state = (_stored_first(record), _own_state(node), _shape_state(record), children)
    return _unpickled, (type(node), _builtin_state(record)), state, None, None, _finish_unpickling


def _unpickled(kind: type[_N], builtin_state: tuple[Any, ...]) -> _N:
    node = _blank(kind)
    _restore_builtin_state(node._scene_record, builtin_state)
    return node


def _finish_unpickling(node: Spatial, state: tuple[Any, ...]) -> None:
    _, own_state, shape_state, children = state
    _restore_shape(node._scene_record, *shape_state)
    for child, arrival in children:
        _adopt(node._scene_record, child._scene_record, arrival)
    _restore_own_state(node, own_state)
