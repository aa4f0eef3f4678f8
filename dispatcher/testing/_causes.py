"""Why input does not reach a node, and what to do about it."""

from enum import StrEnum
from typing import NamedTuple

from dispatcher import Stage
from scenegraph import Box, Node, Sphere, Vector2


class Cause(StrEnum):
    """Why input does not reach a node. A member equals the `Skip` of the same name."""

    DETACHED = "not in the scene"
    HIDDEN = "hidden"
    OUTSIDE_MODAL = "outside the modal"
    NO_SHAPE = "no shape"
    PASS_THROUGH = "pass-through"
    WRONG_LAYER = "wrong layer"
    OFF_SCREEN = "off screen"
    CLIPPED = "clipped"
    COVERED = "covered"
    MOVED = "moved away"
    TOO_SMALL = "too small"
    TOO_LARGE = "too large to search"
    PAUSED = "paused"
    DISABLED = "disabled"
    SWALLOWED = "swallowed"
    STOPPED = "stopped"


_REMEDIES = {
    Cause.DETACHED: "add {culprit} to the stage's scene",
    Cause.HIDDEN: "set visible = True on {culprit}, or first do what shows it",
    Cause.OUTSIDE_MODAL: "close the modal {culprit} first, or move {node} into it",
    Cause.NO_SHAPE: "give {node} a shape, such as Rect(0, 0, width, height)",
    Cause.PASS_THROUGH: "set pass_through = False on {culprit}",
    Cause.WRONG_LAYER: "put {culprit} on a layer of one of stage.cameras; layers are not inherited",
    Cause.OFF_SCREEN: "move {node} into view, or turn the camera to it",
    Cause.CLIPPED: "scroll or move {node} into the shape of {culprit}, or set clip = False there",
    Cause.COVERED: (
        "hide or move {culprit}, set pass_through = True on it if it is only decoration, "
        "or {way_to_the_front}"
    ),
    Cause.MOVED: "while {node} is pressed, move only its picture, and not its shape",
    Cause.TOO_SMALL: "give {culprit} a larger shape or scale",
    Cause.TOO_LARGE: "pass an (x, y) point in place of the node",
    Cause.PAUSED: "call stage.events.resume_event_listeners_for_target on {culprit}",
    Cause.DISABLED: "set enabled = True on it",
    Cause.SWALLOWED: (
        "have that listener's on_touch_began return False for touches that are not its own, "
        "or set swallow_touches = False"
    ),
    Cause.STOPPED: "have that listener call stop_propagation() only for input that it handles",
}
# Hiding an ancestor, or letting input through it, would do the same to the node.
_BEHIND_AN_ANCESTOR = "take the shape off its ancestor {culprit}, or {way_to_the_front}"


class Obstacle(NamedTuple):
    """What keeps input from `node`. `point` is a screen point at which it shows."""

    node: Node
    cause: Cause
    culprit: Node | None
    reason: str
    point: Vector2 | None = None

    def remedy(self, stage: Stage) -> str:
        """Return the usual way out."""
        node, culprit, text, way = self.node, self.culprit, _REMEDIES[self.cause], ""
        if self.cause is Cause.COVERED and culprit is not None:
            way = _way_to_the_front(stage, node, culprit)
            text = _BEHIND_AN_ANCESTOR if node.is_within(culprit) else text
        name = "" if culprit is None else culprit.path
        return text.format(node=node.path, culprit=name, way_to_the_front=way)


def _way_to_the_front(stage: Stage, node: Node, cover: Node) -> str:
    """Name the first of the keys of the hit order in which the cover is ahead."""
    part = next((each for each in node.traverse_visible() if each.shape is not None), node)
    if stage.cameras:
        own, covers = (
            next((c for c in stage.cameras if c.visible and c.layers.test(each.layers)), None)
            for each in (part, cover)
        )
        if own is not covers:
            return f"put {part.path} on its layer, whose camera is in front"
        is_solid = any(isinstance(each.shape, Box | Sphere) for each in (part, cover))
        if is_solid or part.world_position.z != cover.world_position.z:
            return f"move {node.path} nearer to the camera"
    if cover.global_z_order > part.global_z_order:
        return f"give {part.path} a global_z_order above {cover.global_z_order:g}"
    if node.is_within(cover):
        branch = next(n for n in (node, *node.traverse_ancestors()) if n.parent is cover)
        return f"give {branch.path} a z_order of 0 or more"
    return f"raise {node.path} above it"


class Unreachable(AssertionError):  # noqa: N818
    """Input could not get to a node. The message gives the cause, the evidence and a remedy.

    `culprit` is the node responsible, which is None only if a fixed listener is.
    `point` is the screen point that was tried, if the node has one.
    """

    def __init__(
        self,
        message: str,
        node: Node | None = None,
        cause: Cause | None = None,
        culprit: Node | None = None,
        point: Vector2 | None = None,
    ) -> None:
        super().__init__(message)
        self.node = node
        self.cause = cause
        self.culprit = culprit
        self.point = point
