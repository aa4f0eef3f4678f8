import inspect
import pydoc
import subprocess
import sys

import pytest

import scenegraph

PUBLIC = """
    Box Camera Circle Euler Hit HitMap Layers Mask Node OrthographicCamera PerspectiveCamera Polygon
    Quaternion Ray Rect Scene Shape Sphere Vector2 Vector3 set_positions world_matrices
"""


def test_the_export_list_is_every_public_name():
    assert scenegraph.__all__ == PUBLIC.split()
    assert {name for name in vars(scenegraph) if name[0].isalpha()} == set(PUBLIC.split())


@pytest.mark.parametrize("name", scenegraph.__all__)
def test_help_shows_the_docstring_of_each_name_and_member(name):
    thing = getattr(scenegraph, name)
    members = [
        member
        for label, member in inspect.getmembers(thing)
        if not label.startswith("_")
        and (inspect.isfunction(member) or isinstance(member, property))
    ]
    page = pydoc.render_doc(thing, renderer=pydoc.plaintext)
    for member in [thing, *members]:
        assert member.__doc__.splitlines()[0] in page


def test_help_explains_the_settings_of_a_camera():
    page = pydoc.render_doc(scenegraph.PerspectiveCamera, renderer=pydoc.plaintext)
    assert "The vertical field of view, in degrees." in page


def test_the_scene_graph_loads_neither_the_dispatcher_nor_an_extra():
    program = "import sys, scenegraph; print({'dispatcher', 'PIL', 'pygame'} & set(sys.modules))"
    printed = subprocess.check_output([sys.executable, "-P", "-c", program], text=True)
    assert printed.strip() == "set()"
