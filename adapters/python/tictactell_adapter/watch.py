"""Time limits, without signals: the host is told what is running, and ends what overruns."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic, process_time

HEARTBEAT_SECONDS = 0.1
# How long a `while` loop may go on in a call that is only a guess.
TRIAL_SECONDS = 2
MAX_TRIAL_ROUNDS = 100_000


class Interrupt(BaseException):
    """Leaves the author's code, past any `except` of theirs. Its text says why."""


class Abandon(Interrupt):
    """The code turned out to be a game loop."""


class Announce(Interrupt):
    """It has moved and tells the person so. It might then clear the board for the next game."""


class Endless(Interrupt):
    """A trial went into a loop that shows no sign of ending."""


class Watch:
    def __init__(self, tell: Callable[[str], object], timeout: float, overrun: list[str]) -> None:
        self.tell = tell
        self.timeout = timeout
        # The labels of what the host had to end in earlier sessions.
        self.overrun = set(overrun)
        self.label = ""
        self.told = 0.0
        self.is_trial = False
        self.deadline = 0.0
        self.rounds = 0

    def begin(self, label: str) -> None:
        """Gives the next piece of the author's code its time."""
        now, self.rounds = monotonic(), 0
        self.deadline = process_time() + min(TRIAL_SECONDS, self.timeout / 2)
        if label != self.label or now > self.told + min(HEARTBEAT_SECONDS, self.timeout / 10):
            self.label, self.told = label, now
            self.tell(label)

    @contextmanager
    def trial(self) -> Iterator[None]:
        self.is_trial = True
        try:
            yield
        finally:
            self.is_trial = False

    def tick(self) -> None:
        """Called in each round of a `while` loop, and for each draw that is not searched."""
        if self.is_trial:
            self.rounds += 1
            if self.rounds > MAX_TRIAL_ROUNDS or process_time() > self.deadline:
                raise Endless("it loops without end")
