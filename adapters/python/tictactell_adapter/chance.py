"""Runs code once for each way that its random draws can fall."""

from __future__ import annotations

import inspect
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from random import Random
from time import process_time
from types import FrameType
from typing import Generic, NamedTuple, TypeVar

from .watch import Interrupt, Watch

T = TypeVar("T")

# A fraction's two ends, and an even spread between.
FRACTIONS = (1e-12, *((step + 0.5) / 14 for step in range(14)), 1 - 1e-12)
# A loop that draws until it likes the result is known by how it sticks on one that it dislikes.
LONGEST_RETRY = 3
STUCK_ROUNDS, STUCK_AGAIN_ROUNDS, FREED_ROUNDS = 300, 12, 500
SEARCH_SECONDS = 20
SAMPLE_SECONDS = 0.25
MIN_SAMPLES = 3
QUICK_SECONDS = 0.002

uniform, random_bits, seed_with = Random.random, Random.getrandbits, Random.seed


class Retry(Interrupt):
    """The draw was thrown away for another, so it leads nowhere that the others do not."""


class Luck(NamedTuple):
    """Enough to repeat a run."""

    # The outcomes of its first draws.
    script: tuple[int, ...] = ()
    # How many ways its draws may have before the rest are left to the seed.
    limit: int = 0
    seed: int = 0


class Draw(NamedTuple):
    outcome: int
    size: int
    site: object


@dataclass
class Search(Generic[T]):
    results: list[T]
    # Whether every outcome was tried, counting a fraction's spread as all of it.
    is_whole: bool
    is_spread: bool
    is_quick: bool


class Run:
    """The draws of one run."""

    def __init__(self, luck: Luck) -> None:
        self.luck = luck
        self.draws: list[Draw] = []
        self.ways = 1
        # Whether some draw was left to the seed, and whether one was of a fraction.
        self.is_sampled = self.is_spread = False
        # Where the draws began to repeat, and how many there are in each round.
        self.cycle: tuple[int, int] | None = None

    def copy(self) -> Run:
        run = copy(self)
        run.draws = list(self.draws)
        return run

    def rounds(self) -> int:
        return (len(self.draws) - self.cycle[0]) // self.cycle[1] if self.cycle else 0


