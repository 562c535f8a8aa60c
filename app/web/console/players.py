"""The players at the desk: entries, lists, places, penalties and links."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.rules.event import PlayerStatus
from app.rules.spelling import letter_table
from app.rules.terms import Side
from app.rules.words import listed
from app.services.club import regulars
from app.services.core.fixtures import missed_by_latecomer
from app.services.entries import army_lists, links, places, players
from app.services.entries.absences import rounds_to_come
from app.services.entries.desk import owes
from app.services.entries.players import NewPlayer
from app.services.guidance.entries import Entries, Onwards, onwards, read_entries
from app.services.judging import adjustments
from app.services.judging.adjustments import NewAdjustment
from app.store.database import Database
from app.web.console.desk import PREFIX, AtDesk, Desk, console_page
from app.web.console.entry_choices import EntryChoices
from app.web.console.namesakes import bearers_among, namesake_warnings, refuse_shared_name
from app.web.kit import Posted, page, redirect
from app.web.kit.bounds import bounds_of
from app.web.player.entry_form import entry_builders, entry_changes, stored_lists
from app.web.room.common import rounds_of

router = APIRouter(prefix=PREFIX + "/players")


@router.get("")
def list_players(request: Request, db: Db, desk: AtDesk, lacking: bool = False) -> Response:
    entries = read_entries(db, desk.actor, desk.state)
    shown = [p for p in desk.state.by_name if p.id in entries.unready or not lacking]
    return console_page(
        request,
        "console/players.html",
        desk,
        players=shown,
        letters=letter_table(player.name + (player.club or "") for player in shown),
        entries=entries,
        owes=owes,
        bounds=bounds_of(NewPlayer),
        only_unready=lacking,
        lists=army_lists.read_lists(db, desk.actor, desk.slug),
    )


@router.post("")
def add_player(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    typed = form.parse(NewPlayer)
    person = form.optional_integer("person")
    if form.text("_unasked") and not person:
        refuse_shared_name(db, desk, typed.name)
    if person := person or regulars.regular_named(db, desk.actor, desk.slug, typed.name):
        entry = regulars.add_regular(db, desk.actor, desk.slug, person, typed)
    else:
        entry = players.register(db, desk.actor, desk.slug, typed)
    where = "on the waiting list" if entry.player.status == PlayerStatus.WAITING else "entered"
    if person and army_lists.read_lists(db, desk.actor, desk.slug, entry.player.id):
        where += ", with the lists last played"
    message = f"{entry.player.name} is {where}. Scan the private link now, or print a card later."
    if missed := [player.name for player in missed_by_latecomer(desk.state)]:
        message += (
            f" Having sat out already, {listed(missed)} will have a game fewer than the rest."
        )
    warnings = [] if person else namesake_warnings(db, desk, [entry.player.name])
    message, link = " ".join([message, *warnings]), f"/p/{entry.token}"
    return redirect(request, None, message, tone="warn" if warnings else "good", link=link)


@router.get("/regulars")
def find_regulars(request: Request, db: Db, desk: AtDesk, name: str = "") -> Response:
    """A part of the Players page, drawn as a name is typed."""
    found = regulars.find_regulars(db, desk.actor, desk.slug, name)
    bearers = bearers_among(found, name)
    return page(
        request,
        "console/regulars.html",
        regulars=found,
        typed=None if bearers == 1 else name,
        shared=bearers > 1,
    )


@router.post("/drop-absent")
def drop_absent(request: Request, db: Db, desk: AtDesk, form: Posted) -> Response:
    among = set(form.integers("players")) if "players" in form else None
    names = listed([p.name for p in places.drop_absent(db, desk.actor, desk.slug, among)])
    return redirect(request, None, f"Dropped: {names or 'nobody'}.")


@router.get("/{player_id:int}")
def show_player(request: Request, db: Db, desk: AtDesk, player_id: int) -> Response:
    state, player = desk.state, desk.state.player(player_id)
    lists = army_lists.read_lists(db, desk.actor, desk.slug, player_id).get(player_id, {})
    chosen = {side: registered.selection for side, registered in lists.items()}
    return console_page(
        request,
        "console/player.html",
        desk,
        player=player,
        lists=lists,
        choices=EntryChoices(state, player, lists),
        bounds=bounds_of(NewPlayer, NewAdjustment),
        rounds_to_come=rounds_to_come(state),
        builders=entry_builders(request, db, state, chosen),
        stored=stored_lists(lists),
        rounds=rounds_of(state, player),
    )


@router.post("/{player_id:int}")
def change_entry(request: Request, db: Db, desk: AtDesk, player_id: int, form: Posted) -> Response:
    changes = entry_changes(form, db, desk.state, own=False)
    before = read_entries(db, desk.actor, desk.state)
    player = players.revise_player(db, desk.actor, desk.slug, player_id, changes)
    return redirect(request, _onwards(db, desk, before), f"The entry of {player.name} is saved.")


@router.post("/{player_id}/lists/{side}/approve")
def approve(
    request: Request, db: Db, desk: AtDesk, player_id: int, side: Side, form: Posted
) -> Response:
    before = read_entries(db, desk.actor, desk.state)
    army_lists.approve_list(db, desk.actor, desk.slug, player_id, side, form.seen)
    return redirect(
        request, _onwards(db, desk, before), f"The {side.title()} battalion is approved."
    )


@router.post("/{player_id}/check-in")
def check_in(request: Request, db: Db, desk: AtDesk, player_id: int, form: Posted) -> Response:
    present = form.switches_on("present")
    player = places.check_in(db, desk.actor, desk.slug, player_id, present=present)
    return redirect(request, None, f"{player.name} is {'' if present else 'not '}checked in.")


@router.post("/{player_id}/drop")
def drop(request: Request, db: Db, desk: AtDesk, player_id: int) -> Response:
    player = places.drop_player(db, desk.actor, desk.slug, player_id)
    return redirect(request, desk.home, f"{player.name} has dropped.")


@router.post("/{player_id}/return")
def admit(request: Request, db: Db, desk: AtDesk, player_id: int) -> Response:
    player = places.admit_player(db, desk.actor, desk.slug, player_id)
    return redirect(request, None, f"{player.name} has a place.")


@router.post("/{player_id}/remove")
def remove(request: Request, db: Db, desk: AtDesk, player_id: int, form: Posted) -> Response:
    players.remove_player(db, desk.actor, desk.slug, player_id, form.seen)
    return redirect(request, f"{desk.home}/players", "The entry is removed.")


@router.post("/{player_id}/link")
def reissue_link(request: Request, db: Db, desk: AtDesk, player_id: int) -> Response:
    token = links.reissue_link(db, desk.actor, desk.slug, player_id)
    message = "This is the new private link. Earlier links and cards no longer work."
    return redirect(request, None, message, link=f"/p/{token}")


@router.post("/{player_id}/adjustments")
def adjust(request: Request, db: Db, desk: AtDesk, player_id: int, form: Posted) -> Response:
    adjustments.adjust_points(db, desk.actor, desk.slug, player_id, form.parse(NewAdjustment))
    return redirect(request, None, "The standings show the change, with its reason.")


@router.post("/{player_id}/adjustments/{adjustment_id}/remove")
def take_back(request: Request, db: Db, desk: AtDesk, adjustment_id: int) -> Response:
    adjustments.remove_adjustment(db, desk.actor, desk.slug, adjustment_id)
    return redirect(request, None, "The change of points is taken back.")


def _onwards(db: Database, desk: Desk, before: Entries) -> str | None:
    return {
        Onwards.STAY: None,
        Onwards.OTHERS_NOT_READY: f"{desk.home}/players?lacking=true",
        Onwards.NEXT_STEP: desk.home,
    }[onwards(before, read_entries(db, desk.actor, desk.state))]
