"""Random scripts of operations, and the part of playing them that is the same for any player.

An operation is a tuple: a player's method and its arguments. Nodes and listeners are given as
large numbers, which are taken modulo how many there are by then. Nodes 0 and 1 are scenes: the
one under test, and one that belongs to another dispatcher.
"""

PHASES = ("began", "moved", "ended", "cancelled")
ACTIONS = ("down", "up", "move", "scroll")
KINDS = ("a", "b", "base", "derived", "key", "mouse", "one", "all")
PRIORITIES = (-2, -1, -1, 1, 1, 2)
LEVELS = (-1, 0, 0, 0, 1)
WIDTH = 4


class ScriptError(Exception):
    """What a script raises on purpose."""


class Writer:
    """Writes operations, favouring a few kinds of listener so that their groups are busy."""

    def __init__(self, random, kinds):
        self.random, self.kinds = random, kinds

    def _any(self):
        return self.random.randrange(1_000_000)

    def _chance(self, probability):
        return self.random.random() < probability

    def _span(self):
        start = self.random.randrange(WIDTH)
        return None if self._chance(0.5) else (start, self.random.randint(start + 1, WIDTH))

    def script(self, depth):
        writers = [self.change] * 5 + [self.event] * 2 + [self.listen, self.control]
        count = self.random.randint(1, 4) if depth < 3 else 0
        return [self.random.choice(writers)(depth + 1) for _ in range(count)]

    def node(self, _depth=0):
        choose = self.random.choice
        parent = choose([0, 0, self._any(), self._any(), self._any(), None])
        return "node", parent, choose(LEVELS), choose([*LEVELS, *[0] * 9]), self._span()

    def listen(self, depth=0, node=None, busy=0.6):
        choose = self.random.choice
        if node is None and self._chance(0.6):
            node = self._any()
        # Its nth call plays the nth of these.
        scripts = [
            self.script(depth) if self._chance(busy) else [] for _ in range(3 - min(depth, 2))
        ]
        options = {
            "claims": {touch for touch in range(3) if self._chance(0.7)},
            "swallows": self._chance(busy / 2),
            "once": self._chance(0.1),
            "capture": self._chance(0.3),
        }
        return "listen", choose(self.kinds), node, choose(PRIORITIES), options, scripts

    def crowd(self):
        """Return enough quiet listeners on new nodes that a group is repaired, not sorted anew."""
        size = self.random.randint(40, 70)
        return [op for _ in range(size) for op in (self.node(), self.listen(1, -1, 0.05))]

    def change(self, depth=0):
        choose, chance, pick = self.random.choice, self._chance, self._any
        if chance(0.02):
            return choose([("remove_all",), ("remove_custom", "a"), ("switch", False)])
        return choose(
            [
                self.node(),
                ("move", pick(), pick()),
                ("move", pick(), choose([0, 0, 0, 1, None, None])),
                ("bounce", pick()),
                ("set_z", pick(), choose(LEVELS)),
                ("set_z", pick(), choose(LEVELS)),
                ("set_global_z", pick(), choose(LEVELS)),
                ("show", pick(), chance(0.6)),
                ("reshape", pick(), self._span()),
                ("pause", pick(), chance(0.3), chance(0.4)),
                ("remove", choose([pick(), pick(), None])),
                ("remove_for_node", pick(), chance(0.1)),
                ("enable", choose([pick(), pick(), None]), chance(0.6)),
                ("set_priority", pick(), choose(PRIORITIES)),
                ("switch", True),
            ]
        )

    def event(self, _depth=0):
        choose, x = self.random.choice, self.random.randrange(WIDTH)
        match choose(self.kinds):
            case "a" | "b" as name:
                return "custom", name
            case "base" | "derived" as kind:
                return "emit", kind, choose([None, self._any()])
            case "key":
                return "key", self._chance(0.5)
            case "mouse":
                return "mouse", choose(ACTIONS), x
        ids = self.random.sample(range(3), self.random.randint(1, 3))
        return "touch", choose([*PHASES, "began", "moved"]), [(i, (x + i) % WIDTH) for i in ids]

    def control(self, depth=0):
        name = self.random.choice(["stop", "fail", "defer", "attempt"])
        return (name, self.script(depth)) if name in ("defer", "attempt") else (name,)

    def step(self):
        writers = [self.event] * 6 + [self.change] * 4 + [self.listen] * 2 + [self.node]
        return self.random.choice(writers)()


class Player:
    """Plays scripts and logs what happens. A subclass has the `do_` method of each operation."""

    def __init__(self):
        self.nodes, self.listeners, self.log = [], [], []
        self._calls = []
        self._busy_touches = set()

    def play(self, script):
        for name, *arguments in script:
            getattr(self, f"do_{name}")(*arguments)

    def node_at(self, number, first=0):
        """Return a node's index: the newest for -1, and none of those before `first`."""
        count = len(self.nodes)
        if number is None or number == -1:
            return None if number is None else count - 1
        return first + number % (count - first)

    def listener_at(self, number):
        """Return a listener; for None, the one that is being called."""
        if number is None and self._calls:
            return self.listeners[self._calls[-1][0]]
        return self.listeners[(number or 0) % len(self.listeners)]

    def hear(self, listener, scripts, event, *what):
        self.log.append((len(self._calls), listener, *what))
        self._calls.append((listener, event))
        try:
            self.play(scripts.pop(0) if scripts else [])
        finally:
            self._calls.pop()

    def do_stop(self):
        if self._calls:
            self._calls[-1][1].stop_propagation()

    def do_fail(self):
        raise ScriptError

    def do_attempt(self, script):
        try:
            self.play(script)
        except ScriptError:
            self.log.append("raised")

    def do_touch(self, phase, touches):
        touches = [touch for touch in touches if touch[0] not in self._busy_touches]
        ids = {touch_id for touch_id, _x in touches}
        if ids:
            self._busy_touches |= ids
            try:
                self.log.append(self.touch(phase, touches))
            finally:
                self._busy_touches -= ids

    def do_move(self, number, parent_number):
        node = self.node_at(number, 2)
        above = parent = self.node_at(parent_number)
        while above is not None and above != node:
            above = self.parent_of(above)
        if above is None:
            self.move(node, parent)

    def do_bounce(self, number):
        node = self.node_at(number, 2)
        parent = self.parent_of(node)
        self.move(node, None)
        self.do_move(node - 2, parent)
