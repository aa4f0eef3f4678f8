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
    if record.parent is None:
        return kind
    place = 0
    sibling = record.previous
    while sibling is not None:
        place, sibling = place + 1, sibling.previous
    return f"{kind}[{place}]"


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


def _answers_to(record: Record, step: str) -> bool:
    if record.name:
        return record.name == step
    if record.parent is None:
        return step == _step_name(record)
    if not step.endswith("]"):
        return False
    kind, _, place = step[:-1].partition("[")
    siblings = child_nodes(record.parent)
    return (
        kind == type(record.node).__name__
        and place.isdecimal()
        and int(place) < len(siblings)
        and siblings[int(place)] is record.node
    )


def matching(records: list[Record], name_or_path: str) -> list[Record]:
    """Filter a subtree by name, or by the end of the path. Paths from its root come first."""
    steps = name_or_path.split("/")
    steps.reverse()
    rooted: list[Record] = []
    others: list[Record] = []
    for record in records:
        if record.name == name_or_path:
            if name_or_path:
                others.append(record)
            continue
        above: Record | None = record
        for step in steps:
            if above is None or not _answers_to(above, step):
                break
            above = above.parent
        else:
            (rooted if above is records[0] else others).append(record)
    return rooted + others
