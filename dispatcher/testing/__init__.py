"""Testing a user interface through its real routing, with no window and no sleep."""

from dispatcher.testing._audit import Finding
from dispatcher.testing._causes import Cause, Unreachable
from dispatcher.testing._event_log import EventLog
from dispatcher.testing._explanation import Explanation, Hearing
from dispatcher.testing._failure_report import FailureReport
from dispatcher.testing._monkey import MonkeyCrash, monkey
from dispatcher.testing._recording import Recorder, Recording
from dispatcher.testing._recording_format import RecordingError
from dispatcher.testing._user import Hold, User

__all__ = [
    "Cause",
    "EventLog",
    "Explanation",
    "FailureReport",
    "Finding",
    "Hearing",
    "Hold",
    "MonkeyCrash",
    "Recorder",
    "Recording",
    "RecordingError",
    "Unreachable",
    "User",
    "monkey",
]
