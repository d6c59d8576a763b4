"""Serves a session over standard input and output. ../../README.md has the protocol."""

import json
import os
import resource

from .session import Session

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

    session = Session(lambda label: send(json.dumps({"doing": label})))
    for line in requests:
        send(session.handle_json(line))


main()
