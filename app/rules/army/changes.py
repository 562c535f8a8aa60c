"""What another pack, or another version, would make of a battalion that is already registered."""

from dataclasses import dataclass

from app.errors import Invalid, Problem
from app.rules.army.battalion import Battalion, Company
from app.rules.army.build import build_battalion
from app.rules.army.pack import Pack
from app.rules.army.selection import Selection
from app.rules.words import counted

_FIGURES = {
    "name": "Name",
    "nation": "Nation",
    "division": "Division",
    "aggression": "Aggression",
    "allowance": "Allowance",
    "spent": "Spent",
}


@dataclass(frozen=True)
class Review:
    problems: tuple[Problem, ...]
    """Why it would be illegal."""
    differences: tuple[str, ...] = ()
    reworked: Battalion | None = None
    """The same choices under the other pack, if they are legal there."""


def review(pack: Pack, selection: Selection, registered: Battalion) -> Review:
    try:
        new = build_battalion(pack, selection)
    except Invalid as unknown:
        return Review((Problem("B1", unknown.message),))
    if new.side != registered.side:
        return Review((Problem("B1", f"{new.name} would be {new.side.title()}."),))
    if new.problems:
        return Review(new.problems)
    return Review((), tuple(_differences(registered, new)), new)


def _differences(old: Battalion, new: Battalion) -> list[str]:
    found = [
        f"{label}: {getattr(old, key)} → {getattr(new, key)}"
        for key, label in _FIGURES.items()
        if getattr(old, key) != getattr(new, key)
    ]
    if old.special_ammo != new.special_ammo:
        found.append(f"Special ammunition is {'gained' if new.special_ammo else 'lost'}")
    before, after = ({company.id: company for company in each.companies} for each in (old, new))
    for id, company in (before | after).items():
        was, now = _summary(before.get(id)), _summary(after.get(id))
        if was != now:
            found.append(f"{company.name}: {was} → {now}")
        elif before[id] != after[id]:
            found.append(f"{company.name}: its name, or those of its stands, change")
    return found


def _summary(company: Company | None) -> str:
    if company is None:
        return "absent"
    stands = counted(company.stands, "stand")
    return f"{stands}, {company.quality.title()} {company.morale}{', HQ' if company.hq else ''}"
