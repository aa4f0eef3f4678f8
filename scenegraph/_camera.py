"""Cameras: nodes that turn points of a view into rays, and world points into points of a view."""

import math
from functools import cached_property
from typing import Any, Generic, Self, SupportsFloat, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from scenegraph._arrays import read_only_matrix
from scenegraph._engine import transform
from scenegraph._engine.affine import Affine
from scenegraph._engine.lens import Lens
from scenegraph._engine.numbers import finite, quad, triple, vector3
from scenegraph._node import Node
from scenegraph._ray import Ray
from scenegraph._shapes import Rect
from scenegraph._values import Numbers, Vector3

_C = TypeVar("_C", bound="Camera")


class _Setting(Generic[_C]):
    """One number of a camera's lens. A bad value is refused and changes nothing."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, owner: type[_C], name: str) -> None:
        self._name = name

    @overload
    def __get__(self, camera: None, owner: type[_C]) -> Self: ...
    @overload
    def __get__(self, camera: _C, owner: type[_C]) -> float: ...
    def __get__(self, camera: _C | None, owner: type[_C]) -> Self | float:
        return self if camera is None else camera._settings[self._name]

    def __set__(self, camera: _C, value: SupportsFloat) -> None:
        camera._configure(**{**camera._settings, self._name: value})


class Camera(Node):
    """What both kinds of camera share. A camera looks down its own -z, with +y up.

    It need not be in the scene that it looks at. Normalized device coordinates (NDC) run from
    -1 to 1: x to the right, y up, and z from the near plane to the far one.
    """

    _looks_backwards = True
    _settings: dict[str, float]
    _viewport: Rect | None = None

    near: _Setting["Camera"] = _Setting("The distance to the nearest plane that is seen.")
    far: _Setting["Camera"] = _Setting("The distance to the farthest plane that is seen.")

    def __init__(self, *, viewport: Numbers | None = None, **node_keywords: Any) -> None:
        if type(self)._make_lens is Camera._make_lens:
            raise TypeError("Camera is abstract: use a PerspectiveCamera or an OrthographicCamera")
        super().__init__(**node_keywords)
        self.viewport = viewport

    def _configure(self, **given: SupportsFloat) -> None:
        settings = {name: finite(value, f"a camera's {name}") for name, value in given.items()}
        if settings["far"] <= settings["near"]:
            raise ValueError(
                "a camera's far ({far:g}) must be more than its near ({near:g})".format(**settings)
            )
        self._lens = self._make_lens(settings)
        self._settings = settings

    def _make_lens(self, settings: dict[str, float]) -> Lens:
        raise NotImplementedError

    @cached_property
    def _lens(self) -> Lens:
        # Copies and pickles carry the settings alone.
        return self._make_lens(self._settings)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_lens"}

    @property
    def viewport(self) -> Rect | None:
        """The part of the screen that the view fills. Set a `Rect` or `(x, y, width, height)`."""
        return self._viewport

    @viewport.setter
    def viewport(self, value: Numbers | None) -> None:
        area = None if value is None else Rect(*quad(value, "a viewport"))
        if area is not None and not (area.width and area.height):
            raise ValueError(f"a viewport needs a width and a height, not {area}")
        self._viewport = area

    @property
    def projection_matrix(self) -> NDArray[np.float64]:
        """The read-only matrix from the camera's own space to clip space, as in OpenGL."""
        return read_only_matrix(self._lens.entries())

    @property
    def matrix_world_inverse(self) -> NDArray[np.float64]:
        """The read-only view matrix, from world space to the camera's own."""
        record = self._scene_record
        inverse = Affine().relative_to(transform.world_of(record), transform.invertible(record))
        return read_only_matrix(inverse.entries())

    def ray(self, ndc_x: SupportsFloat, ndc_y: SupportsFloat) -> Ray:
        """Return the world ray through a point of the view, limited to the near and far planes.

        It starts at the camera, or for an orthographic one in the camera's own z = 0 plane.
        """
        transform.invertible(self._scene_record)
        x, y = finite(ndc_x, "ndc_x"), finite(ndc_y, "ndc_y")
        line = self._lens.line(self._scene_record, x, y, 1.0, 1.0)
        assert line is not None
        return Ray((line.x, line.y, line.z), (line.dx, line.dy, line.dz), line.near, line.far)

    def project(self, point: Numbers) -> Vector3:
        """Convert a world point to NDC."""
        return vector3(*self._lens.project(self.world_to_local(point)))

    def unproject(self, ndc: Numbers) -> Vector3:
        """Convert a point in NDC to world space."""
        return self.local_to_world(self._lens.unproject(triple(ndc, "ndc", 0.0)))


class PerspectiveCamera(Camera):
    """A camera in which far things are small. Other keywords are those of `Node`."""

    fov: _Setting[Camera] = _Setting("The vertical field of view, in degrees.")
    aspect: _Setting[Camera] = _Setting("The width of the view over its height.")

    def __init__(
        self,
        fov: SupportsFloat = 50,
        aspect: SupportsFloat = 1,
        near: SupportsFloat = 0.1,
        far: SupportsFloat = 2000,
        *,
        viewport: Numbers | None = None,
        **node_keywords: Any,
    ) -> None:
        super().__init__(viewport=viewport, **node_keywords)
        self._configure(fov=fov, aspect=aspect, near=near, far=far)

    def _make_lens(self, settings: dict[str, float]) -> Lens:
        if not 0 < settings["fov"] < 180:
            raise ValueError(f"fov must be between 0 and 180 degrees, not {settings['fov']:g}")
        for name in ("aspect", "near"):
            if settings[name] <= 0:
                raise ValueError(f"a camera's {name} must be above zero, not {settings[name]:g}")
        top = math.tan(math.radians(settings["fov"]) / 2)
        right = top * settings["aspect"]
        return Lens(True, (-right, right, top, -top), settings["near"], settings["far"])


class OrthographicCamera(Camera):
    """A camera with parallel rays. Other keywords are those of `Node`.

    `top` may be less than `bottom`, for a world whose y runs down. By default it sees 2000 units
    both ways along z, so a camera at z = 0 sees a flat scene.
    """

    left: _Setting[Camera] = _Setting("The x, in the camera's own space, of the view's left edge.")
    right: _Setting[Camera] = _Setting("The x of the view's right edge.")
    top: _Setting[Camera] = _Setting("The y of the view's top edge.")
    bottom: _Setting[Camera] = _Setting("The y of the view's bottom edge.")

    def __init__(
        self,
        left: SupportsFloat = -1,
        right: SupportsFloat = 1,
        top: SupportsFloat = 1,
        bottom: SupportsFloat = -1,
        near: SupportsFloat = -2000,
        far: SupportsFloat = 2000,
        *,
        viewport: Numbers | None = None,
        **node_keywords: Any,
    ) -> None:
        super().__init__(viewport=viewport, **node_keywords)
        self._configure(left=left, right=right, top=top, bottom=bottom, near=near, far=far)

    def _make_lens(self, settings: dict[str, float]) -> Lens:
        for one, other in (("left", "right"), ("top", "bottom")):
            if settings[one] == settings[other]:
                raise ValueError(f"a camera's {one} and {other} are both {settings[one]:g}")
        edges = (settings["left"], settings["right"], settings["top"], settings["bottom"])
        return Lens(False, edges, settings["near"], settings["far"])
