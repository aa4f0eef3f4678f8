"""Copying and pickling subtrees. Parents and listeners stay behind."""

import copy
from typing import Any, TypeVar

from scenegraph._engine import settings, transform, tree
from scenegraph._engine.record import Record
from scenegraph._shapes import form_of
from scenegraph._spatial import Spatial

_N = TypeVar("_N", bound=Spatial)

_PLAIN_FIELDS = (
    "name", "position", "scale", "turn", "angles", "angles_are_known", "euler_order",
    "auto_update", "z_order", "layers", "visible", "clip", "pass_through", "focusable",
)  # fmt: skip


def _blank(kind: type[_N]) -> _N:
    return kind.__new__(kind)


def _builtin_state(record: Record) -> tuple[Any, ...]:
    fields = [getattr(record, name) for name in _PLAIN_FIELDS]
    return fields, record.local.entries(), record.global_z_order, record.shape


def _restore_builtin_state(record: Record, state: tuple[Any, ...]) -> None:
    fields, entries, global_z_order, shape = state
    for name, value in zip(_PLAIN_FIELDS, fields, strict=True):
        setattr(record, name, value)
    transform.set_matrix(record, entries, False)
    settings.set_global_z_order(record, global_z_order)
    settings.set_shape(record, shape, form_of(shape))


def _own_state(node: Spatial) -> Any:
    """Return the attributes that users and subclasses have given a node."""
    state: Any = node.__getstate__()
    if isinstance(state, tuple) and len(state) == 2 and "_scene_record" in (state[1] or ()):
        attributes, slots = state
        return {**(attributes or {}), **{k: v for k, v in slots.items() if k != "_scene_record"}}
    return state


def _restore_own_state(node: Spatial, state: Any) -> None:
    if hasattr(node, "__setstate__"):
        node.__setstate__(state)
    else:
        for name, value in (state or {}).items():
            if name != "_scene_record":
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
    _restore_own_state(twin, copy.copy(_own_state(node)))
    return twin


def deep_copy(root: _N, memo: dict[int, Any]) -> _N:
    """Copy a subtree. Attributes that refer to its nodes refer to their copies."""
    records = tree.subtree(root._scene_record)
    fresh = [record for record in records if id(record.node) not in memo]
    for record in fresh:
        twin = memo[id(record.node)] = _blank(type(record.node))
        _restore_builtin_state(twin._scene_record, _builtin_state(record))
    for record in records[1:]:
        assert record.parent is not None
        parent, child = memo[id(record.parent.node)], memo[id(record.node)]
        _adopt(parent._scene_record, child._scene_record, record.arrival)
    for record in fresh:
        _restore_own_state(memo[id(record.node)], copy.deepcopy(_own_state(record.node), memo))
    copied: _N = memo[id(root)]
    return copied


def reduce(node: Spatial) -> tuple[Any, ...]:
    """Tell pickle how to store a node and its children."""
    record = node._scene_record
    children = []
    child = tree.first_child(record)
    while child is not None:
        children.append((child.node, child.arrival))
        child = child.next
    state = (_own_state(node), children)
    return _unpickled, (type(node), _builtin_state(record)), state, None, None, _finish_unpickling


def _unpickled(kind: type[_N], builtin_state: tuple[Any, ...]) -> _N:
    node = _blank(kind)
    _restore_builtin_state(node._scene_record, builtin_state)
    return node


def _finish_unpickling(node: Spatial, state: tuple[Any, list[tuple[Spatial, int]]]) -> None:
    own_state, children = state
    for child, arrival in children:
        _adopt(node._scene_record, child._scene_record, arrival)
    _restore_own_state(node, own_state)
