"""The dispatch rules, written as plainly as they can be: no groups, no caches, no dirty flags."""

import itertools
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace

from dispatch_scripts import Player, ScriptError

SCENE, OTHER_SCENE = 0, 1
INPUT = ("key", "mouse", "one", "all")


@dataclass
class ModelEvent:
    stopped: bool = False

    def stop_propagation(self):
        self.stopped = True


class Model(Player):
    def __init__(self):
        super().__init__()
        self.arrivals = itertools.count()
        self.enabled, self.depth, self.is_finishing = True, 0, False
        self.deferred = []
        # Pairs of a listener and a touch id, oldest first.
        self.claims = []
        self.do_node(None, 0, 0, None)
        self.do_node(None, 0, 0, None)

    # The tree

    def parent_of(self, node):
        return self.nodes[node].parent

    def lineage(self, node):
        return [] if node is None else [node, *self.lineage(self.parent_of(node))]

    def root_of(self, node):
        return self.lineage(node)[-1]

    def is_shown(self, node):
        return all(self.nodes[above].visible for above in self.lineage(node))

    def back_to_front(self, node):
        nodes = self.nodes
        children = [child for child in range(len(nodes)) if nodes[child].parent == node]
        children.sort(key=lambda child: (nodes[child].z, nodes[child].arrival))
        behind = [n for child in children if nodes[child].z < 0 for n in self.back_to_front(child)]
        ahead = [n for child in children if nodes[child].z >= 0 for n in self.back_to_front(child)]
        return [*behind, node, *ahead]

    def reach_of(self, number, recursive):
        node = self.node_at(number)
        return self.back_to_front(node) if recursive else [node]

    def do_node(self, parent, z, global_z, span):
        parent = self.node_at(parent)
        self.nodes.append(
            SimpleNamespace(
                parent=None, z=z, global_z=global_z, span=span, visible=True, paused=False,
                home=OTHER_SCENE if len(self.nodes) == OTHER_SCENE else SCENE, arrival=0,
            )
        )  # fmt: skip
        if parent is not None:
            self.move(len(self.nodes) - 1, parent)

    def move(self, node, parent):
        former_root = self.root_of(node)
        self.nodes[node].parent, self.nodes[node].arrival = parent, next(self.arrivals)
        root = self.root_of(node)
        if root != former_root and root in (SCENE, OTHER_SCENE):
            for entering in self.back_to_front(node):
                self.nodes[entering].paused, self.nodes[entering].home = False, root
        self.cancel_inactive()

    def do_set_z(self, number, z):
        node = self.nodes[self.node_at(number, 2)]
        if z != node.z:
            node.z, node.arrival = z, next(self.arrivals)

    def do_set_global_z(self, number, z):
        self.nodes[self.node_at(number)].global_z = z

    def do_show(self, number, visible):
        self.nodes[self.node_at(number, 2)].visible = visible
        self.cancel_inactive()

    def do_reshape(self, number, span):
        self.nodes[self.node_at(number, 2)].span = span

    def do_pause(self, number, recursive, paused):
        for node in self.reach_of(number, recursive):
            self.nodes[node].paused = paused
        self.cancel_inactive()

    # Listeners

    def do_listen(self, kind, number, priority, options, scripts):
        node = self.node_at(number)
        is_ours = node is None or self.root_of(node) != OTHER_SCENE
        if node is not None and is_ours:
            self.nodes[node].home = SCENE
        self.listeners.append(
            SimpleNamespace(
                index=len(self.listeners), kind=kind, node=node, scripts=list(scripts),
                priority=priority if node is None else 0, removed=False, enabled=True,
                waiting=is_ours and self.depth > 0, **options,
            )
        )  # fmt: skip

    def is_ours(self, listener):
        return listener.node is None or self.nodes[listener.node].home == SCENE

    def registered(self):
        return [each.index for each in self.listeners if not each.removed and self.is_ours(each)]

    def remove(self, listeners):
        for listener in listeners:
            listener.removed = True
        self.cancel_inactive()

    def do_remove(self, number):
        self.remove([self.listener_at(number)])

    def do_remove_for_node(self, number, recursive):
        nodes = self.reach_of(number, recursive)
        self.remove([each for each in self.listeners if each.node in nodes])

    def do_remove_custom(self, name):
        self.remove([each for each in self.listeners if each.kind == name and self.is_ours(each)])

    def do_remove_all(self):
        self.remove([each for each in self.listeners if self.is_ours(each)])

    def do_enable(self, number, enabled):
        self.listener_at(number).enabled = enabled
        self.cancel_inactive()

    def do_set_priority(self, number, priority):
        listener = self.listener_at(number)
        if listener.node is None and not listener.removed:
            listener.priority = priority

    def do_switch(self, enabled):
        was_enabled, self.enabled = self.enabled, enabled
        if was_enabled and not enabled:
            self.cancel(self.claims)

    def is_active(self, listener):
        if listener.removed or listener.waiting or not listener.enabled:
            return False
        node = listener.node
        if node is None:
            return True
        is_deaf = listener.kind in INPUT and not self.is_shown(node)
        return self.root_of(node) == SCENE and not self.nodes[node].paused and not is_deaf

    def is_offered(self, node, x):
        span = self.nodes[node].span
        return x is None or span is None or (span[0] <= x < span[1] and self.is_shown(node))

    def order(self, kinds, x=None, target=None):
        group = [each for each in self.listeners if each.kind in kinds and not each.removed]
        fixed = sorted((each for each in group if each.node is None), key=lambda e: e.priority)
        if target is None:
            nodes = sorted(self.back_to_front(SCENE), key=lambda n: self.nodes[n].global_z)[::-1]
            middle = [e for n in nodes for e in group if e.node == n and self.is_offered(n, x)]
        else:
            path = self.lineage(target)
            middle = [e for n in path[::-1] for e in group if e.node == n and e.capture]
            middle += [e for n in path for e in group if e.node == n and not e.capture]
        return [e for e in fixed if e.priority < 0] + middle + [e for e in fixed if e.priority > 0]

    # Dispatch

    @contextmanager
    def dispatching(self):
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1
            if self.depth == 0:
                self.finish()

    def finish(self):
        for listener in self.listeners:
            listener.waiting = False
        if not self.is_finishing:
            self.is_finishing = True
            try:
                despite_errors(self.play, self.deferred)
            finally:
                self.is_finishing = False

    def do_defer(self, script):
        with self.dispatching():
            self.deferred.append(script)

    def call(self, listener, event, name, touch_ids=None):
        self.hear(listener.index, listener.scripts, event, name, listener.node, touch_ids)

    def walk(self, order, event, name, touch_ids=None):
        for listener in order:
            if not event.stopped and self.is_active(listener):
                if listener.once and listener.kind not in INPUT:
                    listener.removed = True
                self.call(listener, event, name, touch_ids)

    def send(self, order, name):
        event = ModelEvent()
        if self.enabled:
            with self.dispatching():
                self.walk(order, event, name)
        self.log.append(event.stopped)

    def do_custom(self, name):
        self.send(self.order([name]), "event")

    def do_emit(self, kind, number):
        self.send(self.order([kind, "base"], target=self.node_at(number)), "event")

    def do_key(self, pressed):
        self.send(self.order(["key"]), "pressed" if pressed else "released")

    def do_mouse(self, action, x):
        self.send(self.order(["mouse"], x if action in ("down", "scroll") else None), action)

    # Touches

    def cancel(self, claims):
        def tell(claim):
            self.call(self.listeners[claim[0]], ModelEvent(), "cancelled", [claim[1]])

        if claims:
            self.claims = [claim for claim in self.claims if claim not in claims]
            with self.dispatching():
                despite_errors(tell, claims)

    def cancel_inactive(self):
        self.cancel([c for c in self.claims if not self.is_active(self.listeners[c[0]])])

    def lift(self, touches):
        self.cancel([claim for claim in self.claims if claim[1] in dict(touches)])

    def touch(self, phase, touches):
        is_last = phase in ("ended", "cancelled")
        if not self.enabled:
            self.lift(touches if is_last else [])
            return False
        with self.dispatching():
            self.lift(touches if phase == "began" else [])
            try:
                return self.touch_passes(phase, touches)
            finally:
                self.lift(touches if is_last else [])

    def touch_passes(self, phase, touches):
        event, is_used, unswallowed = ModelEvent(), False, []
        orders = [self.order(["one"], x if phase == "began" else None) for _id, x in touches]
        all_at_once = self.order(["all"])
        for (touch_id, _x), order in zip(touches, orders, strict=True):
            for listener in order:
                has_it = self.is_active(listener) and self.offer(listener, event, phase, touch_id)
                is_used = is_used or has_it
                if event.stopped:
                    return True
                if has_it and listener.swallows:
                    break
            else:
                unswallowed.append(touch_id)
        if unswallowed:
            self.walk(all_at_once, event, phase, unswallowed)
        return is_used or event.stopped

    def offer(self, listener, event, phase, touch_id):
        """Give an active listener its turn, and return whether the touch is or was its own."""
        claim = (listener.index, touch_id)
        if phase == "began":
            self.call(listener, event, phase, [touch_id])
            if touch_id in listener.claims and not listener.removed:
                self.claims.append(claim)
                self.cancel_inactive()
            return touch_id in listener.claims
        if claim not in self.claims:
            return False
        if phase != "moved":
            self.claims.remove(claim)
        self.call(listener, event, phase, [touch_id])
        return True


def despite_errors(action, items):
    """Empty a list, which may grow meanwhile, and raise afterwards if any action did."""
    has_failed = False
    while items:
        try:
            action(items.pop(0))
        except ScriptError:
            has_failed = True
    if has_failed:
        raise ScriptError
