"""Everything that the builder's macro shows for one side."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from fastapi import Request

from app.errors import Invalid
from app.rules.army import BaseBattalion, Battalion, Pack, Selection, build_battalion
from app.rules.army.fields import MAX_AGGRESSION, MAX_COMPANIES
from app.rules.army.options import Option, attachment_options, upgrade_options
from app.rules.terms import QUALITIES, Side
from app.web.kit.forms import InvalidFields
from app.web.kit.view import refused_form
from app.web.lists.fields import (
    TYPED_IN,
    UPDATE_BUTTON,
    Fields,
    filled_rows,
    posted_fields,
    set_aside,
    to_fields,
    to_selection,
)

_FIRST_ROWS = 4


@dataclass
class Builder:
    pack: Pack
    version_id: int
    side: Side
    fields: Fields
    notice: str = ""
    redrawn: bool = False
    selection: Selection | None = None
    base: BaseBattalion | None = None
    battalion: Battalion | None = None
    upgrades: list[Option] = field(default_factory=list)
    attachments: list[Option] = field(default_factory=list)
    unfinished: dict[str, str] = field(default_factory=dict)
    """What is wrong with each field that keeps the battalion from being worked out."""
    set_aside: Fields = field(default_factory=dict)

    typed_in_choice = TYPED_IN
    update_button = UPDATE_BUTTON
    qualities = tuple((quality, quality.title()) for quality in QUALITIES)
    aggressions = range(MAX_AGGRESSION + 1)

    def __post_init__(self) -> None:
        given = self.fields
        self._work_out()
        upgrades = {option.entry.id for option in self.upgrades}
        exchanges = bool(self.attachments and self.spare_companies)
        self.set_aside = set_aside(given, upgrades, attachments=exchanges)

    def _work_out(self) -> None:
        try:
            selection = self.selection = to_selection(self.fields, self.pack, self.side)
        except InvalidFields as invalid:
            self.unfinished = invalid.messages
            return
        if selection is None:
            return
        self.battalion = build_battalion(self.pack, selection)
        if selection.battalion:
            self.fields = to_fields(selection)
            self.base = self.pack.battalion(selection.battalion)
            self.upgrades = upgrade_options(self.pack, selection)
            self.attachments = attachment_options(self.pack, selection)

    @property
    def address(self) -> str:
        """Where the fields are sent to be drawn again."""
        return "/lists/builder?" + urlencode({"version_id": self.version_id, "side": self.side})

    @property
    def battalion_choices(self) -> list[tuple[str, list[tuple[str, str]] | str]]:
        nations = {n.id: n.name for n in self.pack.nations if n.side == self.side}
        groups = [
            (
                f"{nations[division.nation]}: {division.name}",
                [
                    (base.id, f"{base.name} ({nations[division.nation]})")
                    for base in self.pack.battalions
                    if base.division == division.id
                ],
            )
            for division in self.pack.divisions
            if division.nation in nations
        ]
        return [*(group for group in groups if group[1]), (TYPED_IN, "Not listed: type it in")]

    @property
    def rows(self) -> range:
        """Rows for typed-in companies, with one to spare."""
        wanted = max(filled_rows(self.fields), default=0) + 2
        return range(min(max(wanted, _FIRST_ROWS), MAX_COMPANIES))

    @property
    def spare_companies(self) -> list[tuple[str, str]]:
        """Those that can be given up (B6)."""
        companies = self.base.companies if self.base else ()
        return [(company.id, company.name) for company in companies if not company.hq]

    def homes(self, chosen: str) -> list[tuple[str, str]]:
        """The companies that an upgrade can join, and the chosen one if it has been given up."""
        present = self.battalion.companies if self.battalion else ()
        homes = {company.id: company.name for company in present}
        if self.battalion and self.battalion.attachment and chosen and chosen not in homes:
            homes[chosen] = f"{self.battalion.attachment.gave_up_name} (given up)"
        return list(homes.items())


def list_builder(
    request: Request,
    pack: Pack,
    version_id: int,
    side: Side,
    selection: Selection | None = None,
    begun: Fields | None = None,
) -> Builder:
    """The builder as a page first shows it or, after a refusal, as the player had left it."""
    refused = refused_form(request)
    if refused and f"{side}.battalion" in refused.form:
        typed = posted_fields(refused.form, side)
        return Builder(pack, version_id, side, typed, redrawn=UPDATE_BUTTON in refused.form)
    if begun or selection is None:
        return Builder(pack, version_id, side, begun or {})
    builder = Builder(pack, version_id, side, to_fields(selection))
    try:
        wanted = build_battalion(pack, selection)
    except Invalid as unknown:
        builder.notice = f"{unknown.message} That part of the list has been left out."
    else:
        if _choices(wanted) != _choices(builder.battalion):
            builder.notice = "Part of this list is not allowed here and has been left out."
    return builder


def _choices(battalion: Battalion | None) -> object:
    return battalion and (battalion.side, len(battalion.upgrades), battalion.attachment)
