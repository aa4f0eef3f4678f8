"""Compile the engines with mypyc. Everything else about the package is in pyproject.toml."""

import ast
import json
import re
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

ENGINES = ("scenegraph/_engine", "dispatcher/core/_engine", "dispatcher/input/_engine")
PUBLIC_AND_COMPILED = ("event", "handles", "hot_methods", "spot")
# An editable install stays interpreted, so that no stale binary hides an edit.
BUILDING_COMMANDS = {"bdist_wheel", "build", "build_ext"}
# mypyc's error handling makes small functions look too large for GCC to inline.
LINUX_FLAGS = ["-fno-plt", "--param=max-inline-insns-auto=120", "--param=inline-unit-growth=100"]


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


def restore_introspection(generated: Path, sources: list[str]) -> None:
    """Make `help()` and `vars()` work on the public compiled classes as they do on plain ones.

    This depends on how mypyc lays out its C, which is why pyproject.toml pins its minor version.
    """
    code = generated.read_text(encoding="utf-8")
    for module in map(Path, sources):
        if module.stem in PUBLIC_AND_COMPILED:
            code = with_docstrings(code, module)
    # This member hides the getter that makes an instance's dictionary on demand.
    code = re.sub(r'\{"__dict__", T_OBJECT_EX, .*\n', "", code)
    generated.write_text(code, encoding="utf-8")


def with_docstrings(code: str, module: Path) -> str:
    """Return generated C with a module's docstrings, which mypyc leaves out."""
    for cls in ast.parse(module.read_text(encoding="utf-8")).body:
        if not isinstance(cls, ast.ClassDef):
            continue
        owner = f"{module.stem}___{cls.name}"
        for node in [cls, *cls.body]:
            if not isinstance(node, ast.ClassDef | ast.FunctionDef) or not ast.get_docstring(node):
                continue
            if node is cls:
                place = rf"(CPyType_{owner}_template_ = [^;]*?PyDoc_STR\(\"[^\n]*\")"
            elif node.decorator_list:
                place = rf"({owner}_get_{node.name},\s+[^,]+,\s+)NULL"
            else:
                place = rf"(CPyPy_{owner}___{node.name},\s+METH_[^\n]*\")"
            text = json.dumps(ast.get_docstring(node), ensure_ascii=False).replace("\\", "\\\\")
            code = re.sub(place, rf"\1 {text}", code, count=1)
    return code


def extensions() -> list[Extension]:
    """Return the compiled modules that this command needs."""
    if BUILDING_COMMANDS.isdisjoint(sys.argv):
        return []
    from mypyc.build import mypycify

    paths = sorted(str(path) for engine in ENGINES for path in Path(engine).glob("[a-z]*.py"))
    # The modules that are not compiled may import extras, which are not here to be checked.
    arguments = ["--follow-imports=silent", *paths]
    group = "scenegraph._engine.shared"
    built = mypycify(arguments, opt_level="3", debug_level="0", group_name=group)
    restore_introspection(Path("build/scenegraph/_engine/__native_shared.c"), paths)
    if sys.platform == "linux":
        for extension in built:
            extension.extra_compile_args = [*extension.extra_compile_args, *LINUX_FLAGS]
    return built


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAllOrNothing})
