"""The errors that are particular to dispatching."""


class DispatchDepthError(RecursionError):
    """Events nested past 100 levels, or deferred work kept making more for 100 rounds.

    The message names the loop. The dispatcher stays usable.
    """
