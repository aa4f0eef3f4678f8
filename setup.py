"""Compile the engines with mypyc. Everything else about the package is in pyproject.toml."""

import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

ENGINES = ("scenegraph/_engine", "dispatcher/core/_engine", "dispatcher/input/_engine")
# An editable install stays interpreted, so that no stale binary hides an edit.
BUILDING_COMMANDS = {"bdist_wheel", "build", "build_ext"}


class BuildAllOrNothing(build_ext):
    """Leave the same source to be interpreted where there is no working C compiler."""

    def run(self) -> None:
        """Build the extensions, or remove whatever part of them was built."""
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, FileNotFoundError) as error:
            print(f"scene-dispatcher will run interpreted: {error}", file=sys.stderr)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []


def extensions() -> list[Extension]:
    """Return the compiled modules that this command needs."""
    if BUILDING_COMMANDS.isdisjoint(sys.argv):
        return []
    from mypyc.build import mypycify

    paths = sorted(str(path) for engine in ENGINES for path in Path(engine).glob("[a-z]*.py"))
    # The modules that are not compiled may import extras, which are not here to be checked.
    arguments = ["--follow-imports=silent", *paths]
    group = "scenegraph._engine.shared"
    return mypycify(arguments, opt_level="3", debug_level="0", group_name=group)


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAllOrNothing})
