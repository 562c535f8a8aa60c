"""The routes that both trackers have: start a game, read it, undo."""

from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import BaseModel, ConfigDict, Field

from app.aids.replay import Game, Replay
from app.api.deps import Db, VisitorMark
from app.api.examples import example_answer
from app.api.problems import responses
from app.services.aids import trackers

Token = Annotated[str, Path(max_length=100, description="From the game's private link.")]


class Started(BaseModel):
    token: str = Field(description="Whoever holds it can read and change the game.")
    page: str = Field(description="The private link, from the root of this server.")
    revision: int = 0

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"token": "tEXAMPLE", "page": "/aids/efs/tEXAMPLE", "revision": 0}]
        }
    )


class AtRevision(BaseModel):
    revision: int = Field(
        ge=0,
        le=10**9,
        strict=True,
        description="The one last seen. A stale one is 409; repeating the last change is 200.",
    )

    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"revision": 1}]})


def documented(game: Game[Any], action: dict[str, Any], *errors: int) -> dict[int | str, Any]:
    """A route's `responses`, with a game of that one action as the example."""
    replay = Replay(game, [{"action": action, "rolled": False}])
    example = trackers.Tracked[Any](revision=1, state=replay.state, log=replay.log, undone=None)
    return example_answer(example.model_dump(mode="json")) | responses(*errors)


def tracker_router(game: Game[Any], model: type[BaseModel], example: dict[str, Any]) -> APIRouter:
    routes = APIRouter(prefix=f"/aids/{game.key}", tags=[game.title])
    key = game.key.replace("-", "_")

    @routes.post(
        "",
        status_code=201,
        name=f"start_{key}",
        responses=responses(409),
        summary=f"Start a game of {game.title}",
    )
    def start_game(db: Db, visitor: VisitorMark) -> Started:
        token = trackers.start(db, game, visitor)
        return Started(token=token, page=f"/aids/{game.key}/{token}")

    @routes.get(
        "/{token}",
        name=f"read_{key}",
        summary="Read the game and its log",
        response_model=model,
        responses=documented(game, example, 404),
    )
    def read_game(db: Db, token: Token) -> BaseModel:
        return trackers.read(db, game, token)

    @routes.post(
        "/{token}/undo",
        name=f"undo_{key}",
        summary="Take back the last action",
        response_model=model,
        responses=documented(game, example, 404, 409),
    )
    def undo_action(db: Db, token: Token, body: AtRevision) -> BaseModel:
        return trackers.undo(db, game, token, body.revision)

    return routes
