"""The compiler's helpers, without a run-time dependency on their package."""

from typing import TYPE_CHECKING

__all__ = ["i64", "mypyc_attr", "trait"]

if TYPE_CHECKING:
    from mypy_extensions import i64, mypyc_attr, trait
else:
    i64 = int

    def mypyc_attr(**_options: object) -> object:
        """Leave a class as it is: the options speak only to the compiler."""
        return lambda cls: cls

    def trait(cls: type) -> type:
        """Leave a class as it is. Compiled, only a trait can be a second base."""
        return cls
