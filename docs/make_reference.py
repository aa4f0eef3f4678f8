"""Write reference.md from the signatures and docstrings in the source."""

import ast
import importlib
import inspect
import sys
from enum import Enum
from functools import cache
from pathlib import Path

PAGE = Path(__file__).with_name("reference.md")
MODULES = (
    "scenegraph",
    "dispatcher.core",
    "dispatcher.input",
    "dispatcher.testing",
    *(f"dispatcher.adapters.{host}" for host in ("pygame", "pyglet", "qt", "tk")),
)
# Annotations that are as wide as they are only to let numpy's and pygame's values in.
PLAINER = {"SupportsFloat": "float", "SupportsIndex": "int", " | Any": "", ": Name": ": str"}
INTRODUCTION = """# API reference

Made from the docstrings by `python docs/make_reference.py`. Import the names of `dispatcher.core`
and `dispatcher.input` from `dispatcher`.
"""


@cache
def _statements(module: str) -> list[ast.stmt]:
    base = PAGE.parents[1].joinpath(*module.split("."))
    source = base / "__init__.py" if base.is_dir() else base.with_suffix(".py")
    return ast.parse(source.read_text(encoding="utf-8")).body


def _name(statement: ast.stmt) -> str:
    match statement:
        case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
            return name
        case ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]):
            return name
    return ""


def _definition(module: str, name: str) -> tuple[str, list[ast.stmt], int]:
    """Follow imports to the module, its statements, and the place among them that define a name."""
    statements = _statements(module)
    for place, statement in enumerate(statements):
        if _name(statement) == name:
            return module, statements, place
        if isinstance(statement, ast.ImportFrom) and name in [a.name for a in statement.names]:
            return _definition(statement.module or "", name)
    raise LookupError(f"{module} does not define {name}")


def _signature(name: str, function: ast.FunctionDef) -> str:
    arguments = ast.unparse(function.args)
    for first in ("self", "cls"):
        arguments = arguments.removeprefix(f"{first}, ").removeprefix(first)
    returned = ast.unparse(function.returns) if function.returns else "None"
    text = f"{name}({arguments})" + ("" if returned == "None" else f" -> {returned}")
    for ours, plain in PLAINER.items():
        text = text.replace(ours, plain)
    return text


def _doc(statements: list[ast.stmt], place: int) -> str:
    statement = statements[place]
    match statement, statements[place + 1 : place + 2]:
        case ast.ClassDef(body=[ast.Assign(value=ast.Constant(value=str(text))), *_]), _:
            return inspect.cleandoc(text)
        case ast.ClassDef() | ast.FunctionDef(), _:
            return ast.get_docstring(statement) or ""
        case _, [ast.Expr(value=ast.Constant(value=str(text)))]:
            return inspect.cleandoc(text)
        case ast.AnnAssign(value=ast.Call(args=[ast.Constant(value=str(text))])), _:
            return text
    return ""


def _member(statements: list[ast.stmt], place: int) -> str | None:
    statement, doc = statements[place], _doc(statements, place)
    name = _name(statement)
    if isinstance(statement, ast.FunctionDef):
        if not doc:
            return None
        is_property = "property" in [ast.unparse(d) for d in statement.decorator_list]
        title = name if is_property else _signature(name, statement)
    elif isinstance(statement, ast.AnnAssign):
        kind = ast.unparse(statement.annotation)
        title = name if kind.startswith(("_", "ClassVar")) else f"{name}: {kind}"
    else:
        return None
    body = "\n".join(f"  {line}" if line else "" for line in doc.splitlines()).strip()
    return f"- `{title}` {body}".rstrip()


def _class(name: str, kind: type, public: set[str]) -> list[str]:
    if issubclass(kind, Enum):
        return [", ".join(f"`{member}`" for member in kind.__members__)]
    ours = [k for k in kind.__mro__ if k.__module__.startswith(("scenegraph", "dispatcher"))]
    named = [base for base in ours[1:] if base.__name__ in public]
    lines = [f"Has all of `{named[0].__name__}`.\n"] if named else []
    listed = {"type"} if named else set()
    for owner in [k for k in ours if not named or k not in named[0].__mro__]:
        _, statements, place = _definition(owner.__module__, owner.__name__)
        body = statements[place].body  # type: ignore[attr-defined]
        for at, statement in enumerate(body):
            label = _name(statement)
            if label == "__init__" and owner is kind:
                lines.insert(0, f"`{_signature(name, statement)}`\n")
            elif label[:1].isalpha() and label not in listed and (entry := _member(body, at)):
                lines.append(entry)
                listed.add(label)
    return lines


def render() -> str:
    """Return the page."""
    modules = [importlib.import_module(name) for name in MODULES]
    public = {name for module in modules for name in module.__all__}
    parts = [INTRODUCTION]
    for module in modules:
        parts.append(f"## {module.__name__}\n\n{inspect.getdoc(module)}\n")
        for name in sorted(module.__all__):
            _, statements, place = _definition(module.__name__, name)
            statement = statements[place]
            parts.append(f"### {name}\n")
            if isinstance(statement, ast.FunctionDef):
                parts.append(f"`{_signature(name, statement)}`\n")
            parts.append(_doc(statements, place) + "\n")
            if isinstance(statement, ast.ClassDef):
                parts.append("\n".join(_class(name, getattr(module, name), public)) + "\n")
    return "\n".join(part for part in parts if part.strip()).replace("\n\n\n", "\n\n")


if __name__ == "__main__":
    if sys.argv[1:] == ["--check"]:
        is_current = PAGE.read_text(encoding="utf-8") == render()
        sys.exit(0 if is_current else "reference.md is out of date: run docs/make_reference.py")
    PAGE.write_text(render(), encoding="utf-8")
