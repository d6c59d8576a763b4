"""Plays through the client that openapi-python-client generates. The argument is the server's URL."""

import io
import re
import sys

import httpx
from generated import AuthenticatedClient, Client
from generated.api.games import create_game, move, undo
from generated.api.players import decline, list_player_games, register
from generated.api.rulebooks import upload_rulebook
from generated.models import (
    Game,
    NewGame,
    NewMove,
    NewPlayer,
    PlayerGames,
    Problem,
    Registration,
    Rulebook,
)
from generated.types import File


class LaterRelease(httpx.HTTPTransport):
    """Answers with a status, a decided_by and a code that the document does not list."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        answer = super().handle_request(request)
        body = re.sub(rb'"(playing|pattern|invalid_cell)",', b'"new",', answer.read())
        return httpx.Response(answer.status_code, content=body)


def as_game(answer: object) -> Game:
    assert isinstance(answer, Game), answer
    return answer


def plays_a_game_started_without_a_body(client: Client) -> None:
    game = as_game(create_game.sync(client=client))
    move.sync(game.id, client=client, body=NewMove(cell="b2"))
    game = as_game(undo.sync(game.id, client=client))
    assert (game.version, game.moves) == (2, []), game

    while game.status == "playing":
        body = NewMove(cell=game.legal_moves[0], version=game.version)
        game = as_game(move.sync(game.id, client=client, body=body))
    assert game.winner == "O" and game.reply and game.reply.pattern, game
    assert game.reply.pattern.name == "win", game

    problem = move.sync(game.id, client=client, body=NewMove(cell=9))
    assert isinstance(problem, Problem) and problem.code == "game_over", problem
    assert as_game(problem.game).id == game.id


def plays_against_an_upload(client: Client) -> None:
    file = File(io.BytesIO(b"# the far corner\n... ... .._ 9\n"))
    rulebook = upload_rulebook.sync(client=client, body=file)
    assert isinstance(rulebook, Rulebook), rulebook
    assert rulebook.check and not rulebook.check.unbeatable, rulebook
    game = as_game(create_game.sync(client=client, body=NewGame(opponent=rulebook.id, moves=[1])))
    assert game.moves == [1, 9], game


def challenges_a_player(client: Client) -> None:
    def registered(name: str) -> AuthenticatedClient:
        player = register.sync(client=client, body=NewPlayer(name=name))
        assert isinstance(player, Registration), player
        return AuthenticatedClient(sys.argv[1], player.token, httpx_args={"trust_env": False})

    ann, bo = registered("Ann"), registered("Bo")
    options = NewGame(opponent="human", challenge="Bo", rated=True, clock="5+3")
    game = as_game(create_game.sync(client=ann, body=options))
    assert as_game(decline.sync(game.id, client=bo)).status == "aborted"
    page = list_player_games.sync("me", client=ann, limit=5)
    assert isinstance(page, PlayerGames) and [it.id for it in page.games] == [game.id], page


def reads_a_later_release(client: Client) -> None:
    game = as_game(create_game.sync(client=client, body=NewGame(moves=[1])))
    assert game.status == "new" and game.reply and game.reply.decided_by == "new", game
    problem = move.sync(game.id, client=client, body=NewMove(cell=0))
    assert isinstance(problem, Problem) and problem.code == "new", problem


def connect(transport: httpx.HTTPTransport) -> Client:
    return Client(sys.argv[1], timeout=httpx.Timeout(60), httpx_args={"transport": transport})


plays_a_game_started_without_a_body(connect(httpx.HTTPTransport()))
plays_against_an_upload(connect(httpx.HTTPTransport()))
challenges_a_player(connect(httpx.HTTPTransport()))
reads_a_later_release(connect(LaterRelease()))
