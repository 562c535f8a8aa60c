"""The pack editor: one nation, division, battalion, upgrade or attachment a page."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.api.deps import Db
from app.files.pack_columns import COLUMNS, to_row
from app.rules.army import Pack
from app.rules.terms import QUALITIES, Side
from app.services.packs import pack_records
from app.services.packs.pack_records import Section
from app.web.kit import Posted, SignedIn, page, redirect
from app.web.kit.view import refused_form
from app.web.packs.pasted_lines import has_lines, with_lines_as_rows
from app.web.packs.record_form import company_ids, company_rows, edited_pack, over_record

router = APIRouter(prefix="/console/packs/{pack_id}/edit/{section}")


@router.get("")
def form_page(
    request: Request,
    db: Db,
    actor: SignedIn,
    pack_id: str,
    section: Section,
    id: str | None = None,
    like: str | None = None,
    under: str | None = None,
    side: Side | None = None,
) -> Response:
    """Edits `id`, or adds a record: a copy of `like`, or a blank `under` a nation or division."""
    summary, pack = pack_records.read_for_editing(db, actor, pack_id)
    source = id or like
    blank: dict[str, Any] = {"nation": under, "division": under, "side": side}
    record = pack_records.find_record(pack, section, source) if source else blank
    nation = _nation_of(pack, record)
    divisions = {division.id: division for division in pack.divisions if division.nation == nation}
    entries = [entry for kind in (pack.upgrades, pack.attachments) for entry in kind]

    def choices(records: Any, key: str) -> list[tuple[str, str, str]]:
        """Those of the record's nation, and any other that it already names."""
        return [
            (each.id, each.name, pack.division(each.division).name)
            for each in records
            if each.id in record.get(key, ()) or (each.division in divisions and each is not own)
        ]

    own = next((each for each in getattr(pack, section) if each.id == id), None)
    return page(
        request,
        "packs/record.html",
        pack=pack,
        summary=summary,
        section=section,
        id=id,
        nation=nation,
        record=record,
        row=to_row(section, record),
        columns=[column for column in COLUMNS[section] if column.key != "id"],
        companies=company_rows(record, _rows_typed(request)),
        qualities=QUALITIES,
        choices={
            "nation": [(each.id, each.name) for each in pack.nations],
            "division": [(d.id, f"{pack.nation_of(d).name}: {d.name}") for d in pack.divisions],
            "battalions": choices(pack.battalions, "battalions"),
            "requires": choices(entries, "requires"),
            "excludes": choices(entries, "excludes"),
        },
    )


@router.post("")
def save(
    request: Request,
    db: Db,
    actor: SignedIn,
    pack_id: str,
    section: Section,
    form: Posted,
    id: str | None = None,
) -> Response:
    seen = (id, form.integer("version")) if id and form.shown is None else None
    pasted = section == "battalions" and has_lines(form)

    def edit(pack: Pack) -> tuple[Pack, str]:
        stored = pack_records.find_record(pack, section, id) if id else None
        typed = with_lines_as_rows(form, pack, id) if pasted else form
        merged = over_record(typed, section, stored, pasted=pasted) if stored else typed
        return edited_pack(pack, section, id, merged)

    saved = pack_records.save_record(db, actor, pack_id, section, edit, seen)
    message = f"Saved {saved.record['name']}. The pack is now at version {saved.version}."
    reading = f"&pasted={saved.record['id']}" if pasted else ""
    return redirect(request, _overview(saved.pack, saved.record) + reading, message)


@router.post("/remove")
def remove(
    request: Request, db: Db, actor: SignedIn, pack_id: str, section: Section, form: Posted
) -> Response:
    gone = pack_records.remove_record(
        db, actor, pack_id, section, form.text("id"), form.optional_integer("version")
    )
    message = f"Removed {gone.record['name']}. Version {gone.version} still has it."
    return redirect(request, _overview(gone.pack, gone.record), message)


def _rows_typed(request: Request) -> int:
    """A refused form keeps its rows, even if the battalion has lost companies since."""
    refused = refused_form(request)
    return len(company_ids(refused.form)) if refused else 0


def _nation_of(pack: Pack, record: dict[str, Any]) -> str:
    nations = {division.id: division.nation for division in pack.divisions}
    return nations.get(record.get("division", "")) or record.get("nation") or record.get("id", "")


def _overview(pack: Pack, record: dict[str, Any]) -> str:
    return f"/console/packs/{pack.id}?nation={_nation_of(pack, record)}"
