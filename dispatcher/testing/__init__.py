"""Testing a user interface through its real routing, with no window and no sleep."""

from dispatcher.testing._audit import Finding
from dispatcher.testing._causes import Cause, Unreachable
from dispatcher.testing._event_log import EventLog
from dispatcher.testing._explanation import Explanation, Hearing
from dispatcher.testing._user import Hold, User

__all__ = ["Cause", "EventLog", "Explanation", "Finding", "Hearing", "Hold", "Unreachable", "User"]
