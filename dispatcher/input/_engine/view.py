"""Looking at the scene from the screen, through the Stage's cameras if it has any."""

import reprlib
from typing import Any, Final, final

from dispatcher.core._engine.aim import Viewer
from dispatcher.core._engine.engine import Engine
from scenegraph import Camera
from scenegraph._engine import picking, transform, tree
from scenegraph._engine.affine import Affine
from scenegraph._engine.forms import Form
from scenegraph._engine.lens import Lens
from scenegraph._engine.line import Line, through
from scenegraph._engine.numbers import INFINITY, Triple, finite
from scenegraph._engine.picking import ANY_LAYER, Contact
from scenegraph._engine.record import Record
from scenegraph._native import mypyc_attr

_NO_PATH: Final[list[Record]] = []


def checked_camera(camera: object) -> Camera:
    if not isinstance(camera, Camera):
        raise TypeError(f"stage.cameras must hold cameras, not {reprlib.repr(camera)}")
    if camera.viewport is None:
        raise ValueError(
            f"{camera!r} has no viewport, so the Stage cannot tell what it shows where; "
            "set camera.viewport = (x, y, width, height) in screen coordinates"
        )
    return camera


@final
class Eye:
    """One camera as it stands at this moment."""

    __slots__ = ("camera", "half_height", "half_width", "lens", "record", "viewport")

    def __init__(self, camera: Any, y_up: bool) -> None:
        self.camera = checked_camera(camera)
        self.record: Record = camera._scene_record
        self.lens: Lens = camera._lens
        viewport = camera.viewport
        self.viewport: Form = viewport._form
        self.half_width: float = viewport.width / 2.0
        self.half_height: float = viewport.height / (2.0 if y_up else -2.0)

    def _center(self) -> tuple[float, float]:
        low, high = self.viewport.low, self.viewport.high
        return (low[0] + high[0]) / 2.0, (low[1] + high[1]) / 2.0

    def covers(self, x: float, y: float) -> bool:
        return self.viewport.contains(x, y)

    def line(self, x: float, y: float) -> Line | None:
        center_x, center_y = self._center()
        return self.lens.line(
            self.record, x - center_x, y - center_y, self.half_width, self.half_height
        )

    def to_screen(self, world_point: Triple) -> tuple[float, float] | None:
        """Return where a world point is drawn, or None if it is behind the camera."""
        world = transform.world_of(self.record)
        determinant = world.determinant()
        if determinant == 0.0:
            return None
        point = world.undo(world_point, determinant)
        if self.lens.is_perspective and point[2] >= 0.0:
            return None
        x, y, _ = self.lens.project(point)
        center_x, center_y = self._center()
        return center_x + x * self.half_width, center_y + y * self.half_height


@final
@mypyc_attr(free_list_len=1)
class Sight:
    """What is at one screen point: the node that is hit, and the camera that it is seen through."""

    __slots__ = ("camera", "contacts", "hit", "x", "y")

    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y
        self.hit: Record | None = None
        self.camera: Any = None
        # Everything there, front to back, once somebody has needed it.
        self.contacts: list[Contact] | None = None


