"""The table, played through its real input routing with no window."""

import pytest

from dispatcher import ControllerButton, Key
from dispatcher.testing import Unreachable, User, monkey

from .pen import Text
from .picture import picture
from .pieces import ROW_HEIGHT
from .table import HAND_SIZE, Table
from .wiring import wire

BARE_FELT = (600, 300)


def new_table(y_up=False):
    table = Table(seed=4)
    table.stage.y_up = y_up
    wire(table)
    return table


@pytest.fixture(params=[False, True], ids=["y down", "y up"])
def table(request):
    return new_table(request.param)


@pytest.fixture
def user(table):
    return User(table.stage)


def press_pad(stage, *buttons):
    for button in buttons:
        stage.controller_down(button)
        stage.controller_up(button)


def test_every_card_in_the_hand_can_be_reached(table, user):
    assert [user.can_reach(card) for card in table.hand] == [True] * HAND_SIZE


def test_a_press_raises_a_card_over_its_neighbour(table, user):
    under, over = table.hand[:2]
    overlap = table.stage.to_screen(under, (40, 0))
    assert table.stage.pick(*overlap) is over
    user.tap(under)
    assert table.stage.pick(*overlap) is under


def test_the_pile_invites_a_dragged_card_and_takes_it(table, user):
    card = table.hand[2]
    with user.hold(card) as press:
        press.move_to(table.pile)
        assert (card.is_lifted, table.pile.is_inviting) == (True, True)
    assert (table.played, table.score) == ([card], 1)
    assert (card.is_lifted, table.pile.is_inviting) == (False, False)


def test_following_suit_scores_five(table, user):
    spades = [card for card in table.hand if card.suit == "spades"]
    for card in spades[:2]:
        user.drag(card, to=table.pile)
    assert table.score == 1 + 5


def test_escape_in_the_middle_of_a_drag_plays_nothing(table, user):
    card = table.hand[0]
    with user.hold(card) as press:
        press.move_to(table.pile)
        user.press(Key.ESCAPE)
    assert (table.played, card.is_lifted, table.pile.is_inviting) == ([], False, False)


def test_a_row_is_out_of_reach_until_it_is_scrolled_to(table, user):
    row = table.deck.content.children[15]
    with pytest.raises(Unreachable):
        user.tap(row)
    user.wheel(table.deck, dy=-3)
    user.tap(row)
    assert table.hand[-1] is row.card


def test_dragging_a_row_scrolls_the_list_and_takes_no_card(table, user):
    upwards = 2 * ROW_HEIGHT * (1 if table.stage.y_up else -1)
    user.drag(table.deck.content.children[5], by=(0, upwards))
    assert table.deck.content.y == pytest.approx(-2 * ROW_HEIGHT)
    assert len(table.hand) == HAND_SIZE


def test_the_world_pans_and_zooms_under_a_still_hud(table, user):
    stage = table.stage
    button, pile = stage.to_screen(table.deal_button), stage.to_screen(table.pile)
    user.drag(BARE_FELT, by=(-50, 20))
    assert stage.to_screen(table.pile) == pytest.approx((pile.x - 50, pile.y + 20))
    user.wheel(stage.to_screen(table.pile), dy=3)
    assert stage.to_screen(table.pile, (100, 0)) == pytest.approx(
        (pile.x - 50 + 100 * 1.1**3, pile.y + 20)
    )
    assert stage.to_screen(table.deal_button) == button


def test_a_card_follows_the_pointer_at_any_zoom(table, user):
    user.pinch(BARE_FELT, scale=0.7)
    card = table.hand[3]
    before = table.stage.to_screen(card)
    user.drag(card, by=(60, 10))
    assert table.camera.scale.x == pytest.approx(1 / 0.7)
    assert table.stage.to_screen(card) == pytest.approx((before.x + 60, before.y + 10))


def test_the_typed_name_is_shown_with_the_score(table, user):
    user.tap("player")
    user.type("Zoë x")
    user.press(Key.BACKSPACE, Key.BACKSPACE)
    assert "Zoë: 0" in [mark.string for mark in picture(table) if isinstance(mark, Text)]


def test_the_menu_keeps_input_to_itself_and_gives_the_focus_back(table, user):
    user.tap("player")
    user.press(Key.ESCAPE)
    assert [node.name for node in user.tab_order()] == ["Resume", "New game", "Quit"]
    with pytest.raises(Unreachable):
        user.tap("Deal")
    user.press(Key.ESCAPE)
    assert table.stage.focused is table.player


def test_the_keyboard_alone_plays_a_card(table, user):
    second = table.hand[1]
    user.press(Key.TAB, Key.TAB, Key.ENTER, Key.ENTER)
    assert table.played == [second]
    assert table.stage.focused in table.hand


def test_a_gamepad_alone_starts_a_new_game(table, user):
    user.drag(table.hand[0], to=table.pile)
    press_pad(table.stage, ControllerButton.START, ControllerButton.DPAD_DOWN, ControllerButton.A)
    assert (table.score, table.played, len(table.hand)) == (0, [], HAND_SIZE)
    assert table.stage.modal is None


def test_random_input_never_loses_a_card():
    tables = {}

    def make_stage():
        table = new_table()
        tables[table.stage] = table
        return table.stage

    def all_cards_are_somewhere(stage):
        table = tables[stage]
        assert len(table.hand) + len(table.played) + len(table.deck.content.children) == 52

    monkey(make_stage, seed=1, steps=500, check=all_cards_are_somewhere)
