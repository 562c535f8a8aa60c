"""An entry's form with its two list builders, for the player and for the judge."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from fastapi import Request

from app.rules.army import Selection
from app.rules.names import NOTE_LIMIT
from app.rules.terms import SIDES, Side
from app.services.core.state import EventState
from app.services.entries.army_lists import Lists
from app.services.entries.players import PlayerChanges
from app.services.packs.packs import read_pack
from app.store.database import Database
from app.store.tables import Player
from app.web.kit import Form, merge
from app.web.kit.filters import ANSWER_FIELD, answer_field
from app.web.kit.forms import InvalidFields
from app.web.kit.view import refused_form
from app.web.lists import Builder, list_builder, read_selection
from app.web.lists.editing import list_group, stored_fields
from app.web.lists.fields import UPDATE_BUTTON, refuse_redraw


def entry_builders(
    request: Request, db: Database, state: EventState, chosen: Mapping[Side, Selection | None]
) -> list[Builder]:
    """Empty for a game that has no lists."""
    if not state.settings.has_battalions:
        return []
    summary, pack = read_pack(db, state.pack_id, state.pack_version)
    return [list_builder(request, pack, summary.version_id, s, chosen.get(s)) for s in SIDES]


def unfolded_sides(request: Request, builders: Sequence[Builder]) -> set[Side]:
    """The battalions that registration draws open. At first, only one that needs a look.

    A form that comes back also shows the one whose Update was pressed, and the next to choose.
    """
    sides = {
        each.side
        for each in builders
        if each.notice or each.unfinished or (each.battalion and not each.battalion.legal)
    }
    if refused := refused_form(request):
        sides.update(side for side in SIDES if side == refused.form.text(UPDATE_BUTTON))
        sides.update([each.side for each in builders if not each.fields.get("battalion")][:1])
    return sides


def chosen_lists(form: Form, db: Database, state: EventState) -> dict[str, Selection | None]:
    """The selection for each side whose builder was on the form."""
    _, pack = read_pack(db, state.pack_id, state.pack_version)
    return {s: read_selection(form, pack, s) for s in SIDES if f"{s}.battalion" in form}


def given_answers(form: Form) -> dict[str, str]:
    answers = {}
    for name in (name for name in form.data if name.startswith(ANSWER_FIELD)):
        if len(form.text(name)) > NOTE_LIMIT:
            raise InvalidFields({name: f"Use at most {NOTE_LIMIT} characters."})
        with suppress(ValueError):
            answers[bytes.fromhex(name.removeprefix(ANSWER_FIELD)).decode()] = form.text(name)
    return answers


def stored_lists(lists: Lists) -> dict[Side, dict[str, str]]:
    """For the form's record, since a builder may be drawn with another list than the stored."""
    return {s: stored_fields(s, lists[s].selection if s in lists else None) for s in SIDES}


def entry_changes(
    form: Form, db: Database, state: EventState, *, own: bool
) -> Callable[[Player, Lists], PlayerChanges]:
    """What the form's user changed, given the entry as it stands."""
    refuse_redraw(form)
    _, pack = read_pack(db, state.pack_id, state.pack_version)

    def changes(player: Player, lists: Lists) -> PlayerChanges:
        details = player.model_dump(include=set(PlayerChanges.model_fields))
        groups = {s: list_group(pack, s, fields) for s, fields in stored_lists(lists).items()}
        answers = {answer_field(q): player.answers.get(q) for q in given_answers(form)}
        merged = merge(form, details | groups | answers)
        # His builder has left out what new army lists forbid, and by saving he accepts that.
        mended = {side for side in lists if own and lists[side].battalion.outdated}
        untouched = merged.untouched - mended
        sent = merged.form.without(untouched)
        sides = [side for side in SIDES if f"{side}.battalion" in sent]
        given: dict[str, object] = {s: read_selection(sent, pack, s) for s in sides}
        if changed := given_answers(sent):
            given["answers"] = changed
        return sent.parse(PlayerChanges, **given)

    return changes
