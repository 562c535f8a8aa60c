"""A form changes only what its user changed.

`ui.form` records what each field showed. Inside the write, `merge` compares that with what was
sent and with what is stored now.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from starlette.datastructures import FormData

from app.errors import Code, Conflict
from app.web.kit.forms import SHOWN, Form, field_texts, write_record

_Texts = dict[str, list[str]]


@dataclass(frozen=True)
class Group:
    """Fields that make sense only together, such as those of a list, and so change as one."""

    names: tuple[str, ...]
    """Its fields have one of these names, or begin with it and a dot."""
    stored: Mapping[str, Any]
    meaning: Callable[[Form], object]
    """Two states of the fields are the same if they mean the same."""
    words: Callable[[Form], str]

    def holds(self, field: str) -> bool:
        return field.partition(".")[0] in self.names


@dataclass(frozen=True)
class Versions:
    theirs: list[str]
    yours: list[str]


class Clash(Conflict):
    """Two people have changed one thing in different ways."""

    def __init__(self, versions: dict[str, Versions], form: Form) -> None:
        super().__init__(
            "Nothing is saved yet, because somebody else has changed the same thing since you "
            "opened this page. Send it again to keep yours.",
            code=Code.STALE,
        )
        self.versions = versions
        self.form = form
        """To draw again: his changes over the newer facts, which it records as shown."""


@dataclass(frozen=True)
class Merged:
    form: Form
    """What was sent, with the stored value in each field that its user left alone."""
    untouched: set[str]


def merge(form: Form, stored: Mapping[str, Any]) -> Merged:
    """`stored` has each field's value as the form would now be drawn with it, or a `Group`.

    A list is a set of ticks, each of which changes by itself. A post with no record of what it
    showed changes all that it names.
    """
    if form.shown is None:
        return Merged(form, set())
    merging = _Merging(form, form.shown)
    for name, value in stored.items():
        if isinstance(value, Group):
            merging.group(name, value)
        elif name in form.shown and (name in form or name in form.all("_checkbox")):
            merging.field(name, value)
    merged = _form(merging.sent | {SHOWN: [write_record(merging.shown)]})
    if merging.clashes:
        raise Clash(merging.clashes, merged)
    return Merged(merged, merging.untouched)


class _Merging:
    def __init__(self, form: Form, shown: _Texts) -> None:
        self.sent = {name: form.all(name) for name in form.data}
        self.shown = dict(shown)
        self.untouched: set[str] = set()
        self.clashes: dict[str, Versions] = {}

    def field(self, name: str, value: Any) -> None:
        now = field_texts(None if value is False else value)
        sent, shown = self.sent.get(name, []), self.shown.get(name, [])
        if _plain(sent) == _plain(shown):
            self.untouched.add(name)
            self.sent[name] = now or ([] if name in self.sent.get("_checkbox", ()) else [""])
        elif isinstance(value, list):
            kept = [each for each in now if each in sent or each not in shown]
            self.sent[name] = kept + [each for each in sent if each not in shown + kept]
        elif _plain(now) not in (_plain(shown), _plain(sent)):
            self.clashes[name] = Versions(now, sent)
        self.shown[name] = now

    def group(self, name: str, group: Group) -> None:
        if not any(map(group.holds, self.sent)):
            return
        now = {field: field_texts(value) for field, value in group.stored.items()}
        yours, theirs = _form(self.sent), _form(now)
        sent, shown = group.meaning(yours), group.meaning(_form(self.shown))
        if sent == shown:
            self.untouched.add(name)
            self.sent = _without(self.sent, group) | now
        elif group.meaning(theirs) not in (shown, sent):
            self.clashes[name] = Versions([group.words(theirs)], [group.words(yours)])
        self.shown = _without(self.shown, group) | now


def _without(fields: _Texts, group: Group) -> _Texts:
    return {name: texts for name, texts in fields.items() if not group.holds(name)}


def _form(fields: _Texts) -> Form:
    return Form(FormData([(name, text) for name, texts in fields.items() for text in texts]))


def _plain(texts: list[str]) -> set[str]:
    """Browsers change line ends, and leave out a box that is not ticked."""
    lines = ("\n".join(map(str.rstrip, text.strip().splitlines())) for text in texts)
    return {text if "\n" in text else " ".join(text.split()) for text in lines} - {""}
