"""The `mypyc_attr` decorator, without a run-time dependency on the compiler's helpers."""

from typing import TYPE_CHECKING

__all__ = ["mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**_options: object) -> object:
        """Leave a class as it is: the options speak only to the compiler."""
        return lambda cls: cls
