"""Serves a session over standard input and output. ../../README.md has the protocol."""

import json
import os
import resource
import sys
from collections.abc import Callable

MEMORY_LIMIT = 2 << 30


def main() -> None:
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))

    def send(line: str) -> None:
        replies.write(line + "\n")
        replies.flush()

    def tell(label: str) -> None:
        send(json.dumps({"doing": label}))

    # A tournament starts a process for each game, and so imports only what a game needs.
    handle: Callable[[str], str]
    if "game" in sys.argv:
        from .game import Game

        handle = Game(tell, replies).handle_json
    else:
        from .session import Session

        handle = Session(tell).handle_json
    for line in requests:
        send(handle(line))


main()
