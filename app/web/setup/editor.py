"""The set-up editor of a game, for a player or a judge. No screen of it holds a marker's value."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.api.screens import Screen
from app.rules.table import KINDS
from app.rules.table.setup import Move, Preview, stencil
from app.services.games import scenarios
from app.services.games.setups import make_move, preview_move, read_setup
from app.services.guidance.in_game import is_asked_to_undo_sides
from app.web.console.desk import PREFIX
from app.web.console.games import OwnGame
from app.web.kit import Posted, page, redirect
from app.web.kit.live import following
from app.web.player.link import Me

router = APIRouter()

_PLAYER = "/p/{token}/games/{game_id}/setup"
_CONSOLE = PREFIX + "/games/{game_id}"
_KINDS = {
    kind.id: {
        "name": kind.name,
        "form": kind.form,
        "stencil": None if kind.has_path else stencil(kind.id),
    }
    for kind in KINDS.values()
}


def editor_page(request: Request, template: str, screen: Screen, **context: Any) -> Response:
    return page(request, template, screen=screen.model_dump_json(), kinds=_KINDS, **context)


@router.get(_PLAYER)
def player_editor(request: Request, db: Db, me: Me, game_id: int) -> Response:
    view = me.own_game(db, game_id)
    if view.scenario is None:  # As when sides have been undone.
        return redirect(request, me.page)
    setup = read_setup(db, me.actor, game_id, values=False)
    followed = me.home if me.state.event.friendly else f"/games/{game_id}"
    return editor_page(
        request,
        "setup/game.html",
        Screen.of_game(setup),
        game=setup.game,
        me=me,
        back=me.page,
        asked=is_asked_to_undo_sides(setup.game),
        live=following(followed, setup.game.state, [setup.game.game]),
        api=f"{me.home}/games/{game_id}/setup",
    )


@router.post(_PLAYER + "/moves")
def player_move(db: Db, me: Me, game_id: int, move: Move) -> Screen:
    make_move(db, me.actor, game_id, move)
    return Screen.of_game(read_setup(db, me.actor, game_id, values=False))


@router.post(_PLAYER + "/preview")
def player_preview(db: Db, me: Me, game_id: int, move: Move) -> Preview:
    return preview_move(db, me.actor, game_id, move)


# Posted, because no browser keeps the answer to a post.
@router.post(_PLAYER + "/values")
def player_values(db: Db, me: Me, game_id: int) -> dict[str, int]:
    me.own_game(db, game_id)
    return read_setup(db, me.actor, game_id).view.values


@router.get(_CONSOLE + "/setup")
def judge_editor(request: Request, db: Db, view: OwnGame, slug: str, game_id: int) -> Response:
    back = _CONSOLE.format(slug=slug, game_id=game_id)
    if view.scenario is None:
        return redirect(request, back)
    setup = read_setup(db, view.actor, game_id)
    return editor_page(
        request,
        "setup/game.html",
        Screen.of_game(setup),
        game=setup.game,
        live=following(f"/games/{game_id}", setup.game.state, [setup.game.game]),
        back=back,
        api=f"{back}/setup",
    )


@router.post(_CONSOLE + "/setup/moves")
def judge_move(db: Db, view: OwnGame, move: Move) -> Screen:
    make_move(db, view.actor, view.game.id, move)
    return Screen.of_game(read_setup(db, view.actor, view.game.id))


@router.post(_CONSOLE + "/setup/preview")
def judge_preview(db: Db, view: OwnGame, move: Move) -> Preview:
    return preview_move(db, view.actor, view.game.id, move)


@router.post(_CONSOLE + "/reroll")
def reroll(request: Request, db: Db, view: OwnGame, form: Posted) -> Response:
    scenarios.reroll(db, view.actor, view.game.id, form.seen)
    return redirect(request, None, "The table has been set up afresh.")