@final
class View(Viewer):
    def __init__(self, engine: Engine) -> None:
        self.engine: Final = engine
        self.cameras: list[Camera] = []
        self.y_up = False
        # The latest answer, and what it depends on besides the point.
        self._sight: Sight | None = None
        self._version = 0
        self._lines: list[object] | None = None
        # The latest path, which hover, a down and a tap all ask for, and the version it is from.
        self._path = _NO_PATH
        self._path_version = 0
        self._spare_line: Final = through(0.0, 0.0)
        self._spare_matrix: Final = Affine()

    def eyes(self) -> list[Eye]:
        return [eye for eye in [Eye(c, self.y_up) for c in self.cameras] if eye.record.visible]

    def lines(self, x: float, y: float) -> list[tuple[Any, Line, int]]:
        """Return the camera, world line and layers of each view of a point, front first."""
        if not self.cameras:
            return [(None, through(x, y), ANY_LAYER)]
        found: list[tuple[Any, Line, int]] = []
        for eye in self.eyes():
            line = eye.line(x, y) if eye.covers(x, y) else None
            if line is not None:
                found.append((eye.camera, line, eye.record.layers))
        return found

    def contacts(self, root: Record, x: float, y: float) -> list[Contact]:
        return self._scan(root, Sight(x, y), None)

    def contacts_of(self, sight: Sight) -> list[Contact]:
        contacts = sight.contacts
        if contacts is None:
            contacts = sight.contacts = self.contacts(self.engine.input_root(), sight.x, sight.y)
        return contacts

    def _scan(self, root: Record, sight: Sight, ignored: Record | None) -> list[Contact]:
        """List everything at a point, and note the first solid node outside `ignored`."""
        found: list[Contact] = []
        for camera, line, layers in self.lines(sight.x, sight.y):
            contacts = picking.contacts_along(root, line, layers)
            if camera is not None:
                contacts = picking.nearest_first(contacts)
            if sight.hit is None:
                # A miss is seen through the hindmost camera, which shows the world and not a HUD.
                sight.camera = camera
                contact = picking.first_solid(contacts, ignored)
                sight.hit = None if contact is None else contact.record
            if found:
                seen = {contact.record for contact in found}
                contacts = [contact for contact in contacts if contact.record not in seen]
            found.extend(contacts)
        return found

    def look_past(self, x: float, y: float, ignored: Record | None) -> Sight:
        sight = Sight(x, y)
        sight.contacts = self._scan(self.engine.input_root(), sight, ignored)
        return sight

    def look(self, x: float, y: float) -> Sight:
        """Return what is at a point: the very same object as last time if nothing has changed."""
        sight = self._sight
        if self.cameras or self._lines is not None:
            sight = self._check_cameras(x, y)
        if sight is not None and sight.x == x and sight.y == y and self.is_current(sight):
            return sight
        return self._look_afresh(x, y)

    def _check_cameras(self, x: float, y: float) -> Sight | None:
        """Forget the latest answer unless the cameras see this point as they saw that one."""
        lines = self._fingerprint(x, y) if self.cameras else None
        if lines != self._lines:
            self._sight, self._lines = None, lines
        return self._sight

    def _look_afresh(self, x: float, y: float) -> Sight:
        version, lines = self.engine.registry.scene.version, self._lines
        if lines is None:
            sight = Sight(x, y)
            sight.hit = picking.frontmost(self.engine.input_root(), through(x, y), ANY_LAYER)
        else:
            sight = self.look_past(x, y, None)
        self._sight, self._version, self._lines = sight, version, lines
        return sight

    def is_current(self, sight: Sight | None) -> bool:
        """Return whether this is the latest answer, and the scene has not changed since."""
        is_latest = sight is not None and sight is self._sight
        return is_latest and self._version == self.engine.registry.scene.version

    def _fingerprint(self, x: float, y: float) -> list[object]:
        return [
            (camera, layers, line.x, line.y, line.z, line.dx, line.dy, line.dz, line.near, line.far)
            for camera, line, layers in self.lines(x, y)
        ]

    def forget(self) -> None:
        """Let go of the latest answers, so that they keep no node alive."""
        self._sight = self._lines = None
        self._path = _NO_PATH

    def path(self, record: Record) -> list[Record]:
        """Return a node's lineage up to the top modal, as a list that its callers share."""
        scene, path = self.engine.registry.scene, self._path
        if not (path and path[0] is record and self._path_version == scene.version):
            path = tree.lineage(record, scene.region)
            if record.scene is scene:
                self._path, self._path_version = path, scene.version
        return path

    def pick(self, x: object, y: object) -> Record | None:
        return self.look(finite(x, "x"), finite(y, "y")).hit

    def line_through(self, camera: Any, x: float, y: float) -> Line:
        """Return a point's line through one camera, whether or not it is in the viewport."""
        line = None
        if camera is not None and camera.viewport is not None:
            line = Eye(camera, self.y_up).line(x, y)
        return through(x, y) if line is None else line

    def camera_for(self, record: Record, preferred: Any) -> Any:
        """Return `preferred`, unless the node has since moved to another camera's layers."""
        if preferred is not None and record.form is not None:
            seeing = [eye.camera for eye in self.eyes() if eye.record.layers & record.layers]
            if seeing and not any(camera is preferred for camera in seeing):
                return seeing[0]
        return preferred

    def land(self, camera: Any, x: float, y: float, record: Record) -> tuple[Triple, Triple]:
        """Return where a screen point meets a node's shape or plane: locally, and in the world."""
        # Users' shapes are flat and so are not tested here: nothing else can take the spares.
        line, local = self.line_through(camera, x, y), self._spare_line
        if not local.become(line, transform.peek_at_world(record, self._spare_matrix)):
            return (0.0, 0.0, 0.0), line.at(0.0)
        form = record.form
        t = INFINITY if form is None or form.low[2] == form.high[2] else form.meet(local)
        if t == INFINITY:
            t = 0.0 if local.dz == 0.0 else -local.z / local.dz
        return local.at(t), line.at(t)
