"""Whole packs: list, show, start, copy, rename, upload, download, restore and delete."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from app.api.deps import Db
from app.errors import Invalid, Problem
from app.files.pack import read_origin, read_pack_file, stamp, stamped_toml
from app.rules.army import FaultyPack, Pack
from app.rules.army.fields import Name, Note
from app.rules.army.progress import next_need
from app.rules.army.stands import new_kinds
from app.services.packs.pack_events import events_with_packs
from app.services.packs.pack_readiness import list_readiness, readiness
from app.services.packs.pack_removal import delete_pack, pack_mark, why_not_delete
from app.services.packs.pack_starts import copy_pack, left_from_starter, start_pack
from app.services.packs.pack_uploads import FileIsBehind, upload_pack
from app.services.packs.packs import (
    PackSummary,
    check_is_latest,
    find_version,
    list_versions,
    pack_digest,
    pack_of,
    read_pack,
    revise_pack,
    save_pack,
)
from app.web.kit import Posted, SignedIn, merge, page, redirect
from app.web.kit.bounds import bounds_of
from app.web.kit.view import refused_form
from app.web.packs.upload_form import announce, carry, read_upload

router = APIRouter(prefix="/console/packs")


class _About(BaseModel):
    name: Name
    note: Note = ""


@router.get("")
def index(request: Request, db: Db, actor: SignedIn) -> Response:
    refused = refused_form(request)
    behind = refused.refusal if refused and isinstance(refused.refusal, FileIsBehind) else None
    return page(
        request,
        "packs/index.html",
        packs=list_readiness(db),
        may_edit=actor.organiser,
        behind=behind,
        bounds=bounds_of(_About),
        carried=behind and carry(behind),
    )


@router.post("")
def upload(request: Request, db: Db, actor: SignedIn, form: Posted) -> Response:
    data, choice = read_upload(form)
    try:
        done = upload_pack(db, actor, read_pack_file(data), read_origin(data), choice)
    except FaultyPack as faulty:
        problems = [Problem("", str(fault)) for fault in faulty.faults]
        raise Invalid("Nothing was saved. Mend the file and upload it again.", problems) from None
    return redirect(request, f"/console/packs/{done.summary.id}", announce(done))


@router.post("/new")
def start(request: Request, db: Db, actor: SignedIn, form: Posted) -> Response:
    started = start_pack(db, actor, form.parse(_About).name)
    return redirect(request, f"/console/packs/{started.id}", "The pack is made, and empty.")


@router.get("/{pack_id}")
def show(
    request: Request,
    db: Db,
    actor: SignedIn,
    pack_id: str,
    version: int | None = None,
    nation: str = "",
    pasted: str = "",
) -> Response:
    with db.read() as session:
        summary = find_version(session, pack_id, version)
        pack = pack_of(session, summary.version_id)
        versions = list_versions(session, pack_id)
        may_edit = actor.organiser and summary == versions[0]
        why_kept = why_not_delete(session, summary) if may_edit else None
    read = next((each for each in pack.battalions if each.id == pasted), None)
    first = next(iter(pack.nations), None)
    return page(
        request,
        "packs/pack.html",
        pack=pack,
        summary=summary,
        versions=versions,
        nation=next((each for each in pack.nations if each.id == nation), first),
        readiness=readiness(summary, pack),
        pasted=read,
        new_kinds=new_kinds(pack, read) if read else [],
        need=next_need(pack),
        left=left_from_starter(pack),
        events=[event for event in events_with_packs(db) if event.pack_id == pack_id],
        organiser=actor.organiser,
        may_edit=may_edit,
        why_kept=why_kept,
        bounds=bounds_of(_About),
        mark=pack_mark(summary),
    )


@router.get("/{pack_id}/versions/{version}/pack.{kind}")
def download(
    db: Db, actor: SignedIn, pack_id: str, version: int, kind: Literal["toml", "xlsx"]
) -> Response:
    _, pack = read_pack(db, pack_id, version)
    digest = pack_digest(pack)
    headers = {"Content-Disposition": f'attachment; filename="{pack.id}-v{version}.{kind}"'}
    if kind == "xlsx":
        # Imported here, because openpyxl is slow to load and every start would wait for it.
        from app.render.pack_workbook import pack_workbook
        from app.render.spreadsheet import XLSX_TYPE

        return Response(pack_workbook(pack, stamp(digest)), headers=headers, media_type=XLSX_TYPE)
    return Response(stamped_toml(pack, digest), headers=headers, media_type="application/toml")


@router.post("/{pack_id}/copy")
def copy(request: Request, db: Db, actor: SignedIn, pack_id: str, form: Posted) -> Response:
    made = copy_pack(db, actor, pack_id, form.integer("version"), form.parse(_About).name)
    return redirect(request, f"/console/packs/{made.id}", "Copied. This pack is yours to edit.")


@router.post("/{pack_id}/about")
def rename(request: Request, db: Db, actor: SignedIn, pack_id: str, form: Posted) -> Response:
    def revise(latest: PackSummary, pack: Pack) -> Pack:
        if form.shown is None:
            check_is_latest(latest, form.integer("version"))
        about = merge(form, {"name": pack.name, "note": pack.note}).form.parse(_About)
        return pack.model_copy(update=dict(about))

    saved, pack = revise_pack(db, actor, pack_id, revise)
    return redirect(request, f"/console/packs/{pack.id}", f"Saved as version {saved.version}.")


@router.post("/{pack_id}/restore")
def restore(request: Request, db: Db, actor: SignedIn, pack_id: str, form: Posted) -> Response:
    old, pack = read_pack(db, pack_id, form.integer("version"))
    saved = save_pack(db, actor, pack, form.optional_integer("latest"))
    message = f"Version {old.version} is back, as version {saved.version}."
    return redirect(request, f"/console/packs/{pack.id}", message)


@router.post("/{pack_id}/delete")
def delete(request: Request, db: Db, actor: SignedIn, pack_id: str, form: Posted) -> Response:
    gone = delete_pack(db, actor, pack_id, form.seen)
    return redirect(request, "/console/packs", f"Deleted {gone.name}.")
