"""The card table in pygame."""

import functools

import pygame

from dispatcher.adapters.pygame import PygameAdapter

from .pen import Fill, Text
from .picture import picture
from .table import HEIGHT, TITLE, WIDTH, Table

# pygame's polygons have hard edges, so they are drawn large and scaled down.
FINE = 2


def run(table: Table) -> None:
    pygame.init()
    pygame.display.set_caption(TITLE)
    pygame.key.set_repeat(400, 35)  # So that a held Tab or arrow goes on moving the focus.
    screen = pygame.display.set_mode((WIDTH, HEIGHT))
    canvas = pygame.Surface((WIDTH * FINE, HEIGHT * FINE))
    adapter = PygameAdapter(table.stage, text_only_while_typing=True)
    clock, shown = pygame.time.Clock(), None
    while table.is_open:
        for event in pygame.event.get():
            if not adapter.feed(event) and event.type == pygame.QUIT:
                table.quit()
        table.stage.update(clock.tick(60) / 1000)
        if (marks := picture(table)) != shown:
            shown = marks
            for mark in marks:
                draw(canvas, mark)
            pygame.transform.smoothscale(canvas, (WIDTH, HEIGHT), screen)
        pygame.display.flip()
    pygame.quit()


def draw(canvas: pygame.Surface, mark: Fill | Text) -> None:
    if isinstance(mark, Fill):
        pygame.draw.polygon(canvas, mark.color, [(x * FINE, y * FINE) for x, y in mark.points])
        return
    image = font(mark.pixels * FINE, mark.is_bold).render(mark.string, True, mark.color)
    if mark.angle:
        image = pygame.transform.rotozoom(image, mark.angle, 1)
    anchor = "center" if mark.is_centered else "midleft"
    canvas.blit(image, image.get_rect(**{anchor: (mark.x * FINE, mark.y * FINE)}))


@functools.cache
def font(pixels: int, is_bold: bool) -> pygame.font.Font:
    return pygame.font.SysFont("dejavusans,verdana,arial", pixels, is_bold)
