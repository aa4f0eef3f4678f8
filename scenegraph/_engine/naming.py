"""Names and paths of nodes."""

from typing import Any, Final

from scenegraph._engine.record import Record

_STEPS_DESCRIBED: Final = 8


def child_nodes(record: Record) -> tuple[Any, ...]:
    family = record.family
    if family is None:
        return ()
    nodes = family.nodes
    if nodes is None:
        found = []
        child = family.first
        while child is not None:
            found.append(child.node)
            child = child.next
        nodes = family.nodes = tuple(found)
    return nodes


def _step_name(record: Record) -> str:
    if record.name:
        return record.name
    kind: str = type(record.node).__name__
    parent = record.parent
    if parent is None:
        return kind
    family = parent.family
    assert family is not None
    if not family.places_are_known:
        place, child = 0, family.first
        while child is not None:
            child.place = place
            place, child = place + 1, child.next
        family.places_are_known = True
    return f"{kind}[{record.place}]"


def path(record: Record, most_steps: int = -1) -> str:
    """Join the names from the root down. A scene's own name is no part of its nodes' paths."""
    steps = [_step_name(record)]
    above = record.parent
    while above is not None and (above.parent is not None or above.scene is None):
        if len(steps) == most_steps:
            steps.append("...")
            break
        steps.append(_step_name(above))
        above = above.parent
    return "/".join(reversed(steps))


def describe(record: Record) -> str:
    """Return a path that is short enough for a message."""
    return path(record, _STEPS_DESCRIBED)


def ending(name_or_path: str) -> str:
    """Return what a name shares with every path to it. All places, such as `Node[2]`, share one."""
    return "]" if name_or_path.endswith("]") else name_or_path[name_or_path.rfind("/") + 1 :]


def ending_of(record: Record) -> str:
    return ending(_step_name(record)) if record.name or record.parent is None else "]"


def _top_of_path(record: Record, wanted: str) -> Record | None:
    """Return the record where `wanted` starts, if it is the end of this record's path."""
    end = len(wanted)
    step: Record | None = record
    while step is not None and end > 0:
        if not step.name and step.parent is not None and wanted[end - 1] != "]":
            break
        name = _step_name(step)
        start = end - len(name)
        if start < 0 or wanted[start:end] != name:
            break
        if start == 0:
            return step
        if wanted[start - 1] != "/":
            break
        step, end = step.parent, start - 1
    return None


def matching(root: Record, records: list[Record], name_or_path: str) -> list[Record]:
    """Filter records by name, or by the end of the path. Paths from `root` come first."""
    rooted: list[Record] = []
    others: list[Record] = []
    for record in records:
        top = _top_of_path(record, name_or_path)
        if top is not None:
            is_path = record.name != name_or_path
            (rooted if is_path and top.parent is root else others).append(record)
    return rooted + others
