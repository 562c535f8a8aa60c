"""Removing many entries: find them, confirm how many, and remove just those."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.rules.words import counted, listed
from app.services.entries import removal
from app.services.entries.removal import EntriesToRemove, EntrySearch
from app.store.tables import Player
from app.web.console.desk import PREFIX, AtDesk, console_page
from app.web.kit import Form, Posted, redirect
from app.web.kit.bounds import bounds_of

router = APIRouter(prefix=PREFIX + "/players/remove")

MOST_SHOWN = 300
"""Ticks travel in the address of the confirmation, whose length a proxy limits."""


@router.get("")
def choose_entries(request: Request, desk: AtDesk) -> Response:
    search = Form(request.query_params).parse(EntrySearch, ids=None)
    return console_page(
        request,
        "console/removal.html",
        desk,
        search=search,
        bounds=bounds_of(EntrySearch),
        plan=removal.plan_removal(desk.state, search),
        networks=removal.busiest_networks(desk.state),
        most_shown=MOST_SHOWN,
        names_of=_names,
        ticked=_ids(request.query_params.getlist("id")),
    )


@router.get("/confirm")
def confirm_removal(request: Request, desk: AtDesk) -> Response:
    query = request.query_params
    ticked = None if "all" in query else _ids(query.getlist("id"))
    plan = removal.plan_removal(desk.state, Form(query).parse(EntrySearch, ids=ticked))
    return console_page(
        request,
        "console/removal_confirm.html",
        desk,
        plan=plan,
        names_of=_names,
        choice=request.url.query,
    )


@router.post("")
def remove_entries(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    """The form names each entry that was counted, so nobody who has registered since is lost."""
    chosen = form.parse(EntriesToRemove, ids=form.integers("ids"))
    done = removal.remove_entries(db, desk.actor, desk.slug, chosen)
    message = f"Removed {counted(len(done.removed), 'player')}."
    if done.kept:
        message += f" Paired, so kept: {_names(done.kept, most=5)}."
    return redirect(request, f"{desk.home}/players", message)


def _names(players: list[Player], most: int = 40) -> str:
    return listed([player.name for player in players], most, separator="; ")


def _ids(texts: list[str]) -> list[int]:
    return [Form({"id": text}).integer("id") for text in texts]
