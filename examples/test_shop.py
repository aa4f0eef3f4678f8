"""Tests of a small shop screen. Copy this file, and put your own interface in `Shop`'s place.

Run it with `pytest`. The `user` fixture comes with the library, and acts on the `stage` fixture.
"""

import pytest

from dispatcher import Activate, DragCancel, DragEnd, DragMove, Drop, Key, Stage, TextInput
from dispatcher.testing import Recorder, Recording, Unreachable, monkey
from scenegraph import Node, Rect


class Shop:
    """Drag goods to the basket, type a coupon, and pay in a dialog."""

    def __init__(self):
        self.stage = Stage()
        self.basket, self.coupon, self.orders = [], "", []
        scene, on = self.stage.scene, self.stage.events.on

        on(Drop, self.put_in_basket, node=self.add(scene, "basket", 300, 20, 140, 100))
        field = self.add(scene, "coupon", 20, 140, 200, 32, focusable=True)
        on(TextInput, self.enter_coupon, node=field)
        on(Activate, self.ask, node=self.add(scene, "pay", 300, 140, 140, 32, focusable=True))
        self.add_goods("apple", 20)
        self.add_goods("pear", 100)

        self.dialog = self.add(scene, "dialog", 130, 50, 200, 100, visible=False)
        on(Activate, self.order, node=self.add(self.dialog, "yes", 20, 50, 70, 32, focusable=True))
        self.stage.shortcut("Escape", self.close_dialog, node=self.dialog)

    def add(self, parent, name, x, y, width, height, **flags):
        return parent.add(Node(name, position=(x, y), shape=Rect(0, 0, width, height), **flags))

    def add_goods(self, name, x):
        goods = self.add(self.stage.scene, name, x, 20, 60, 60)

        def follow(drag):
            goods.position = (goods.x + drag.delta.x, goods.y + drag.delta.y)

        def go_back(_event):
            goods.position = (x, 20)

        self.stage.events.on(DragMove, follow, node=goods)
        self.stage.events.on(DragEnd, go_back, node=goods)
        self.stage.events.on(DragCancel, go_back, node=goods)

    def put_in_basket(self, drop):
        self.basket.append(drop.source.name)

    def enter_coupon(self, event):
        self.coupon += event.text

    def ask(self, _event):
        if self.basket:
            self.dialog.visible = True
            self.stage.push_modal(self.dialog)

    def close_dialog(self):
        self.dialog.visible = False

    def order(self, _event):
        self.orders.append(self.basket)
        self.basket = []
        self.close_dialog()


@pytest.fixture
def shop():
    return Shop()


@pytest.fixture
def stage(shop):
    return shop.stage


def test_buying_an_apple(shop, user):
    user.drag("apple", to="basket")
    user.tap("pay")
    user.tap("dialog/yes")
    assert shop.orders == [["apple"]]


def test_the_dialog_keeps_clicks_from_the_shop_until_escape(shop, user):
    user.drag("pear", to="basket")
    user.tap("pay")
    with pytest.raises(Unreachable, match="outside the modal") as caught:
        user.tap("coupon")
    assert caught.value.culprit is shop.dialog
    user.press(Key.ESCAPE)
    assert user.can_reach("coupon")


def test_the_keyboard_alone_can_enter_a_coupon(shop, user):
    assert [node.name for node in user.tab_order()] == ["coupon", "pay"]
    user.press(Key.TAB)
    user.type("Half-Off")
    assert shop.coupon == "Half-Off"


def test_goods_that_are_taken_back_out_are_not_bought(user):
    drops = user.record_events(Drop, node="basket")
    with user.hold("apple") as hand:
        hand.move_to("basket")
        hand.move_by(0, 300)
    assert drops == []


def test_every_control_can_be_hit(user):
    assert user.audit() == []


def test_a_recorded_visit_plays_the_same_again(stage, user, tmp_path):
    # In your program, put the Recorder around the main loop, and keep the file with your tests.
    with Recorder(stage, tmp_path / "visit.jsonl"):
        user.drag("apple", to="basket")
        user.drag("pear", to="basket")
    shop = Shop()
    Recording.load(tmp_path / "visit.jsonl").replay(shop.stage)
    assert shop.basket == ["apple", "pear"]


def test_random_input_never_leaves_the_dialog_half_open():
    def check(stage):
        assert stage.scene.find("dialog").visible == (stage.modal is not None)

    monkey(lambda: Shop().stage, seed=1, check=check)
