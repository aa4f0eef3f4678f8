import io
import subprocess
import sys
from pathlib import Path

import pytest
from kit_scenes import box
from PIL import Image, ImageChops

from dispatcher import Stage
from dispatcher.testing import User
from scenegraph import Box, Circle, HitMap, Node, PerspectiveCamera, Rect, Scene

RED = (205, 0, 0)


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def colours(png):
    return {colour: count for count, colour in opened(png).getcolors(100_000)}


def test_every_pixel_is_what_pick_says():
    scene = Scene()
    port = box(scene, "port", 20, 5, 200, 40, clip=True, angle=0.1)
    box(port, "row", 100, -20, 300, 45, angle=0.3)
    scene.add(Node("chip", shape=Circle(300, 30, 25)))
    box(scene, "card", 400, 5, 60, 50)
    box(scene, "cover", 401, 0, 70, 58)
    box(scene, "speck", 430, 30, 1, 1)
    box(scene, "hair", 480, 10, 100, 1, angle=0.2)
    picture = HitMap(scene, scene.pick, area=(0, 0, 600, 60))
    points = [(x + 0.5, y + 0.5) for x in range(600) for y in range(60)]
    assert [p for p in points if picture.node_at(*p) is not scene.pick(*p)] == []
    with pytest.raises(ValueError, match="outside the hit map"):
        picture.node_at(-1, 0)


@pytest.mark.parametrize("y_up", [False, True])
def test_the_picture_is_the_way_up_that_the_screen_is(y_up):
    stage = Stage()
    stage.y_up = y_up
    low = box(stage.scene, "low", 0, 0, 600, 50)
    picture = User(stage).hit_map(area=Rect(0, 0, 600, 100))
    image = opened(picture.png())
    assert picture.node_at(100, 10) is low
    is_blank = [image.getpixel((150, y)) == (255, 255, 255) for y in (40, 115)]
    assert is_blank == [y_up, not y_up]


def test_a_missed_node_is_marked(tmp_path):
    stage = Stage()
    box(stage.scene, "deal", 20, 20, 120, 40)
    box(stage.scene, "toast <b>\n{0}", 0, 0, 300, 80)
    user = User(stage)
    plain, crossed = colours(user.hit_map().png()), colours(user.hit_map((9, 9)).png())
    outlined = colours(user.hit_map("deal").save(tmp_path / "map.png").read_bytes())
    assert RED not in plain
    assert 50 < crossed[RED] < 500 < outlined[RED]


def picture_of(name, width=600, height=60):
    scene = Scene()
    box(scene, name, 0, 0, width, height)
    return HitMap(scene, scene.pick, area=(0, 0, 600, 200)).png()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ä", "ö"),
        ("да", "не"),
        ("日本", "中国"),
        ("a\0", "a\1"),
        ("\ud800", "x"),
        ("</b>", "i</b>"),
    ],
    ids=ascii,
)
def test_different_names_look_different_whatever_fonts_there_are(one, other):
    assert picture_of(one) != picture_of(other)


@pytest.mark.parametrize(("width", "height"), [(70, 50), (22, 150)])
def test_a_name_is_folded_or_turned_to_stay_on_its_node(width, height):
    named, short = (opened(picture_of(name, width, height)) for name in ("queen of hearts", "q"))
    left, top, right, bottom = ImageChops.difference(named, short).getbbox()
    assert right - left <= width
    assert bottom - top <= height


def test_the_example_draws_its_map(tmp_path):
    example = Path(__file__).parents[2] / "examples" / "hit_map.py"
    subprocess.run([sys.executable, example, tmp_path / "map.png"], check=True)
    assert RED in colours((tmp_path / "map.png").read_bytes())


def test_it_looks_through_cameras_and_modals():
    stage = Stage()
    camera = PerspectiveCamera(60, 6, 0.1, 100)
    camera.position, camera.viewport = (0, 0, 5), (0, 0, 600, 100)
    stage.cameras = [camera]
    crate = stage.scene.add(Node("crate", shape=Box(2, 2, 2)))
    picture = User(stage).hit_map()
    assert (picture.area, picture.node_at(300, 50)) == (camera.viewport, crate)
    stage.push_modal(stage.scene.add(Node("menu")))
    assert User(stage).hit_map().node_at(300, 50) is None


@pytest.mark.parametrize("size", [0, 1e-3, 1e9])
def test_any_size_of_scene_gives_a_picture_of_readable_size(size):
    scene = Scene()
    box(scene, "backdrop", 0, 0, size, size / 8)
    assert 560 <= max(opened(scene._repr_png_()).size) <= 1000


def test_a_vast_backdrop_does_not_hide_what_is_marked():
    stage = Stage()
    box(stage.scene, "backdrop", -1e9, 0, 2e9, 50)
    deal = box(stage.scene, "deal", 0, 0, 40, 40)
    picture = User(stage).hit_map(deal)
    assert picture.node_at(20, 20) is deal
    assert RED in colours(picture.png())


def test_a_scene_draws_itself_without_the_dispatcher_and_needs_pillow_only_then():
    program = """if True:
        import sys
        from scenegraph import HitMap, Scene
        scene = Scene()
        assert "PIL" not in sys.modules
        sys.modules["PIL"] = None
        assert scene._repr_png_() is None
        try:
            HitMap(scene, scene.pick).png()
        except ImportError as error:
            print(*error.__notes__)
        del sys.modules["PIL"]
        assert scene._repr_png_().startswith(b"\\x89PNG")
        assert "dispatcher" not in sys.modules
    """
    output = subprocess.check_output([sys.executable, "-P", "-c", program], text=True)
    assert "needs Pillow" in output
