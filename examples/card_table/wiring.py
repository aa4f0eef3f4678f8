"""All of the table's input, for every host."""

import dispatcher as d

from .pieces import ROW_HEIGHT, Card, Row
from .table import Table


def wire(table: Table) -> None:
    on, world, deck, player = table.stage.events.on, table.world, table.deck, table.player

    def wire_card(card: Card, row: Row) -> None:
        on(d.PointerDown, lambda _: card.raise_to_top(), node=card)
        on(d.Activate, lambda _: table.choose(card), node=card)
        on(d.DragMove, lambda e: table.carry(card, e.delta), node=card)
        on(d.DragEnd, lambda _: table.put_down(card), node=card)
        on(d.DragCancel, lambda _: table.put_down(card), node=card)
        on(d.Tap, lambda _: table.take(card), node=row)

    for row in table.rows:
        wire_card(row.card, row)
    on(d.DragEnter, lambda e: table.invite(e.source), node=table.pile)
    on(d.DragLeave, lambda _: table.invite(None), node=table.pile)
    on(d.Drop, lambda e: table.play(e.source), node=table.pile)

    on(d.DragMove, lambda e: table.pan(e.delta), node=world)
    on(d.Wheel, lambda e: table.zoom(1.1**e.dy, e.world_position), node=world)
    on(d.Pinch, lambda e: table.zoom(e.scale, e.world_position), node=world)
    on(d.DragMove, lambda e: deck.scroll(e.delta.y), node=deck)
    on(d.Wheel, lambda e: deck.scroll(e.dy * ROW_HEIGHT), node=deck)

    on(d.TextInput, lambda e: player.type(e.text), node=player)
    on(d.TextComposition, lambda e: player.compose(e.text), node=player)
    on(d.KeyDown, lambda e: player.erase() if e.key == d.Key.BACKSPACE else None, node=player)

    on(d.Activate, lambda _: table.deal(), node=table.deal_button)
    on(d.Activate, lambda _: table.toggle_menu(), node=table.menu_button)
    on(d.Activate, lambda _: table.toggle_menu(), node=table.resume_button)
    on(d.Activate, lambda _: table.new_game(), node=table.new_game_button)
    on(d.Activate, lambda _: table.quit(), node=table.quit_button)
    table.stage.shortcut("Escape", table.toggle_menu, always=True)
    start = d.ControllerButton.START
    on(d.ControllerDown, lambda e: table.toggle_menu() if e.button is start else None, priority=-1)
