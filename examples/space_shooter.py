"""A headless space shooter whose systems talk only through typed events.

python examples/space_shooter.py [--trace]
"""

import argparse
import functools
import threading
from contextlib import nullcontext
from dataclasses import dataclass

from dispatcher import Event, EventDispatcher, NodeExited, Receiver
from scenegraph import Circle, Node

FRAME = 0.1
BULLET_SPEED = 200
RELOAD_SECONDS = 0.5


class Body(Node):
    def __init__(
        self, name: str, x: float, y: float, speed: float, health: int = 1, bounty: int = 0
    ) -> None:
        super().__init__(name, position=(x, y), shape=Circle(0, 0, 15))
        self.speed, self.health, self.bounty = speed, health, bounty


@dataclass(frozen=True)
class EnemySighted:
    name: str
    lane: float
    health: int
    has_shield: bool = False


@dataclass(frozen=True)
class Reloaded:
    pass


@dataclass(frozen=True)
class Moved:
    body: Body
    distance: float


@dataclass(frozen=True)
class Collision:
    bullet: Body
    enemy: Body


@dataclass(frozen=True)
class Damage(Event):
    victim: Body
    amount: int


@dataclass(frozen=True)
class Died:
    body: Body


WAVE = [
    EnemySighted("scout", lane=0, health=1),
    EnemySighted("raider", lane=50, health=2),
    EnemySighted("flagship", lane=100, health=3, has_shield=True),
]


class Physics:
    """Moves bodies and reports what touches. It knows nothing of health or score."""

    def __init__(self, events: EventDispatcher, bullets: Node, enemies: Node) -> None:
        self.events, self.bullets, self.enemies = events, bullets, enemies

    def step(self) -> None:
        for body in (*self.bullets.children, *self.enemies.children):
            assert isinstance(body, Body)
            body.y += body.speed * FRAME
            self.events.post(Moved(body, abs(body.speed) * FRAME))
        for bullet in self.bullets.children:
            for hit in self.events.scene.pick_all(bullet.x, bullet.y):
                if hit.parent is self.enemies:
                    assert isinstance(bullet, Body)
                    assert isinstance(hit, Body)
                    self.events.emit(Collision(bullet, hit))


class Combat(Receiver):
    """Turns collisions into damage, and damage into deaths."""

    def __init__(self, events: EventDispatcher) -> None:
        self.events = events
        events.subscribe(Collision, self)
        events.subscribe(Damage, self)

    @functools.singledispatchmethod
    def receive(self, event: object) -> None:
        raise NotImplementedError(event)

    @receive.register
    def _(self, collision: Collision) -> None:
        self.events.defer(collision.bullet.detach)
        # Aimed at the enemy, so that its own listeners can stop it before it gets back here.
        self.events.emit(Damage(collision.enemy, 1), target=collision.enemy)

    @receive.register
    def _(self, damage: Damage) -> None:
        damage.victim.health -= damage.amount
        if damage.victim.health <= 0:
            # Deferred, so that whoever hears of the death still finds the body in the scene.
            self.events.defer(damage.victim.detach)
            self.events.emit(Died(damage.victim))


class Hud:
    """Keeps the score."""

    def __init__(self, events: EventDispatcher) -> None:
        self.score = self.moves = self.batches = self.removed = 0
        self.kills: list[str] = []
        events.on(Died, self.count_kill, owner=self)
        events.on(Moved, self.redraw, batch=True, owner=self)
        events.on(NodeExited, self.count_removal, owner=self)

    def count_kill(self, death: Died) -> None:
        self.score += death.body.bounty
        self.kills.append(death.body.path)

    def redraw(self, moves: list[Moved]) -> None:
        self.batches += 1
        self.moves += len(moves)

    def count_removal(self, _exit: NodeExited) -> None:
        self.removed += 1


class Game:
    def __init__(self) -> None:
        self.events = events = EventDispatcher()
        self.bullets = events.scene.add(Node("bullets"))
        self.enemies = events.scene.add(Node("enemies"))
        self.physics = Physics(events, self.bullets, self.enemies)
        self.combat = Combat(events)
        self.hud = Hud(events)
        self.shots = 0
        events.on(EnemySighted, self.spawn)
        events.on(Reloaded, self.fire)

    def spawn(self, sighting: EnemySighted) -> None:
        bounty = 100 * sighting.health
        enemy = Body(sighting.name, sighting.lane, 120, -10, sighting.health, bounty)
        self.enemies.add(enemy)
        if sighting.has_shield:
            self.events.on(Damage, Damage.stop_propagation, node=enemy, once=True)

    def fire(self, _reloaded: Reloaded) -> None:
        for enemy in self.enemies.children:
            self.shots += 1
            self.bullets.add(Body(f"bullet{self.shots}", enemy.x, 0, BULLET_SPEED))
        self.events.post(Reloaded(), delay=RELOAD_SECONDS)

    def scan(self) -> None:
        """Run on a worker thread, where `post` is the one safe call."""
        for sighting in WAVE:
            self.events.post(sighting)

    def play(self) -> None:
        radar = threading.Thread(target=self.scan)
        radar.start()
        # A real game would not wait. This one does, so that every run is the same.
        radar.join()
        self.events.post(Reloaded())
        self.events.process_queue()
        while self.enemies.children:
            self.physics.step()
            self.events.process_queue(FRAME)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one wave, with no window.")
    parser.add_argument("--trace", action="store_true", help="print every event, and who heard it")
    game = Game()
    with game.events.trace() if parser.parse_args().trace else nullcontext() as trace:
        game.play()
    if trace is not None:
        print(trace)
    hud = game.hud
    print(f"destroyed: {', '.join(hud.kills)}")
    print(f"score: {hud.score} from {game.shots} shots")
    print(f"{hud.moves} moves arrived in {hud.batches} batches; {hud.removed} bodies were removed")


if __name__ == "__main__":
    main()
