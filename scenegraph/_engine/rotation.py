"""Conversions between quaternions, Euler angles and rotation matrices, as three.js does them."""

import math
from typing import Any, Final

from scenegraph._engine.numbers import INFINITY, Quad, Triple, quad, triple

Basis = tuple[Triple, Triple, Triple]
"""The three rows of a rotation matrix."""

ORDERS: Final = ("XYZ", "YXZ", "ZXY", "ZYX", "YZX", "XZY")
_EVEN_ORDERS: Final = ("XYZ", "YZX", "ZXY")
_GIMBAL_LOCK: Final = 0.9999999
_ROUNDING: Final = 1e-15
_PARALLEL: Final = 1e-8


def checked_order(order: object) -> str:
    if not isinstance(order, str) or order not in ORDERS:
        raise ValueError(f"Euler order must be one of {', '.join(ORDERS)}, not {order!r}")
    return order


def length(vector: Triple) -> float:
    return math.hypot(vector[0], vector[1], vector[2])


def cross(a: Triple, b: Triple) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def divided(vector: Triple, divisor: float) -> Triple:
    return vector[0] / divisor, vector[1] / divisor, vector[2] / divisor


def unit_vector(value: Any, what: str) -> Triple:
    vector = triple(value, what, 0.0)
    size = length(vector)
    if size == 0.0:
        raise ValueError(f"{what} is zero, so it has no direction")
    if size == INFINITY:
        raise ValueError(f"{what} is too large: its length overflows")
    return divided(vector, size)


def unit_quaternion(value: Any) -> Quad:
    x, y, z, w = quad(value, "quaternion")
    size = math.hypot(x, y, z, w)
    if size == 0.0:
        raise ValueError("quaternion is zero, which is no rotation; use (0, 0, 0, 1) for no turn")
    if size == INFINITY:
        raise ValueError("quaternion is too large: its length overflows")
    return x / size, y / size, z / size, w / size


def product(a: Quad, b: Quad) -> Quad:
    ax, ay, az, aw = a
    bx, by, bz, bw = b
    return (
        ax * bw + aw * bx + ay * bz - az * by,
        ay * bw + aw * by + az * bx - ax * bz,
        az * bw + aw * bz + ax * by - ay * bx,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def about_axis(axis: Triple, angle: float) -> Quad:
    sine = math.sin(angle / 2.0)
    return axis[0] * sine, axis[1] * sine, axis[2] * sine, math.cos(angle / 2.0)


def from_euler(angles: Triple, order: str) -> Quad:
    x, y, z = angles
    if x == 0.0 and y == 0.0:
        return about_axis((0.0, 0.0, 1.0), z)
    turn = (0.0, 0.0, 0.0, 1.0)
    for axis in order:
        if axis == "X":
            turn = product(turn, about_axis((1.0, 0.0, 0.0), x))
        elif axis == "Y":
            turn = product(turn, about_axis((0.0, 1.0, 0.0), y))
        else:
            turn = product(turn, about_axis((0.0, 0.0, 1.0), z))
    return turn


def to_euler(turn: Quad, order: str) -> Triple:
    """Return the angles about x, y and z. At gimbal lock the first axis takes the whole turn."""
    rows = [[row[0], row[1], row[2]] for row in to_basis(turn)]
    first, middle, last = ["XYZ".index(axis) for axis in order]
    sign = 1.0 if order in _EVEN_ORDERS else -1.0
    sine = max(-1.0, min(1.0, sign * rows[first][last]))
    angles = [0.0, 0.0, 0.0]
    angles[middle] = math.asin(sine)
    # Adding zero turns -0.0 into 0.0, so that a half turn reads as pi and never as -pi.
    if abs(sine) < _GIMBAL_LOCK:
        angles[first] = math.atan2(-sign * rows[middle][last] + 0.0, rows[last][last])
        angles[last] = math.atan2(-sign * rows[first][middle] + 0.0, rows[first][first])
    else:
        angles[first] = math.atan2(sign * rows[last][middle] + 0.0, rows[middle][middle])
    return angles[0], angles[1] + 0.0, angles[2]


def _snapped(entry: float) -> float:
    # Quarter turns must be exact, or turned tiles would overlap and leave gaps along their edges.
    size = abs(entry)
    if size < _ROUNDING:
        return 0.0
    if size > 1.0 - _ROUNDING:
        return 1.0 if entry > 0.0 else -1.0
    return entry


def to_basis(turn: Quad) -> Basis:
    x, y, z, w = turn
    xx, yy, zz = 2.0 * x * x, 2.0 * y * y, 2.0 * z * z
    xy, xz, yz = 2.0 * x * y, 2.0 * x * z, 2.0 * y * z
    wx, wy, wz = 2.0 * w * x, 2.0 * w * y, 2.0 * w * z
    return (
        (_snapped(1.0 - yy - zz), _snapped(xy - wz), _snapped(xz + wy)),
        (_snapped(xy + wz), _snapped(1.0 - xx - zz), _snapped(yz - wx)),
        (_snapped(xz - wy), _snapped(yz + wx), _snapped(1.0 - xx - yy)),
    )


def from_axes(x_axis: Triple, y_axis: Triple, z_axis: Triple) -> Quad:
    """Return the rotation that takes the coordinate axes to these three unit vectors."""
    xx, yx, zx = x_axis
    xy, yy, zy = y_axis
    xz, yz, zz = z_axis
    if xx + yy + zz > 0.0:
        turn = (zy - yz, xz - zx, yx - xy, 1.0 + xx + yy + zz)
    elif xx > yy and xx > zz:
        turn = (1.0 + xx - yy - zz, xy + yx, xz + zx, zy - yz)
    elif yy > zz:
        turn = (xy + yx, 1.0 + yy - xx - zz, yz + zy, xz - zx)
    else:
        turn = (xz + zx, yz + zy, 1.0 + zz - xx - yy, yx - xy)
    return unit_quaternion(turn)


def axes_facing(forward: Triple, up: Triple) -> Basis:
    """Return x, y and z axes with z along `forward` and y leaning to `up`, both of unit length."""
    side = cross(up, forward)
    if length(side) < _PARALLEL:
        side = cross((0.0, 0.0, 1.0) if abs(up[2]) < 0.5 else (1.0, 0.0, 0.0), forward)
        side = divided(side, -1.0 if dot(up, forward) > 0.0 else 1.0)
    x_axis = divided(side, length(side))
    return x_axis, cross(forward, x_axis), forward
