"""The organisers' pages for people: near matches, merging, moving and erasing."""

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.rules.names import NAME_LIMIT
from app.rules.spelling import sort_key
from app.services.club import erasure, merging, old_copies, register
from app.web.kit import Posted, SignedIn, page, redirect
from app.web.kit.paging import Paging

router = APIRouter(prefix="/console/people")

_MATCHES_SHOWN = 20
_OTHERS_SHOWN = 8


@router.get("")
def people(request: Request, db: Db, actor: SignedIn, paging: Paging) -> Response:
    members = register.read_members(db, actor)
    matches = register.near_matches(db, members)
    return page(
        request,
        "club/console_people.html",
        members=members,
        found=paging.of(sorted(members.values(), key=lambda each: sort_key(each.name))),
        matches=matches[:_MATCHES_SHOWN],
        more_matches=len(matches[_MATCHES_SHOWN:]),
        changes=merging.read_changes(db, actor),
        mark_of=merging.mark_of,
    )


@router.get("/{person_id}")
def person(request: Request, db: Db, actor: SignedIn, person_id: int, q: str = "") -> Response:
    """It offers his near matches, or those called `q`, to merge into or to move an entry to."""
    member = register.read_member(db, actor, person_id)
    everyone = register.read_members(db, actor)
    others = [each for each in everyone.values() if each.id != member.id and not each.erased]
    alikes = register.alikes(db, everyone, member)
    return page(
        request,
        "club/console_person.html",
        member=member,
        typed=q,
        name_limit=NAME_LIMIT,
        others=(register.called(others, q.strip()) if q.strip() else alikes)[:_OTHERS_SHOWN],
        alikes=alikes,
        playing=register.still_playing(db, actor, member),
        snapshots=old_copies.snapshots_naming(db, member),
        mark_of=merging.mark_of,
    )


@router.post("/{person_id}/merge")
def merge(request: Request, db: Db, actor: SignedIn, person_id: int, form: Posted) -> Response:
    kept = merging.merge(db, actor, person_id, form.integer("into"), form.seen)
    name = register.read_member(db, actor, kept).name
    message = f"They are one person, called {name}. The log below can undo it."
    return redirect(request, "/console/people", message)


@router.post("/{person_id}/apart")
def keep_apart(request: Request, db: Db, actor: SignedIn, person_id: int, form: Posted) -> Response:
    merging.keep_apart(db, actor, person_id, form.integer("other"))
    return redirect(request, "/console/people", "They stay two people.")


@router.post("/{person_id}/move")
def move(request: Request, db: Db, actor: SignedIn, person_id: int, form: Posted) -> Response:
    entry, to = form.integer("player_id"), form.optional_integer("to")
    owner = merging.move_entry(db, actor, person_id, entry, to)
    message = "The entry is this person's now. The log under People can undo it."
    return redirect(request, f"/console/people/{owner}", message)


@router.post("/log/{change_id}/undo")
def undo(request: Request, db: Db, actor: SignedIn, change_id: int) -> Response:
    merging.undo_change(db, actor, change_id)
    return redirect(request, "/console/people", "That is undone.")


@router.post("/{person_id}/erase")
def erase(request: Request, db: Db, actor: SignedIn, person_id: int, form: Posted) -> Response:
    erased = erasure.erase(db, actor, person_id, form.seen)
    return redirect(request, f"/console/people/{erased}", "Erased. The games still count.")


@router.post("/{person_id}/snapshots/delete")
def delete_snapshots(request: Request, db: Db, actor: SignedIn, person_id: int) -> Response:
    old_copies.delete_snapshots(db, actor, person_id)
    return redirect(request, None, "Those snapshots are deleted.")
