"""Finding the nodes along a line, through each parent's index."""

from typing import Any, Final, final

from scenegraph._engine import order, sieve, tree
from scenegraph._engine.bounds import Bounds, Branch
from scenegraph._engine.forms import CustomForm
from scenegraph._engine.index import Index
from scenegraph._engine.line import Line, through
from scenegraph._engine.numbers import INFINITY, finite
from scenegraph._engine.record import COMPILED, Record
from scenegraph._native import i64, mypyc_attr

ANY_LAYER: Final = -1
_CHEAP_TO_SORT: Final = 8
# Surfaces this close, relative to their distance, count as one plane and keep their draw order.
_SAME_PLANE: Final = 1e-9


@final
class Contact:
    """A node that was hit. `passes` says that it, or an ancestor, has `pass_through`."""

    __slots__ = ("distance", "passes", "record")

    def __init__(self, record: Record, distance: float, passes: bool) -> None:
        self.record = record
        self.distance = distance
        self.passes = passes


@final
@mypyc_attr(free_list_len=1)
class _Visit:
    """A record that is being searched, with the line in its own space."""

    __slots__ = ("candidates", "distance", "line", "outer", "passes", "record", "tried")

    def __init__(
        self, record: Record, line: Line, distance: float, passes: bool, outer: "_Visit | None"
    ) -> None:
        self.record = record
        self.line = line
        # Where its own shape is met; infinity if it is not, or once that has been reported.
        self.distance = distance
        self.passes = passes
        self.outer = outer
        # Children still to search, front last, and the one tried before they were gathered.
        self.candidates: list[Record] | None = None
        self.tried: Record | None = None


