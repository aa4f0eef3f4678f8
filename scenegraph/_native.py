"""The compiler's `mypyc_attr` and `i64`, without a run-time dependency on its helpers."""

from typing import TYPE_CHECKING

__all__ = ["i64", "mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import i64, mypyc_attr
else:
    i64 = int

    def mypyc_attr(**_options: object) -> object:
        """Leave a class as it is: the options speak only to the compiler."""
        return lambda cls: cls