class Chance:
    def __init__(self, seed: int, watch: Watch) -> None:
        self.seed = seed
        self.watch = watch
        self.entropy = Random(seed)
        self.is_seeded = True
        self.run = Run(Luck())
        self.count = 0
        self.retry_sites: set[object] = set()
        # Each is called as a run starts, and gives a test of whether it drew behind our back.
        self.spies: list[Callable[[int], Callable[[], bool]]] = []
        self.tests: list[Callable[[], bool]] = []

    def source(self) -> Random:
        if not self.is_seeded:
            seed_with(self.entropy, self.seed << 32 | self.run.luck.seed)
            self.is_seeded = True
        return self.entropy

    def bits(self, count: int) -> int:
        """A draw that is not searched."""
        self.count += 1
        self.run.is_sampled = True
        self.watch.tick()
        return random_bits(self.source(), count)

    def fraction(self) -> float:
        if self.run.is_sampled or not self.run.luck.limit:
            return self.bits(53) / 2**53
        self.run.is_spread = True
        return FRACTIONS[self.below(len(FRACTIONS))]

    def below(self, size: int) -> int:
        run = self.run
        draws, script = run.draws, run.luck.script
        if size == 1:
            return 0
        if run.cycle and draws[-run.cycle[1]].size != size:
            run.cycle = None
        if run.is_sampled or (not run.cycle and run.ways > run.luck.limit):
            return self.bits(size.bit_length() + 32) % size
        self.count += 1
        site = None if run.cycle else call_site()
        if len(draws) < len(script):
            outcome = script[len(draws)] % size
        else:
            run.cycle = run.cycle or cycle(draws, size, site)
            outcome = self.repeat(*run.cycle, size) if run.cycle else 0
        draws.append(Draw(outcome, size, site))
        run.ways = min(run.ways * size, sys.maxsize)
        return outcome

    def repeat(self, start: int, period: int, size: int) -> int:
        draws, rounds = self.run.draws, self.run.rounds()
        if rounds >= STUCK_AGAIN_ROUNDS and draws[start].site in self.retry_sites:
            raise Retry
        self.run.is_sampled = rounds >= FREED_ROUNDS
        return (
            draws[-period].outcome if rounds < STUCK_ROUNDS else int(size * uniform(self.source()))
        )

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For draws that are no part of the bot, such as a library's as it is imported."""
        run, self.run = self.run, Run(Luck())
        try:
            yield
        finally:
            self.run = run

    def start(self, luck: Luck) -> None:
        self.run, self.is_seeded = Run(luck), False
        self.tests = [spy(self.seed + luck.seed) for spy in self.spies]

    def once(self, luck: Luck, action: Callable[[], T]) -> T:
        self.start(luck)
        result = action()
        self.run.is_sampled |= self.has_drawn_unseen()
        return result

    def has_drawn_unseen(self) -> bool:
        return any(test() for test in self.tests)

    def sample(self, action: Callable[[], T]) -> list[T]:
        """One run, or a few if it draws."""
        results = [self.once(Luck(), action)]
        more = range(1, MIN_SAMPLES) if self.run.is_sampled else []
        return results + [self.once(Luck(seed=seed), action) for seed in more]

    def search(self, action: Callable[[], T], limit: int, samples: int) -> Search[T]:
        """What `action` gives for each outcome, or for a sample if they are more than `limit`."""
        results: list[T] = []
        pending: list[tuple[int, ...]] = [()]
        began, is_whole, is_spread, runs = process_time(), True, False, 0

        def has_time() -> bool:
            allowed = SEARCH_SECONDS if is_whole else SAMPLE_SECONDS
            return runs <= MIN_SAMPLES or process_time() < began + allowed

        while pending and runs < limit and has_time():
            script = pending.pop()
            try:
                results.append(self.once(Luck(script, limit, runs), action))
                is_retry = STUCK_ROUNDS <= self.run.rounds() and not self.run.is_sampled
            except Retry:
                is_retry = True
            run, runs = self.run, runs + 1
            draws = run.draws
            if is_retry and run.cycle:
                self.retry_sites.add(draws[run.cycle[0]].site)
                draws = draws[: run.cycle[0]]
            is_spread |= run.is_spread
            if run.is_sampled or math.prod(draw.size for draw in draws[:64]) > limit:
                is_whole, draws = False, draws[:1]
            pending += branches(draws, len(script), limit)
        is_whole = is_whole and not pending
        for sample in range(0 if is_whole else samples):
            if sample < MIN_SAMPLES or has_time():
                results.append(self.once(Luck(seed=limit + sample), action))
                runs += 1
        return Search(results, is_whole, is_spread, process_time() < began + runs * QUICK_SECONDS)


def branches(draws: list[Draw], start: int, limit: int) -> Iterator[tuple[int, ...]]:
    """The scripts that part from a run at one of its draws from `start` on."""
    for index, (taken, size, _) in enumerate(draws[start:], start):
        before = tuple(draw.outcome for draw in draws[:index])
        outcomes = range(size) if size <= limit else [int(size * part) for part in FRACTIONS]
        yield from ((*before, outcome) for outcome in outcomes if outcome != taken)


def cycle(draws: list[Draw], size: int, site: object) -> tuple[int, int] | None:
    for period, draw in enumerate(reversed(draws[-LONGEST_RETRY:]), 1):
        if (draw.size, draw.site) == (size, site):
            return len(draws), period
    return None


def call_site() -> object:
    """A set, so that a function that calls itself to try again draws from the same site."""
    frame: FrameType | None = inspect.currentframe()
    places = set()
    while frame and frame.f_code is not Chance.once.__code__:
        places.add((frame.f_code.co_name, frame.f_lineno, frame.f_lasti))
        frame = frame.f_back
    return frozenset(places)
