"""A loaded file, once for each way that chance can have loaded it."""

from __future__ import annotations

from typing import Any

from .chance import Luck
from .loader import Loader

MAX_LOADS = 24
SAMPLED_LOADS = 2


class World:
    """One load of the file."""

    def __init__(self, loader: Loader) -> None:
        self.loader = loader
        self.luck = loader.chance.run.luck
        self.load()

    def load(self) -> None:
        self.modules = self.loader.load()
        self.scope: dict[str, Any] = vars(self.modules["__main__"])
        self.memory = self.loader.memory()

    def reload(self) -> None:
        self.loader.chance.once(self.luck, self.load)


class Program:
    def __init__(self, loader: Loader) -> None:
        self.loader = loader
        self.chance = loader.chance
        self.watch = loader.watch
        # How often a position is asked about if its outcomes are too many to search.
        self.tries = 50
        first = self.chance.once(Luck(limit=MAX_LOADS), lambda: World(loader))
        run = self.chance.run
        self.worlds, self.is_exhaustive = [first], not (run.draws or run.is_sampled)
        if run.is_sampled or run.ways > MAX_LOADS:
            lucks = [Luck(seed=seed + 1) for seed in range(SAMPLED_LOADS)]
            self.worlds += [self.chance.once(luck, lambda: World(loader)) for luck in lucks]
        elif run.draws:
            search = self.chance.search(lambda: World(loader), MAX_LOADS, SAMPLED_LOADS)
            self.worlds = search.results
            self.is_exhaustive = search.is_whole and not search.is_spread
