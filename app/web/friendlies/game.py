"""What a friendly's players do that an event's do not: join, agree, and play again."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.api.deps import Db
from app.api.work import Work
from app.errors import Invalid
from app.rules.names import NAME_LIMIT
from app.rules.terms import Side
from app.services.core.access import identify
from app.services.friendlies import agreements
from app.services.friendlies.friendlies import (
    FriendlyView,
    Proposal,
    latest_game_id,
    linked_seats,
    view_friendly,
)
from app.services.friendlies.seats import DEFAULT_NAMES
from app.services.friendlies.starts import plan_join, plan_rematch, why_not_join
from app.services.games.games import lists_by_seat
from app.services.packs.packs import read_pack
from app.web.friendlies import device
from app.web.friendlies.battalions import BUILD, builders_for, read_friend, to_builder
from app.web.kit import Posted, cookies, redirect
from app.web.lists import list_builder
from app.web.player.link import Me, player_page
from app.work.friendlies import carry_out

router = APIRouter(prefix="/p/{token}/friendly")


def _latest(db: Db, me: Me) -> FriendlyView:
    return view_friendly(db, me.actor, latest_game_id(me.state))


Latest = Annotated[FriendlyView, Depends(_latest)]


def _open_side(friendly: FriendlyView) -> Side:
    return "allied" if friendly.brought["a"].side == "axis" else "axis"


@router.get("/begin")
def keep_friends_link(
    request: Request, db: Db, me: Me, friend: str = "", shared: bool = False
) -> Response:
    response = redirect(request, me.home)
    for seat in linked_seats(db, [friend]):
        cookie = cookies.FRIENDLIES if shared else cookies.INVITED
        device.remember(request, response, seat.token, cookie)
    return response


@router.get("/join")
def join_form(request: Request, db: Db, me: Me, friendly: Latest) -> Response:
    if why_not_join(friendly):
        return redirect(request, me.home)
    summary, pack = read_pack(db, me.state.pack_id, me.state.pack_version)
    side = _open_side(friendly)
    if declined := lists_by_seat(db, friendly.game)["b"].get(side):
        builders = [list_builder(request, pack, summary.version_id, side, declined.selection)]
    else:
        builders = builders_for(request, pack, summary.version_id, [side])
    return player_page(request, "join.html", me, builders=builders, name_limit=NAME_LIMIT)


@router.post("/join")
async def join(
    request: Request, work: Work, db: Db, me: Me, friendly: Latest, form: Posted
) -> Response:
    if refusal := why_not_join(friendly):
        raise refusal
    _, pack = await run_in_threadpool(read_pack, db, me.state.pack_id, me.state.pack_version)
    side = _open_side(friendly)
    if BUILD in form:
        return to_builder(request, f"{me.home}/friendly/join", form, pack, [side])
    if (friend := read_friend(form, pack, side, DEFAULT_NAMES["b"])) is None:
        raise Invalid("Choose a battalion.", field=f"{side}.battalion")
    await carry_out(work, lambda: plan_join(db, me.actor, friendly.game.game.id, friend))
    return redirect(request, me.home)


@router.post("/{game_id}/ask/{proposal}")
def ask(
    request: Request, db: Db, me: Me, game_id: int, proposal: Proposal, form: Posted
) -> Response:
    """On a phone that both use, one tap speaks for both."""
    link = device.friends_link(request, db, me.state.event.id, me.player.id)
    beside = identify(db, link.token) if link and link.shared else None
    agreements.ask(db, me.actor, game_id, proposal, form.seen, beside)
    return redirect(request, me.home)


@router.post("/{game_id}/decline/{proposal}")
def decline(request: Request, db: Db, me: Me, game_id: int, proposal: Proposal) -> Response:
    agreements.decline(db, me.actor, game_id, proposal)
    return redirect(request, me.home)


@router.post("/{game_id}/rematch")
async def rematch(request: Request, work: Work, db: Db, me: Me, game_id: int) -> Response:
    await carry_out(work, lambda: plan_rematch(db, me.actor, game_id))
    return redirect(request, me.home)


@router.post("/forget")
def forget(request: Request, db: Db, me: Me) -> Response:
    response = redirect(request, "/play", "This device no longer leads to that game.")
    return device.forget(request, response, db, me.state.event.id)
