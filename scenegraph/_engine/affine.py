"""A 4x4 matrix whose last row is (0, 0, 0, 1), held as twelve floats."""

import math
from typing import Final, final

from scenegraph._engine import rotation
from scenegraph._engine.numbers import Quad, Triple

# Adding this leaves a float no bits for a fraction.
_ROUNDER: Final = 6755399441055744.0


# Not `acyclic`: mypyc corrupts the heap when it frees such an object within 50 nested others.
@final
class Affine:
    """Starts as the identity. `xy` is the entry in row x and column y; `tx` is a translation."""

    __slots__ = (
        "is_shift", "packed", "tx", "ty", "tz", "xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy",
        "zz",
    )  # fmt: skip

    def __init__(self) -> None:
        # Whether the linear part is the identity, so that a pick need not read it.
        self.is_shift = True
        self.tx = self.ty = self.tz = 0.0
        self.xx = self.yy = self.zz = 1.0
        self.xy = self.xz = self.yx = self.yz = self.zx = self.zy = 0.0
        # The linear part as array bytes, which bulk reads cache here. Empty when out of date.
        self.packed = b""

    def entries(self) -> list[float]:
        """Return all sixteen entries, row by row."""
        return [
            self.xx, self.xy, self.xz, self.tx,
            self.yx, self.yy, self.yz, self.ty,
            self.zx, self.zy, self.zz, self.tz,
            0.0, 0.0, 0.0, 1.0,
        ]  # fmt: skip

    def set_entries(self, entries: list[float]) -> None:
        self.set_linear(
            (entries[0], entries[1], entries[2]),
            (entries[4], entries[5], entries[6]),
            (entries[8], entries[9], entries[10]),
        )
        self.set_translation((entries[3], entries[7], entries[11]))

    def set_translation(self, translation: Triple) -> None:
        self.tx, self.ty, self.tz = translation

    def set_linear(self, x_row: Triple, y_row: Triple, z_row: Triple) -> None:
        if self.packed and not (
            _same(x_row, self.xx, self.xy, self.xz)
            and _same(y_row, self.yx, self.yy, self.yz)
            and _same(z_row, self.zx, self.zy, self.zz)
        ):
            self.packed = b""
        self.xx, self.xy, self.xz = x_row
        self.yx, self.yy, self.yz = y_row
        self.zx, self.zy, self.zz = z_row
        self.is_shift = (
            _same(x_row, 1.0, 0.0, 0.0)
            and _same(y_row, 0.0, 1.0, 0.0)
            and _same(z_row, 0.0, 0.0, 1.0)
        )

    def set_rotation_and_scale(self, turn: Quad, scale: Triple) -> None:
        x_row, y_row, z_row = rotation.to_basis(turn)
        self.set_linear(_scaled(x_row, scale), _scaled(y_row, scale), _scaled(z_row, scale))

    def set_product(self, a: "Affine", b: "Affine") -> None:
        translation = a.apply((b.tx, b.ty, b.tz))
        self.set_linear(
            b._times_row(a.xx, a.xy, a.xz),
            b._times_row(a.yx, a.yy, a.yz),
            b._times_row(a.zx, a.zy, a.zz),
        )
        self.set_translation(translation)

    def _times_row(self, x: float, y: float, z: float) -> Triple:
        return (
            x * self.xx + y * self.yx + z * self.zx,
            x * self.xy + y * self.yy + z * self.zy,
            x * self.xz + y * self.yz + z * self.zz,
        )

    def apply_linear(self, step: Triple) -> Triple:
        x, y, z = step
        return (
            self.xx * x + self.xy * y + self.xz * z,
            self.yx * x + self.yy * y + self.yz * z,
            self.zx * x + self.zy * y + self.zz * z,
        )

    def apply(self, point: Triple) -> Triple:
        x, y, z = self.apply_linear(point)
        return x + self.tx, y + self.ty, z + self.tz

    def is_identity(self) -> bool:
        return self.is_shift and self.tx == 0.0 and self.ty == 0.0 and self.tz == 0.0

    def is_whole_shift(self) -> bool:
        """Return whether this only moves by whole numbers, which rounds no pixel's place."""
        return self.is_shift and _is_whole(self.tx) and _is_whole(self.ty)

    def flat_stretch(self) -> float:
        """Return about how much this magnifies lengths in the xy plane."""
        return math.sqrt(
            0.5 * (self.xx * self.xx + self.yx * self.yx + self.zx * self.zx)
            + 0.5 * (self.xy * self.xy + self.yy * self.yy + self.zy * self.zy)
        )

    def determinant(self) -> float:
        return (
            self.xx * (self.yy * self.zz - self.yz * self.zy)
            + self.xy * (self.yz * self.zx - self.yx * self.zz)
            + self.xz * (self.yx * self.zy - self.yy * self.zx)
        )

    def undo_linear(self, step: Triple, determinant: float) -> Triple:
        """Invert `apply_linear`. Dividing last keeps whole-number answers exact."""
        x, y, z = step
        xx, xy, xz = self.xx, self.xy, self.xz
        yx, yy, yz = self.yx, self.yy, self.yz
        zx, zy, zz = self.zx, self.zy, self.zz
        scaled = (
            (yy * zz - yz * zy) * x + (xz * zy - xy * zz) * y + (xy * yz - xz * yy) * z,
            (yz * zx - yx * zz) * x + (xx * zz - xz * zx) * y + (xz * yx - xx * yz) * z,
            (yx * zy - yy * zx) * x + (xy * zx - xx * zy) * y + (xx * yy - xy * yx) * z,
        )
        return scaled[0] / determinant, scaled[1] / determinant, scaled[2] / determinant

    def undo(self, point: Triple, determinant: float) -> Triple:
        """Invert `apply`, given this matrix's determinant, which must not be zero."""
        step = (point[0] - self.tx, point[1] - self.ty, point[2] - self.tz)
        return self.undo_linear(step, determinant)

    def columns(self) -> tuple[Triple, Triple, Triple]:
        return (self.xx, self.yx, self.zx), (self.xy, self.yy, self.zy), (self.xz, self.yz, self.zz)

    def relative_to(self, frame: "Affine", determinant: float) -> "Affine":
        """Return `inverse(frame) * self`, given the determinant of `frame`."""
        x_axis, y_axis, z_axis = self.columns()
        xx, yx, zx = frame.undo_linear(x_axis, determinant)
        xy, yy, zy = frame.undo_linear(y_axis, determinant)
        xz, yz, zz = frame.undo_linear(z_axis, determinant)
        result = Affine()
        result.set_linear((xx, xy, xz), (yx, yy, yz), (zx, zy, zz))
        result.set_translation(frame.undo((self.tx, self.ty, self.tz), determinant))
        return result

    def scale(self) -> Triple:
        """Return the length of each column. A mirroring is put on x alone."""
        x_axis, y_axis, z_axis = self.columns()
        sign = -1.0 if self.determinant() < 0.0 else 1.0
        return sign * rotation.length(x_axis), rotation.length(y_axis), rotation.length(z_axis)

    def turn(self, otherwise: Quad) -> Quad:
        """Return the rotation that is left without `scale()`, or `otherwise` if an axis is zero."""
        x, y, z = self.scale()
        if x == 0.0 or y == 0.0 or z == 0.0:
            return otherwise
        x_axis, y_axis, z_axis = self.columns()
        return rotation.from_axes(
            rotation.divided(x_axis, x), rotation.divided(y_axis, y), rotation.divided(z_axis, z)
        )


def _is_whole(number: float) -> bool:
    return (number + _ROUNDER) - _ROUNDER == number


def _scaled(row: Triple, scale: Triple) -> Triple:
    return row[0] * scale[0], row[1] * scale[1], row[2] * scale[2]


def _same(row: Triple, x: float, y: float, z: float) -> bool:
    return row[0] == x and row[1] == y and row[2] == z
