"""Listeners of both kinds at one place, which keep a ledger of what has opened there."""

import contextlib

import dispatcher as d

# Each opening event, those that need it to be open, those that close it, and what they share.
_PAIRS = [
    (d.PointerDown, [], [d.PointerUp, d.PointerCancel], ("touch_id", "button")),
    (d.DragStart, [d.DragMove], [d.DragEnd, d.DragCancel], ("touch_id", "button")),
    (d.PointerEnter, [], [d.PointerLeave], ("target",)),
    (d.DragEnter, [], [d.DragLeave], ("touch_id", "button", "target")),
    (d.FocusGained, [], [d.FocusLost], ()),
    (d.KeyDown, [], [d.KeyUp], ("key",)),
    (d.ControllerDown, [], [d.ControllerUp], ("controller", "button")),
]
_MOMENTARY = [d.PointerMove, d.Tap, d.Activate, d.Drop, d.Wheel, d.TextInput, d.LongPress, d.Pinch]
# Listening for one of these changes what the Stage does, so not every witness does.
_OPTIONAL = {d.DragStart: 1, d.TextInput: 2, d.LongPress: 4, d.Pinch: 8}
CLAIMS, SWALLOWS, MOUSE, ALL_AT_ONCE, DECLINES = 16, 32, 64, 128, 256


class Witness:
    """The bits of `traits` choose its listeners. Broken promises go to `world.problems`."""

    def __init__(self, world, traits, *, node=None, priority=None, capture=False):
        self.world, self.traits, self.node, self.priority = world, traits, node, priority
        self.open = {}
        self.listeners = []
        # One that arrives in the middle of a gesture may hear an end without a beginning.
        self.is_late = False
        self._place = {"node": node, "priority": priority, "capture": capture}
        self._listen_for_targeted_events()
        if not capture:
            self._listen_as_cocos_does()

    def __repr__(self):
        return f"the witness at {self._place}"

    def _wants(self, kind):
        return kind not in _OPTIONAL or self.traits & _OPTIONAL[kind]

    def _on(self, kind, callback):
        self.listeners.append(self.world.stage.events.on(kind, callback, **self._place))

    def _listen_for_targeted_events(self):
        for opening, middles, closings, fields in filter(lambda p: self._wants(p[0]), _PAIRS):

            def key(event, opening=opening, fields=fields):
                return opening, *(getattr(event, field) for field in fields)

            self._on(opening, lambda event, key=key: self._opens(key(event), event))
            for kind in middles:
                self._on(kind, lambda event, key=key: self._continues(key(event), event))
            for kind in closings:
                self._on(kind, lambda event, key=key: self._closes(key(event), event))
        for kind in filter(self._wants, _MOMENTARY):
            self._on(kind, self._hears)
        self._on(d.ControllerMove, lambda e: self._follows(("axis", e.controller), e.value, e))
        self._on(d.TextComposition, lambda e: self._follows(("composition",), e.text, e))

    def _listen_as_cocos_does(self):
        listeners = [
            d.EventListenerKeyboard(
                lambda key, e: self._opens(("cocos key", key), e),
                lambda key, e: self._closes(("cocos key", key), e),
            ),
            d.EventListenerController(
                on_key_down=lambda e: self._opens(("cocos pad", e.controller, e.button), e),
                on_key_up=lambda e: self._closes(("cocos pad", e.controller, e.button), e),
                on_axis_event=lambda e: self._follows(("cocos axis", e.controller), e.value, e),
            ),
            d.EventListenerFocus(self._focus_changed),
        ]
        if self.traits & CLAIMS:
            listeners.append(
                d.EventListenerTouchOneByOne(
                    self._claim,
                    lambda touch, e: self._continues(("claim", touch.id), e),
                    lambda touch, e: self._closes(("claim", touch.id), e),
                    lambda touch, e: self._closes(("claim", touch.id), e),
                    swallow_touches=self.traits & SWALLOWS and self.node is not None,
                )
            )
        # As in Cocos, these two also hear the ends of presses that began elsewhere.
        if self.traits & MOUSE:
            listeners.append(
                d.EventListenerMouse(
                    lambda e: self._opens(("mouse", e.button), e),
                    lambda e: self._closes(("mouse", e.button), e, may_be_unopened=True),
                    self._hears,
                    self._hears,
                )
            )
        if self.traits & ALL_AT_ONCE:

            def end(touches, event):
                self._closes(("touches", touches[0].id), event, may_be_unopened=True)

            listeners.append(
                d.EventListenerTouchAllAtOnce(
                    lambda touches, e: self._opens(("touches", touches[0].id), e),
                    lambda _touches, e: self._hears(e),
                    end,
                    end,
                )
            )
        events = self.world.stage.events
        for listener in listeners:
            if self.node is None:
                events.add_event_listener_with_fixed_priority(listener, self.priority)
            else:
                events.add_event_listener_with_scene_graph_priority(listener, self.node)
        self.listeners += listeners

    def _complain(self, what, event):
        self.world.problems.append(f"{self} heard {event}, {what}")

    def _hears(self, event):
        reason = self.world.why_deaf(self.node, self.priority)
        if reason is not None and not isinstance(event, d.FocusGained):
            self._complain(reason, event)
        self.world.react(event)

    def _opens(self, key, event):
        if getattr(event, "repeat", False):
            return self._continues(key, event)
        if key in self.open:
            self._complain("which was open already", event)
        if isinstance(event, d.DragStart) and self.traits & DECLINES and self.node is not None:
            event.decline()
        else:
            self.open[key] = getattr(event, "target", None)
        return self._hears(event)

    def _continues(self, key, event):
        if key not in self.open and not self.is_late:
            self._complain("which was not open", event)
        self._hears(event)

    def _closes(self, key, event, may_be_unopened=False):
        if key not in self.open and not (self.is_late or may_be_unopened):
            self._complain("which was not open", event)
        self.open.pop(key, None)
        self.world.react(event)

    def _follows(self, key, value, event):
        if not value:
            return self._closes(key, event)
        self.open[key] = None
        return self._hears(event)

    def _claim(self, touch, event):
        key = "claim", touch.id
        if key in self.open:
            self._complain("which it had claimed already", event)
        self._hears(event)
        if self.listeners:
            self.open[key] = None
        return True

    def _focus_changed(self, lost, gained):
        if self.open.pop(("cocos focus",), lost) is not lost:
            self._complain("and never the end of the focus before it", (lost, gained))
        if gained is not None and (self.node is None or self.node is gained):
            self.open["cocos focus",] = gained
        self.world.react(None)

    def leave(self):
        """Remove the listeners. Only claims are owed an end after that."""
        listeners, self.listeners = self.listeners, []
        self.is_late = True
        self.world.departed.append(self)
        with contextlib.ExitStack() as steps:
            for listener in listeners:
                steps.callback(listener.remove)
