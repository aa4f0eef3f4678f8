"""Plays scripts on the real dispatcher, through its public names."""

from dispatch_scripts import ACTIONS, PHASES, Player

from dispatcher.core import (
    Event,
    EventDispatcher,
    EventKeyboard,
    EventListenerKeyboard,
    EventListenerMouse,
    EventListenerTouchAllAtOnce,
    EventListenerTouchOneByOne,
    EventMouse,
    EventTouch,
    Touch,
)
from scenegraph import Node, Rect


class Base(Event):
    pass


class Derived(Base):
    pass


CLASSES = {"base": Base, "derived": Derived}


def shape_of(span):
    return None if span is None else Rect(span[0], 0, span[1] - span[0], 1)


class Real(Player):
    def __init__(self):
        super().__init__()
        self.events = EventDispatcher()
        self.nodes += [self.events.scene, EventDispatcher().scene]

    def index_of(self, node):
        return None if node is None else self.nodes.index(node)

    def parent_of(self, node):
        return self.index_of(self.nodes[node].parent)

    def real_node(self, number, first=0):
        return None if number is None else self.nodes[self.node_at(number, first)]

    def registered(self):
        return sorted(self.listeners.index(listener) for listener in self.events.listeners())

    def do_node(self, number, z, global_z, span):
        parent = self.real_node(number)
        self.nodes.append(Node(z_order=z, global_z_order=global_z, shape=shape_of(span)))
        if parent is not None:
            parent.add(self.nodes[-1])

    def move(self, node, parent):
        if parent is None:
            self.nodes[node].detach()
        else:
            self.nodes[parent].add(self.nodes[node])

    def do_set_z(self, number, z):
        self.real_node(number, 2).z_order = z

    def do_set_global_z(self, number, z):
        self.real_node(number).global_z_order = z

    def do_show(self, number, visible):
        self.real_node(number, 2).visible = visible

    def do_reshape(self, number, span):
        self.real_node(number, 2).shape = shape_of(span)

    def do_pause(self, number, recursive, paused):
        if paused:
            self.events.pause_event_listeners_for_target(self.real_node(number), recursive)
        else:
            self.events.resume_event_listeners_for_target(self.real_node(number), recursive)

    def do_listen(self, kind, number, priority, options, scripts):
        index, node, scripts = len(self.listeners), self.real_node(number), list(scripts)

        def hear(name, event, touches=None):
            ids = touches and [touch.id for touch in touches]
            self.hear(index, scripts, event, name, self.index_of(event.current_target), ids)
            return bool(ids) and ids[0] in options["claims"]

        listener = cocos_listener(kind, hear, options["swallows"])
        if listener is None:
            place = {"node": node, "capture": options["capture"]}
            listener = self.events.on(
                CLASSES.get(kind, kind),
                lambda event: hear("event", event),
                once=options["once"],
                **({"priority": priority} if node is None else place),
            )
        elif node is None:
            self.events.add_event_listener_with_fixed_priority(listener, priority)
        else:
            self.events.add_event_listener_with_scene_graph_priority(listener, node)
        self.listeners.append(listener)

    def do_remove(self, number):
        self.events.remove_event_listener(self.listener_at(number))

    def do_remove_for_node(self, number, recursive):
        self.events.remove_event_listeners_for_target(self.real_node(number), recursive)

    def do_remove_custom(self, name):
        self.events.remove_custom_event_listeners(name)

    def do_remove_all(self):
        self.events.remove_all_event_listeners()

    def do_enable(self, number, enabled):
        self.listener_at(number).enabled = enabled

    def do_set_priority(self, number, priority):
        listener = self.listener_at(number)
        if listener.is_registered and listener.node is None:
            self.events.set_priority(listener, priority)

    def do_switch(self, enabled):
        self.events.enabled = enabled

    def do_defer(self, script):
        self.events.defer(lambda: self.play(script))

    def do_custom(self, name):
        self.log.append(self.events.dispatch_custom_event(name))

    def do_emit(self, kind, number):
        self.log.append(self.events.emit(CLASSES[kind](), self.real_node(number)))

    def do_key(self, pressed):
        self.log.append(self.events.dispatch_event(EventKeyboard("a", pressed)))

    def do_mouse(self, action, x):
        self.log.append(self.events.dispatch_event(EventMouse(action, x + 0.5, 0.5)))

    def touch(self, phase, touches):
        touches = [Touch(touch_id, x + 0.5, 0.5) for touch_id, x in touches]
        return self.events.dispatch_event(EventTouch(phase, touches))


def cocos_listener(kind, hear, swallows):
    match kind:
        case "key":
            names = ("pressed", "released")
            return EventListenerKeyboard(*[lambda _key, e, n=n: hear(n, e) for n in names])
        case "mouse":
            return EventListenerMouse(*[lambda e, n=n: hear(n, e) for n in ACTIONS])
        case "one":
            callbacks = [lambda touch, e, n=n: hear(n, e, [touch]) for n in PHASES]
            return EventListenerTouchOneByOne(*callbacks, swallow_touches=swallows)
        case "all":
            return EventListenerTouchAllAtOnce(*[lambda t, e, n=n: hear(n, e, t) for n in PHASES])
    return None
