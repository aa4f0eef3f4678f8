"""Turning what a test names into a node or a screen point."""

import difflib
import math
import reprlib
from collections.abc import Iterable
from typing import Any, SupportsFloat, TypeAlias

from dispatcher import Stage
from scenegraph import Node, Scene, Vector2

Point: TypeAlias = Iterable[SupportsFloat]
Target: TypeAlias = Node | str | Point

_LISTED = 8


def input_root(stage: Stage) -> Node:
    """Return the node that a miss targets."""
    return stage.scene if stage.modal is None else stage.modal


def resolve(scene: Scene, target: Target) -> Node | Vector2:
    """Return the one node that has a name or path, or else the node or point that was given."""
    if isinstance(target, Node):
        return target
    if isinstance(target, str):
        return _named(scene, target)
    return pair(target, "a target must be a node, a name, a path or an (x, y) point")


def resolve_node(scene: Scene, target: Node | str) -> Node:
    """Do as `resolve`, where a point makes no sense."""
    if not isinstance(target, Node | str):
        raise TypeError(f"expected a node, a name or a path, not {reprlib.repr(target)}")
    return target if isinstance(target, Node) else _named(scene, target)


def pair(value: Any, rule: str) -> Vector2:
    """Return two finite numbers, or raise an error that states `rule`."""
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"{rule}, not {reprlib.repr(value)}") from None
    return Vector2(number(x, "x"), number(y, "y"))


def number(value: Any, what: str, least: float = -math.inf) -> float:
    """Return a finite number that is no smaller than `least`."""
    if not isinstance(value, SupportsFloat):
        raise TypeError(f"{what} must be a number, not {reprlib.repr(value)}")
    if not math.isfinite(value):
        raise ValueError(f"{what} must be finite, not {value!r}")
    if float(value) < least:
        raise ValueError(f"{what} must be at least {least:g}, not {value!r}")
    return float(value)


def show(point: Vector2) -> str:
    """Write a point as messages do."""
    return f"({round(point.x, 2):.12g}, {round(point.y, 2):.12g})"


def _named(scene: Scene, name: str) -> Node:
    path = name.removeprefix("/")
    found = scene.find_all(path)
    if "/" in name:
        whole = [node for node in found if node.path == path]
        found = whole if whole or path != name else found
    if len(found) == 1:
        return found[0]
    if found:
        raise LookupError(
            f"{len(found)} nodes are called {name!r}: {_listing(found)}. "
            "Pass the node itself, or a path that only one has"
        )
    raise LookupError(f"no node in the scene is called {name!r}. {_near_matches(scene, path)}")


def _near_matches(scene: Scene, path: str) -> str:
    by_name: dict[str, list[Node]] = {}
    for node in scene.traverse():
        if node.name:
            by_name.setdefault(node.name.casefold(), []).append(node)
    last = path.rpartition("/")[2].casefold()[:200]
    near = difflib.get_close_matches(last, by_name, n=_LISTED)
    near += [name for name in by_name if last and last in name and name not in near]
    if near:
        return f"Near matches: {_listing([node for name in near for node in by_name[name]])}"
    if by_name:
        return f"The scene has: {_listing([node for same in by_name.values() for node in same])}"
    return "The scene has no named nodes"


def _listing(nodes: list[Node]) -> str:
    paths = [repr(node.path if "/" in node.path else f"/{node.path}") for node in nodes[:_LISTED]]
    rest = f" and {len(nodes) - _LISTED:,} more" if len(nodes) > _LISTED else ""
    return ", ".join(paths) + rest
