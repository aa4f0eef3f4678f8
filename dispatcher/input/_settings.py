"""The thresholds that tell gestures apart."""

from typing import Any

import attrs

from scenegraph._engine.numbers import non_negative


def _check(_settings: object, field: "attrs.Attribute[float]", value: Any) -> None:
    number = non_negative(value, field.name)
    if field.name == "dead_zone" and number >= 1:
        raise ValueError(f"dead_zone must be below 1, not {value!r}")


@attrs.define(kw_only=True)
class Settings:
    """A Stage's thresholds, in screen pixels and in the seconds given to `update`."""

    drag_distance: float = attrs.field(default=8.0, validator=_check)
    """A press that moves further than this may become a drag, and is no long press."""
    long_press_time: float = attrs.field(default=0.5, validator=_check)
    """How long a press must be held."""
    multi_tap_time: float = attrs.field(default=0.4, validator=_check)
    """The longest pause between two taps that count together."""
    multi_tap_distance: float = attrs.field(default=8.0, validator=_check)
    """How far apart two taps may be and count together."""
    dead_zone: float = attrs.field(default=0.15, validator=_check)
    """The share of a controller axis that reads as 0. The rest is stretched to reach 1."""
