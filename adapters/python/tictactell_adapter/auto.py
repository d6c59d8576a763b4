"""`--call auto`: finds the function that chooses the move, and how to call it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from time import process_time
from types import FunctionType
from typing import NamedTuple

from .call import Call
from .fit import MOSTLY, Fit, Trial, loses, notations, settle_memory
from .guesses import Guess, Guesser, Target
from .notation import NAMES, WIPED, Notation, stated
from .player import Player
from .program import Program
from .roles import is_bot, is_chore, role
from .watch import Abandon

# How many ways to call one function, of those that fit best, are played out.
MAX_RIVALS = 12
MAX_TRIALS = 600
MAX_MISSES = 2
SEARCHES = re.compile("minimax|minmax|negamax|alpha_?beta", re.IGNORECASE)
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

    def is_like(self, other: Candidate) -> bool:
        return self.guess == other.guess and self.trial.moves() == other.trial.moves()

    def never_loses(self) -> bool:
        settle_memory(self.trial)
        return not any(loses(self.trial.player, seat) for seat in reversed(self.seats))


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
            targets = [it for it in targets if not is_chore(it.name)]
            # Callers come before their helpers.
            for target in sorted(targets, key=lambda it: -len(reach(it.name) | {it.name})):
                callers = {ways[0].target.name for ways in found} - {target.name}
                if not any(target.name in reach(caller) for caller in callers):
                    self.tried.append(target)
                    found += filter(None, [self.best_calls(target)])
        return found

    def best_calls(self, target: Target) -> list[Candidate]:
        ways: list[Candidate] = []
        deadline = process_time() + self.program.watch.timeout / 10
        for guess, trial in islice(self.trials(target), MAX_TRIALS):
            seats = "".join(seat for seat in self.seats if trial.fit(seat).legal >= MOSTLY)
            way = Candidate(target, guess, trial, seats)
            # What goes on to ask for input is the game, and not its bot.
            is_game = any(isinstance(turn.error, Abandon) for turn in trial.first_turns())
            is_constant = len({turn.move for turn in trial.first_turns()}) < 3
            if seats and not (is_game or is_constant) and not any(map(way.is_like, ways)):
                ways.append(way)
                began = process_time()
                if seats == self.seats and trial.fit().is_perfect() and way.never_loses():
                    return [way]
                deadline += process_time() - began
            if ways and process_time() > deadline:
                break
        ways.sort(key=Candidate.fit, reverse=True)
        # A list of rules may be sound only in its own games, which the probes do not show.
        alike = 2 if self.outline.reach(target.name) & self.searches() else 1
        return [way for way in ways if way.fit()[:alike] == ways[0].fit()[:alike]][:MAX_RIVALS]

    def trials(self, target: Target) -> Iterator[tuple[Guess, Trial]]:
        label = f"trying {target.name}"
        for guess in self.guesser.guesses(target):
            # By blank, how many marks were tried in vain.
            misses: Counter[str | None] = Counter()
            for notation in (it for it in self.notations if misses[it.blank] < MAX_MISSES):
                trial = self.trial(guess, notation, label)
                yield guess, trial
                picks = self.picks(target, trial) if trial.fit().legal < 1 else []
                for pick in picks:
                    picking = guess._replace(call=pick.replace("@", guess.call))
                    yield picking, self.trial(picking, notation, label)
                misses[notation.blank] += MAX_MISSES * trial.is_endless
                misses[notation.blank] += trial.is_idle() and not picks
                # No other notation would mend these.
                turns = trial.first_turns()
                if all(
                    isinstance(it.error, (NameError, Abandon)) or it.move == WIPED for it in turns
                ):
                    break

    def trial(self, guess: Guess, notation: Notation, label: str) -> Trial:
        setup = compiled(guess.setup) if guess.setup else None
        player = Player(self.program, compiled(guess.call), setup, notation)
        return Trial(player, self.seats, self.base, label)

    def picks(self, target: Target, trial: Trial) -> list[str]:
        """For a call, written `@`, that gives its move with a score or leaves it somewhere."""
        turns = [turn for turn in trial.first_turns() if not turn.error]
        if not turns:
            return []
        value, changed = turns[0].value, self.outline.changed_by([target.name])
        picks = [f"@; {it}" for it in sorted(changed & self.outline.globals) if RESULTS.search(it)]
        if isinstance(value, list):
            picks += ["@[::-1]"] if stated(value) else []
            # A list of the free cells is no move with a score.
            if self.outline.reach(target.name) & self.searches():
                picks += [f"@[{at}]" for at, part in enumerate(value[:3]) if stated(part)]
                picks += [f"@[{at}][1]" for at, part in enumerate(value[:2]) if is_pair(part)]
                picks += ["@[:2]", "@[1:]"] if len(value) == 3 else []
        elif isinstance(value, dict):
            keys = [key for key, part in value.items() if stated(part) and key.isidentifier()]
            picks += [pick for key in keys[:4] for pick in (f"@[{key!r}]", f"@.{key}")]
        return picks + (["@; None"] if stated(value) else [])

    def searches(self) -> set[str]:
        return {name for name in self.outline.functions if self.outline.is_recursive(name)}

    def settle(self, ways: list[Candidate]) -> Candidate:
        """A way that loses no game, if there is one: a loss may be of our own making."""
        for way in filter(Candidate.never_loses, ways):
            return way
        way, player = ways[0], ways[0].trial.player
        # One that is always O was written to go second.
        goes_second = player.notation.computer not in (None, "X", "x") and way.seats == "XO"
        return way._replace(seats="O") if goes_second and not loses(player, "O") else way

    def callers(self, way: Candidate) -> list[str]:
        """The functions that use it and are named like a bot, though no way to call them was found."""
        name, reach = way.target.name, self.outline.reach
        names = [it.name for it in self.tried if is_bot(it.name)]
        return [it for it in names if it != name and name in reach(it) and "input" not in reach(it)]

    def doubts(self, way: Candidate) -> list[str]:
        """Why a loss might be our guess's fault and not the bot's."""
        name, outline = way.target.name, self.outline
        reach, fit = {name, *outline.reach(name)}, way.fit()[1]
        found = [f"the value of `{parameter}` is a guess" for parameter in way.guess.unsure]
        if fit.legal < 1:
            found.append("some of its moves are not legal, so the notation may be wrong")
        searches = [it.name for it in self.tried if SEARCHES.search(it.name)]
        for other in (it for it in (*self.callers(way), *searches) if it not in reach):
            found.append(f"`{other}` may be the bot, and no way to call it was found")
        changed = outline.changed_in_play(outline.functions.keys() - reach)
        scope = self.guesser.scope
        for stale in sorted(reach & changed - way.guess.sets - outline.changed_by(reach)):
            if role(stale) != "board" and not isinstance(scope.get(stale), (FunctionType, type)):
                found.append(f"it reads `{stale}`, which the rest of the game changes")
        if fit.sound < 0.5 and reach & self.searches():
            found.append("it searches but misses plain wins, so the marks may be wrong")
        return [f"`--call auto` may have called it wrongly: {doubt}" for doubt in found[:1]]


def is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2


@cache
def compiled(call: str) -> Call:
    return Call(call, NAMES)
