"""Checking that every control can be hit."""

import attrs

from dispatcher import Stage
from dispatcher.testing import _gestures as gestures
from dispatcher.testing._causes import Cause, Obstacle
from dispatcher.testing._reach import Reach, centre_of, listing
from dispatcher.testing._screen import Screen
from dispatcher.testing._search import Offsets, Search, disc
from dispatcher.testing._targets import input_root
from scenegraph import Node, Vector2

_OVERHEARD = (gestures.PRESS, gestures.WHEEL, gestures.HOVER)


@attrs.frozen(repr=False)
class Finding:
    """A control that input does not reach, or barely. `area` is the pixels that do get hits."""

    node: Node
    message: str
    cause: Cause
    culprit: Node | None
    area: int

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Finding {self.message}>"


def controls(stage: Stage) -> list[Node]:
    """Return the shown nodes, inside any modal, that have an active pointer listener."""
    return [n for n in input_root(stage).traverse_visible() if is_control(stage, n)]


def is_control(stage: Stage, node: Node) -> bool:
    """Return whether a node has an active pointer listener."""
    return any(gestures.is_active(stage, each) for each in gestures.ANY.listeners_on(stage, node))


def audit(stage: Stage, min_size: float) -> list[Finding]:
    """Return a finding for each control on which no disc `min_size` across receives hits."""
    screen, room = Screen(stage, is_careful=False), disc(min_size)
    findings = (_examine(screen, node, room, min_size) for node in controls(stage))
    return [finding for finding in findings if finding is not None]


def _examine(screen: Screen, node: Node, room: Offsets, min_size: float) -> Finding | None:
    stage = screen.stage
    reach = Reach(stage, node, gestures.ANY)
    if reach.hears_misses():
        return None
    cocos = [each for each in _OVERHEARD if each.has_cocos_listener(stage, node)]
    probe = Reach(stage, node, cocos[0]).probe_listeners if cocos else reach.probe_target
    search = Search(screen, probe, room)
    points = []
    for part in reach.parts(passing=bool(cocos)):
        centre = centre_of(stage, part)
        if centre is not None and search.fits_at(Vector2(centre.x // 1 + 0.5, centre.y // 1 + 0.5)):
            return None
        if spot := search.run(part):
            if spot.is_roomy:
                return None
            points.append(spot.point)
    if not points:
        return _finding(reach.diagnose(search), 0)
    # Parts that are each too small may make up one area that is not.
    middle = Vector2(*(sum(axis) / len(points) for axis in zip(*points, strict=True)))
    if len(points) > 1 and any(map(search.fits_at, [middle, *points])):
        return None
    return _finding(_smallness(node, search, min_size), search.area)


def _smallness(node: Node, search: Search, min_size: float) -> Obstacle:
    left = f"about {search.area:,} px² of it gets hits, nowhere {min_size:g} px across"
    covers = search.covers()
    if covers:
        reason = f"it is too small, being partly covered by {listing(covers)}: {left}"
        return Obstacle(node, Cause.TOO_SMALL, covers[0], reason)
    if search.clip is not None:
        reason = f"it is too small, being partly clipped by {search.clip.path}: {left}"
        return Obstacle(node, Cause.TOO_SMALL, search.clip, reason)
    return Obstacle(node, Cause.TOO_SMALL, node, f"it is too small: {left}")


def _finding(obstacle: Obstacle, area: int) -> Finding:
    node, cause, culprit, reason, _ = obstacle
    verdict = " is covered" if cause is Cause.COVERED else ""
    return Finding(node, f"{node.path}{verdict}: {reason}", cause, culprit, area)