@final
@mypyc_attr(free_list_len=1)
class _Search:
    """A front-to-back walk of the records whose boxes a line crosses.

    A user's shape may change the scene, so none is tested while an index is being scanned.
    """

    __slots__ = ("best", "contacts", "first", "first_only", "layers", "probe")

    def __init__(self, root: Record, layers: int, contacts: list[Contact] | None) -> None:
        scene = root.scene
        self.probe: Final = through(0.0, 0.0) if scene is None else scene.probe
        self.layers = layers
        # With no list to fill, the search ends at the first solid hit.
        self.contacts = contacts
        self.first_only = contacts is None
        self.first: Record | None = None
        self.best: Record | None = None

    def _is_on_layer(self, record: Record) -> bool:
        return self.layers < 0 or record.layers & self.layers != 0

    def _is_open(self, record: Record) -> bool:
        return record.visible and not (self.first_only and record.pass_through)

    def enter(self, record: Record, line: Line, outer: _Visit | None) -> _Visit | None:
        local = line.into(record.local) if self._is_open(record) else None
        if local is None:
            return None
        distance = INFINITY
        form = record.form
        if form is not None:
            is_wanted = self._is_on_layer(record)
            if is_wanted or record.clip:
                distance = form.meet(local)
            if record.clip and distance == INFINITY:
                return None
            if not is_wanted:
                distance = INFINITY
        passes = record.pass_through or (outer is not None and outer.passes)
        return _Visit(record, local, distance, passes, outer)

    def run(self, root: Record, line: Line) -> None:
        """Search a subtree with a line in world space, under the clips of its ancestors."""
        visit: _Visit | None = None
        if root.parent is not None:
            for record in reversed(tree.lineage(root.parent)):
                visit = self.enter(record, line, visit)
                if visit is None:
                    return
                line = visit.line
        visit = self.enter(root, line, visit)
        if visit is not None:
            visit.outer = None
            self._walk(visit)

    def _walk(self, start: _Visit) -> None:
        scene, contacts = start.record.scene, self.contacts
        visit: _Visit | None = start
        while visit is not None:
            child = self._next_child(visit)
            if visit.distance != INFINITY and (child is None or child.z_order < 0.0):
                if visit.record.scene is scene:
                    if contacts is None:
                        self.first = visit.record
                        return
                    contacts.append(Contact(visit.record, visit.distance, visit.passes))
                visit.distance = INFINITY
            if child is None:
                visit = visit.outer
            elif child is visit.tried and _is_plain_leaf(child):
                self.first = child
                return
            elif child.parent is visit.record:
                inner = self.enter(child, visit.line, visit)
                if inner is not None:
                    visit = inner

    def _next_child(self, visit: _Visit) -> Record | None:
        family = visit.record.family
        if family is None:
            return None
        candidates = visit.candidates
        if candidates is None:
            index = family.index
            if index.is_stale:
                refit(visit.record)
            if visit.tried is None:
                index.prepare_search()
                if self.first_only:
                    self._scan(index, visit.line, None)
                    visit.tried, self.best = self.best, None
                    return visit.tried
            candidates = visit.candidates = []
            self._scan(index, visit.line, candidates)
            order.sort_siblings(candidates)
        while candidates:
            child = candidates.pop()
            if visit.tried is None or visit.tried.outranks(child):
                return child
        return None

    def _scan(self, index: Index, line: Line, found: list[Record] | None) -> None:
        """Gather the children that may be hit in `found`, or else the frontmost in `best`."""
        for child in reversed(index.loose):
            if child.is_crossed_by(line):
                # These are in no order, so one that cannot win says nothing of the rest.
                self._descend(child, line, found)
        if index.root is not None:
            self._scan_branch(index.root, line, found)

    def _scan_branch(self, branch: Branch, line: Line, found: list[Record] | None) -> None:
        if not sieve.prepare(branch, line):
            for entry in reversed(branch.entries):
                if entry.is_crossed_by(line) and not self._descend(entry, line, found):
                    return
            return
        sifted, lanes = branch.sifted, sieve.candidates(branch, line)
        while lanes != 0:
            top_bit: i64 = int(lanes).bit_length() - 1
            lanes ^= 1 << top_bit
            entry = sifted[top_bit // sieve.LANE]
            if entry.is_crossed_by(line) and not self._descend(entry, line, found):
                return

    def _descend(self, entry: Bounds, line: Line, found: list[Record] | None) -> bool:
        """Search an entry, unless neither it nor those of lower rank can beat `best`."""
        if found is None and self.best is not None and self.best.outranks(entry):
            return False
        if isinstance(entry, Record):
            self._consider(entry, line, found)
        elif isinstance(entry, Branch):
            self._scan_branch(entry, line, found)
        return True

    def _consider(self, child: Record, line: Line, found: list[Record] | None) -> None:
        if COMPILED and found is None:
            child.fetch()
        # Testing a leaf here keeps a near miss from becoming `best`, or from being sorted.
        if _is_plain_leaf(child) and (found is None or len(found) >= _CHEAP_TO_SORT):
            form = child.form
            if form is None or not (self._is_open(child) and self._is_on_layer(child)):
                return
            if not self.probe.become(line, child.local) or form.meet(self.probe) == INFINITY:
                return
        if found is None:
            self.best = child
        else:
            found.append(child)


def _is_plain_leaf(record: Record) -> bool:
    return record.family is None and not isinstance(record.form, CustomForm)


def refit(root: Record) -> None:
    """Bring the boxes below `root` up to date, visiting only what changed and is visible."""
    family = root.family
    if family is not None and family.index.is_stale:
        stale = [family.index]
        for index in stale:
            for child in index.loose:
                below = child.family
                if below is not None and below.index.is_stale and child.visible:
                    stale.append(below.index)
        for index in reversed(stale):
            index.refit()


def _global_z(contact: Contact) -> float:
    return -contact.record.global_z_order


def _still_within(root: Record, contacts: list[Contact]) -> list[Contact]:
    """Drop the contacts that a user's shape has removed, or has moved and so had found twice."""
    kept: dict[Record, Contact] = {}
    for contact in contacts:
        if contact.record not in kept and tree.is_within(contact.record, root):
            kept[contact.record] = contact
    return list(kept.values())


def contacts_along(root: Record, line: Line, layers: int) -> list[Contact]:
    """Return everything that the line hits, front to back in the draw order."""
    scene = root.scene
    version = 0 if scene is None else scene.version
    contacts: list[Contact] = []
    _Search(root, layers, contacts).run(root, line)
    if scene is not None and scene.version != version:
        contacts = _still_within(root, contacts)
    if len(contacts) > 1 and (scene is None or scene.global_z_users > 0):
        contacts.sort(key=_global_z)
    return contacts


def first_solid(contacts: list[Contact], ignored: Record | None = None) -> Contact | None:
    """Return the first contact that is neither passed through nor within `ignored`."""
    for contact in contacts:
        if not contact.passes and (ignored is None or not tree.is_within(contact.record, ignored)):
            return contact
    return None


def frontmost(root: Record, line: Line, layers: int) -> Record | None:
    """Return the first solid record of `contacts_along`, looking no further where it can."""
    scene = root.scene
    if scene is None or scene.global_z_users > 0:
        contact = first_solid(contacts_along(root, line, layers))
        return None if contact is None else contact.record
    version = scene.version
    search = _Search(root, layers, None)
    search.run(root, line)
    first = search.first
    if scene.version != version and first is not None and not tree.is_within(first, root):
        return None
    return first


def nearest_first(contacts: list[Contact]) -> list[Contact]:
    """Sort contacts by distance. Those in one plane keep the order that they have."""
    if len(contacts) < 2:
        return contacts
    by_distance = sorted([(contact.distance, place) for place, contact in enumerate(contacts)])
    by_plane: list[tuple[float, int]] = []
    plane = by_distance[0][0]
    for distance, place in by_distance:
        if distance - plane > _SAME_PLANE * (1.0 + abs(plane)):
            plane = distance
        by_plane.append((plane, place))
    by_plane.sort()
    return [contacts[place] for _, place in by_plane]


def pick(root: Record, x: object, y: object, layers: int) -> Any:
    record = frontmost(root, through(finite(x, "x"), finite(y, "y")), layers)
    return None if record is None else record.node


def pick_all(root: Record, x: object, y: object, layers: int) -> list[Any]:
    contacts = contacts_along(root, through(finite(x, "x"), finite(y, "y")), layers)
    return [contact.record.node for contact in contacts]
