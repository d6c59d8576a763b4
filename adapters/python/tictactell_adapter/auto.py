"""`--call auto`: finds the function that chooses the move, and how to call it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from time import monotonic
from types import FunctionType
from typing import NamedTuple

from .call import Call
from .fit import MOSTLY, Fit, Trial, loses, notations, settle_memory
from .guesses import Guess, Guesser, Target, role
from .notation import NAMES, Notation, stated
from .player import Player
from .program import Program
from .watch import Abandon

# How many ways to call one function, all fitting equally well, are played out.
MAX_RIVALS = 8
MAX_TRIALS = 600
SEARCHES = re.compile("minimax|minmax|negamax|alpha_?beta", re.IGNORECASE)
CHOOSES = re.compile("comp|ai|bot|cpu|best", re.IGNORECASE)
# Where a search that returns its score leaves its move.
RESULTS = re.compile("move|choice|best", re.IGNORECASE)


class Candidate(NamedTuple):
    target: Target
    guess: Guess
    trial: Trial
    # Those in which it plays by the rules.
    seats: str

    def fit(self) -> tuple[int, Fit]:
        return len(self.seats), self.trial.fit(self.seats)


class Finder:
    def __init__(self, program: Program, given: Notation, seats: str, base: int | None) -> None:
        self.program = program
        self.outline = program.loader.outline
        self.seats = seats
        self.base = base
        self.guesser = Guesser(program)
        self.notations = notations(given, self.guesser.literals(), self.guesser.named_marks())
        self.tried: list[Target] = []

    def bots(self) -> list[list[Candidate]]:
        """For each function that plays and is no other's helper, its best ways to be called."""
        found: list[list[Candidate]] = []
        reach = self.outline.reach
        for is_imported in (False, True):
            targets = [] if found else list(self.guesser.targets(is_imported))
            # Callers come before their helpers.
            for target in sorted(targets, key=lambda it: -len(reach(it.name) | {it.name})):
                callers = {ways[0].target.name for ways in found} - {target.name}
                if not any(target.name in reach(caller) for caller in callers):
                    self.tried.append(target)
                    found += filter(None, [self.best_calls(target)])
        return found

    def best_calls(self, target: Target) -> list[Candidate]:
        best: list[Candidate] = []
        began = monotonic()
        for guess, trial in islice(self.trials(target), MAX_TRIALS):
            if best and monotonic() > began + self.program.watch.timeout / 10:
                break
            seats = "".join(seat for seat in self.seats if trial.fit(seat).legal >= MOSTLY)
            # What goes on to ask for input is the game, and not its bot.
            if not seats or any(isinstance(it.error, Abandon) for it in trial.first_turns()):
                continue
            candidate = Candidate(target, guess, trial, seats)
            if not best or candidate.fit() > best[0].fit():
                best = [candidate]
            elif candidate.fit() == best[0].fit() and len(best) < MAX_RIVALS:
                best.append(candidate)
            if len(best) == MAX_RIVALS and best[0].fit() == (len(self.seats), (1, 1)):
                break
        return best

    def trials(self, target: Target) -> Iterator[tuple[Guess, Trial]]:
        label = f"trying {target.name}"
        for guess in self.guesser.guesses(target):
            hopeless: set[str | None] = set()
            for notation in (it for it in self.notations if it.blank not in hopeless):
                trial = self.trial(guess, notation, label)
                yield guess, trial
                hopeless.update([notation.blank] if trial.is_endless else [])
                for ending in self.picks(target, trial) if trial.fit().legal < 1 else []:
                    picking = guess._replace(call=guess.call + ending)
                    yield picking, self.trial(picking, notation, label)
                # No other marks would mend these.
                errors = [turn.error for turn in trial.first_turns()]
                if all(isinstance(error, (NameError, Abandon)) for error in errors):
                    break

    def trial(self, guess: Guess, notation: Notation, label: str) -> Trial:
        setup = compiled(guess.setup) if guess.setup else None
        player = Player(self.program, compiled(guess.call), setup, notation)
        return Trial(player, self.seats, self.base, label)

    def picks(self, target: Target, trial: Trial) -> list[str]:
        """Endings for a call that gives its move along with a score, or leaves it somewhere."""
        turns = [turn for turn in trial.first_turns() if not turn.error]
        if not turns:
            return []
        value, changed = turns[0].value, self.outline.changed_by([target.name])
        endings = [f"; {it}" for it in sorted(changed & self.outline.globals) if RESULTS.search(it)]
        # A list of the free cells is no move with a score.
        if isinstance(value, list) and self.outline.reach(target.name) & self.searches():
            endings += [f"[{at}]" for at, part in enumerate(value[:3]) if stated(part)]
            endings += ["[:2]", "[1:]"] if len(value) == 3 else []
        elif isinstance(value, dict):
            keys = [key for key, part in value.items() if stated(part) and key.isidentifier()]
            endings += [ending for key in keys[:4] for ending in (f"[{key!r}]", f".{key}")]
        return endings + (["; None"] if stated(value) else [])

    def searches(self) -> set[str]:
        return {name for name in self.outline.functions if self.outline.is_recursive(name)}

    def settle(self, ways: list[Candidate]) -> Candidate:
        """A way that loses no game, if there is one: a loss may be of our own making."""
        for way in ways:
            settle_memory(way.trial)
            if not any(loses(way.trial.player, seat) for seat in reversed(way.seats)):
                return way
        way, player = ways[0], ways[0].trial.player
        # One that is always O was written to go second.
        goes_second = player.notation.computer not in (None, "X", "x") and way.seats == "XO"
        return way._replace(seats="O") if goes_second and not loses(player, "O") else way

    def doubts(self, way: Candidate) -> list[str]:
        """Why a loss might be our guess's fault and not the bot's."""
        name, outline = way.target.name, self.outline
        reach, fit = {name, *outline.reach(name)}, way.fit()[1]
        found = [f"the value of `{parameter}` is a guess" for parameter in way.guess.unsure]
        if fit.legal < 1:
            found.append("some of its moves are not legal, so the notation may be wrong")
        elif fit.sound < 0.5 and reach & self.searches():
            found.append("it searches but misses plain wins, so the marks may be wrong")
        for other in self.tried:
            calls = outline.reach(other.name)
            is_caller = name in calls and CHOOSES.search(other.name) and "input" not in calls
            if other.name not in reach and (is_caller or SEARCHES.search(other.name)):
                found.append(f"`{other.name}` may be the bot, and no way to call it was found")
        others = outline.functions.keys() - reach - {"__init__"}
        changed = outline.changed_by(others).union(*(loop.changed for loop in outline.loops))
        scope = self.guesser.scope
        for stale in sorted(reach & changed - way.guess.sets - outline.changed_by(reach)):
            if role(stale) != "board" and not isinstance(scope.get(stale), (FunctionType, type)):
                found.append(f"it reads `{stale}`, which the rest of the game changes")
        return [f"`--call auto` may have called it wrongly: {doubt}" for doubt in found[:1]]


@cache
def compiled(call: str) -> Call:
    return Call(call, NAMES)
