"""Who gets a click at a point, who does not, and why."""

import weakref

import attrs

from dispatcher import (
    EventListener,
    EventMouse,
    EventTouch,
    Sighting,
    Skip,
    Stage,
    Trace,
    TracedTurn,
)
from dispatcher.testing._delivery import place_of
from dispatcher.testing._gestures import PRESS
from dispatcher.testing._targets import show
from scenegraph import Node, Vector2

_LINES = 20
_PHRASES = {
    Skip.COVERED: "covered by {}",
    Skip.CLIPPED: "clipped by {}",
    Skip.HIDDEN: "hidden with {}",
    Skip.OUTSIDE_MODAL: "outside the modal {}",
    Skip.PASS_THROUGH: "pass-through with {}",
}


@attrs.frozen
class Hearing:
    """One listener's part in a click. `obstacle` is None if it hears it; `outcome` is in words."""

    listener: EventListener | None
    node: Node | None
    event: str
    description: str
    obstacle: Skip | None
    outcome: str


@attrs.frozen(repr=False)
class Explanation:
    """The nodes at a screen point, front to back, and their listeners. Print it.

    If a node was asked about, `reason` says why no press gets to it, and `point` is None if it
    has no place on screen.
    """

    point: Vector2 | None
    target: Node | None
    nodes: tuple[Sighting, ...]
    listeners: tuple[Hearing, ...]
    reason: str | None = None

    def __str__(self) -> str:
        if self.point is None:
            return self.reason or ""
        lines = [*filter(None, [self.reason]), *node_lines(self)]
        lines.append("Listeners:" if self.listeners else "No listener waits for a click there.")
        lines += _table([(each.event, each.description, each.outcome) for each in self.listeners])
        return "\n".join(lines)

    __repr__ = __str__


def node_lines(explanation: Explanation) -> list[str]:
    """Return the part of an explanation's text that is about shapes."""
    assert explanation.point is not None
    at, nodes = show(explanation.point), explanation.nodes
    heading = f"At {at}, front to back:" if nodes else f"At {at} there is no shape."
    return [heading, *_table([(each.node.path, _fate(each)) for each in nodes])]


class PressMemory:
    """Who heard one real press and who ended it. It keeps no node or listener alive."""

    def __init__(self, point: Vector2, trace: Trace) -> None:
        self.point = point
        self._turns = [
            (weakref.ref(turn.listener), type(turn.event), _ending(turn))
            for turn in trace.turns
            if turn.depth == 0 and turn.skipped is None and turn.listener is not None
        ]

    def endings(self, turn: TracedTurn) -> list[Skip | None]:
        """Return how each of the real turns that match a rehearsed one ended."""
        return [
            ending
            for listener, kind, ending in self._turns
            if listener() is turn.listener and kind is type(turn.event)
        ]


def _ending(turn: TracedTurn) -> Skip | None:
    return Skip.SWALLOWED if turn.swallowed else Skip.STOPPED if turn.stopped else None


def explain(stage: Stage, point: Vector2, memory: PressMemory | None) -> Explanation:
    """Rehearse a click, and add what only a real one at the same point could show."""
    sightings = stage.survey(*point)
    turns = stage.rehearse(*point).turns
    hearings = _in_turn(turns, memory if memory is not None and memory.point == point else None)
    listed = {turn.listener for turn in turns}
    for sighting in sightings:
        for listener in PRESS.listeners_on(stage, sighting.node):
            if listener not in listed:
                hearings.append(_out_of_turn(stage, listener, sighting))
    return Explanation(point, stage.pick(*point), tuple(sightings), tuple(hearings))


def _in_turn(turns: list[TracedTurn], memory: PressMemory | None) -> list[Hearing]:
    hearings = []
    ending: Skip | None = None
    ender = ""
    for turn in turns:
        real = [] if memory is None else memory.endings(turn)
        obstacle, outcome = turn.skipped, str(turn.skipped or "hears it")
        if obstacle is None and real and real[0] is not None:
            ending, ender = real[0], place_of(turn)
            outcome = f"{ending} the latest press here"
        elif obstacle is None and ending is not None and not real:
            obstacle, outcome = ending, f"{ending} by {ender}"
        elif obstacle is None and not real and getattr(turn.listener, "swallow_touches", False):
            outcome = "hears it, and swallows it if it claims it"
        event = _event_name(type(turn.event))
        hearings.append(Hearing(turn.listener, turn.node, event, place_of(turn), obstacle, outcome))
    return hearings


def _out_of_turn(stage: Stage, listener: EventListener, sighting: Sighting) -> Hearing:
    node, obstacle, kind = sighting.node, sighting.obstacle, listener.listener_id
    outcome = _fate(sighting)
    target = sighting.culprit if obstacle is Skip.COVERED else None
    if not stage.events.enabled or not listener.enabled:
        obstacle, outcome = Skip.DISABLED, "disabled"
    elif stage.events.is_paused(node):
        obstacle, outcome = Skip.PAUSED, "paused"
    elif obstacle is None or (target is not None and target.is_within(node)):
        obstacle, outcome = None, "hears it if the press goes on to that"
    is_mouse = hasattr(listener, "on_mouse_down")
    event = _event_name(kind if isinstance(kind, type) else EventMouse if is_mouse else EventTouch)
    return Hearing(listener, node, event, f"on {node.path}", obstacle, outcome)


def _event_name(kind: type) -> str:
    return {EventTouch: "touch", EventMouse: "mouse"}.get(kind, kind.__name__)


def _fate(sighting: Sighting) -> str:
    obstacle, culprit = sighting.obstacle, sighting.culprit
    if obstacle is None:
        return "is the target"
    if culprit is None or culprit is sighting.node or obstacle not in _PHRASES:
        return str(obstacle)
    if obstacle is Skip.COVERED and culprit.is_within(sighting.node):
        return f"is on the path of {culprit.path}"
    return _PHRASES[obstacle].format(culprit.path)


def _table(rows: list[tuple[str, ...]]) -> list[str]:
    shown = rows[:_LINES]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    lines = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in shown]
    return lines + [f"  ... and {len(rows) - _LINES:,} more"] * (len(rows) > _LINES)
