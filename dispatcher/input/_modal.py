"""The handle of a modal."""

from typing import Self

from dispatcher.input._engine.modals import Layer
from scenegraph import Node


class Modal:
    """What `Stage.push_modal` returns. Leaving its `with` block closes it."""

    def __init__(self, node: Node, layer: Layer) -> None:
        self._node = node
        self._layer = layer

    @property
    def node(self) -> Node:
        """The root of the subtree that input is confined to."""
        return self._node

    @property
    def is_open(self) -> bool:
        """False once it is closed, or its node has been hidden or has left the scene."""
        return self._layer.is_open()

    def close(self) -> None:
        """End the modal and restore the focus. The node stays. Closing twice does nothing.

        The input that is being dispatched stays confined, so it cannot leak to what is behind.
        """
        self._layer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Modal {self._node.path}, {'open' if self.is_open else 'closed'}>"
