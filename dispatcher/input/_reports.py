"""What a Stage tells tools about itself."""

from collections.abc import Mapping
from typing import Any

import attrs

from dispatcher.core import Skip
from scenegraph import Node


@attrs.frozen
class InputAction:
    """One call from the host. `getattr(stage, name)(**arguments)` makes it again."""

    name: str
    arguments: Mapping[str, Any]


@attrs.frozen
class Sighting:
    """A node whose shape lies at a screen point.

    `obstacle` says why it is not the target there, and `culprit` is the node responsible.
    Both are None for the target.
    """

    node: Node
    obstacle: Skip | None
    culprit: Node | None
