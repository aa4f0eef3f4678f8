"""The state behind one node, its children and its scene."""

from typing import Any, Final, final

from scenegraph._engine.affine import Affine
from scenegraph._engine.bounds import Bounds
from scenegraph._engine.forms import Form
from scenegraph._engine.index import Index
from scenegraph._engine.line import through
from scenegraph._engine.numbers import Quad, Triple
from scenegraph._native import mypyc_attr

COMPILED: Final = not __file__.endswith(".py")
IDENTITY: Final = Affine()


class Attachment:
    """One of a chain that a higher layer keeps on a node, and that so lives as long as the node."""

    __slots__ = ()

    def fetch(self) -> bool:
        """Read the fields that follow from a hit, for `Record.fetch`."""
        return False


@mypyc_attr(weakrefs=True)
class Observer:
    """How a higher layer follows a scene. Only `settle` may run users' code."""

    __slots__ = ()

    def entered(self, subtree: list["Record"]) -> None:
        """These records, parents first, have joined the scene."""

    def exited(self, subtree: list["Record"]) -> None:
        """These records, parents first, have left the scene."""

    def reordered(self, record: "Record") -> None:
        """The record's subtree may have a new place in the draw order."""

    def reshaped(self, record: "Record") -> None:
        """The record has gained a shape or lost it."""

    def settle(self) -> None:
        """A change that adds, moves, removes, hides or unfocuses nodes is complete."""


@final
class SceneState:
    __slots__ = (
        "global_z_users", "losses", "named", "observer", "probe", "reach_stamp", "region", "root",
        "version",
    )  # fmt: skip

    def __init__(self, root: "Record") -> None:
        self.root = root
        self.observer = Observer()
        # Grows with every change that could alter the answer to a pick.
        self.version = 0
        # Grows whenever a node may have been hidden, or have left.
        self.losses = 0
        self.global_z_users = 0
        # The records in tree order, by `naming.ending`. None after a move or a renaming.
        self.named: dict[str, list[Record]] | None = None
        # The subtree that `tree.reach` reports on, and the stamp that validates its cache.
        self.region: Record | None = None
        self.reach_stamp = 1
        # A pick tests leaves with this line, to save making one for each.
        self.probe: Final = through(0.0, 0.0)


@final
class Family:
    """A parent's children: a linked list in insertion order, and views of it made on demand."""

    __slots__ = (
        "arrivals", "first", "followers", "index", "last", "nodes", "places_are_known", "ranked",
        "top_z", "top_z_is_stale", "z_counts",
    )  # fmt: skip

    def __init__(self) -> None:
        self.first: Record | None = None
        self.last: Record | None = None
        self.arrivals = 0
        self.index: Final = Index()
        # The children whose world matrices may be fresh: the only ones that a move must visit.
        self.followers: list[Record] = []
        self.nodes: tuple[Any, ...] | None = None
        # Whether each child's `place` is its index among the children.
        self.places_are_known = True
        self.ranked: list[Record] | None = None
        # A SortedDict of how many children have each z, once `raise_to_top` needs it.
        self.z_counts: Any = None
        self.top_z = 0.0
        self.top_z_is_stale = True


@final
class Record(Bounds):
    """One node. Its box is the one around its subtree's visible shapes, in the parent's space."""

    __slots__ = (
        "angles", "angles_are_known", "attachment_flags", "attachment_home", "auto_update",
        "box_is_stale", "changed_at", "clip", "euler_order", "family", "first_attachment",
        "focusable", "follower_slot", "form", "global_z_order", "last_attachment", "layers",
        "local", "loose_slot", "name", "next", "node", "parent", "pass_through", "place",
        "position", "previous", "reach", "reach_stamp", "scale", "scene", "shape", "turn",
        "visible", "world", "world_is_stale", "world_is_stale_below",
    )  # fmt: skip

    def __init__(self, node: Any) -> None:
        super().__init__()
        # Compiled fields lie in this order. Those that a pick reads share cache lines.
        self.node = node
        self.first_attachment: Attachment | None = None
        self.last_attachment: Attachment | None = None
        # Like the chain, these flags and `attachment_home` are the higher layer's to use.
        self.attachment_flags = 0
        self.form: Form | None = None
        self.local = Affine()
        self.family: Family | None = None
        self.parent: Record | None = None
        self.scene: SceneState | None = None
        self.reach = 0
        self.reach_stamp = 0
        self.layers = 1
        self.visible = True
        self.clip = False
        self.pass_through = False
        self.focusable = False

        self.auto_update = True
        self.angles_are_known = True
        self.box_is_stale = True
        self.world_is_stale = True
        self.world_is_stale_below = False

        self.attachment_home: Any = None
        self.name = ""
        self.previous: Record | None = None
        self.next: Record | None = None
        self.place = 0
        self.global_z_order = 0.0

        self.position: Triple = (0.0, 0.0, 0.0)
        self.scale: Triple = (1.0, 1.0, 1.0)
        self.turn: Quad = (0.0, 0.0, 0.0, 1.0)
        self.angles: Triple = (0.0, 0.0, 0.0)
        self.euler_order = "XYZ"
        # The shared identity stands in until a world matrix is first asked for.
        self.world = IDENTITY
        self.follower_slot = -1

        self.shape: Any = None
        self.loose_slot = -1
        self.changed_at = 0

    def fetch(self) -> None:
        """Read what follows from a hit, so that the waits for memory overlap and do not add up."""
        _node, _form, _local = self.node, self.form, self.local
        if self.first_attachment is not None and self.last_attachment is not None:
            self.first_attachment.fetch()
            self.last_attachment.fetch()

    def note_change(self) -> None:
        scene = self.scene
        if scene is not None:
            scene.version += 1

    def forget_names(self) -> None:
        scene = self.scene
        if scene is not None:
            scene.named = None

    def invalidate_box(self) -> None:
        """Mark this box and those around it as out of date, up to one that already is."""
        self.note_change()
        record = self
        while not record.box_is_stale:
            record.box_is_stale = True
            parent = record.parent
            if parent is None:
                return
            family = parent.family
            assert family is not None
            family.index.loosen(record)
            record = parent

    def refit(self) -> None:
        self.box_is_stale = False
        self.clear()
        if not self.visible:
            return
        form, family = self.form, self.family
        if form is not None:
            self.include_box(form.low, form.high)
        if family is not None and not (self.clip and form is not None):
            self.include(family.index.box)
        if not self.is_empty():
            self.transform(self.local)
