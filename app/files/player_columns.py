"""Works out which column of a list of players holds what, from its heading or its values."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from app.rules.spelling import sort_key, tidy

# English, German, French, Spanish and Polish, in plain letters, without spaces or filler words.
_HEADINGS = {
    "full": """fullname playername playersname player players participant participants entrant
        entrants competitor attendee participantname entrantname attendeename playerfullname
        firstlastname firstnamelastname firstnamesurname namesurname realname
        playernames playerlist listplayers entries attendees competitors roster
        spieler spielerin spielername teilnehmer teilnehmerin vollstandigername vornachname
        vornamenachname joueur joueurs joueuse nomjoueur nomcomplet nomprenom prenomnom
        jugador jugadora jugadores participante nombrejugador nombrecompleto nombreapellidos
        nombreapellido imienazwisko nazwiskoimie zawodnik gracz uczestnik""",
    "name": "name names namen nom noms nombre nombres",
    "first": """firstname firstnames first forename forenames givenname givennames christianname
        fname playerfirstname vorname prenom nombrepila imie""",
    "last": """lastname last surname familyname secondname lname playerlastname playersurname
        nachname familienname zuname nomfamille apellido apellidos primerapellido
        nazwisko""",
    "club": "club clubs clubname verein vereinsname klub nomclub nombreclub",
    "body": "institution society affiliation association organisation organization asociacion",
    "team": "team teamname group mannschaft gruppe equipe equipo druzyna",
    "contact": """email emailaddress mail contact contactdetails phone phonenumber telephone tel
        mobile cell emailadresse mailadresse kontakt telefon telefonnummer handy handynummer
        courriel adresseemail portable correo contacto telefono movil celular""",
    "unused": "timestamp zeitstempel horodateur marcatemporal",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
_FILLER = re.compile(
    r"\b(?:what|whats|is|s|your|the|of|and|please|enter|optional|required"
    r"|dein|ihr|und|votre|ton|du|de|et|tu|su|del|y|i)\b"
)
_ASIDE = re.compile(r"\(.*?\)")
# A form's question, such as "Which club do you play for?", is known by one word.
_KEYWORDS = {
    "contact": {"email", "mail", "phone", "telephone", "mobile", "courriel", "correo", "telefono"},
    "club": {"club", "verein", "klub"},
    "name": {"name", "nom", "nombre"},
}
_ABOUT_SOMETHING_ELSE = re.compile(
    r"\b(?:army|battalion|list|event|user|nick|file|opponent|emergency|parent|guardian|id|fee"
    r"|member|membership|captain|team|may|can|consent|middle)\b"
)
_LONGEST_HEADING = 200

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_PHONE = re.compile(r"[+0(][\d ()./-]{8,}")
DATE = re.compile(r"\d{1,4}([./-])\d{1,2}\1\d{1,4}(?:[T ].*)?")
YES = {"yes", "y", "true", "x", "ja", "oui", "si", "tak"}
NO = {"no", "n", "false", "nein", "non", "nie"}


class Columns(NamedTuple):
    """Indexes into a row."""

    name: tuple[int, ...]
    """One column, or the first name and then the last. Empty if none was found."""
    club: int | None = None
    contact: tuple[int, ...] = ()
    answers: tuple[int, ...] = ()
    """Guessed only for the event's own questions: what else is private, a judge must ask for."""
    paid: int | None = None
    """Never guessed, since the list may be that of an earlier event."""

    @property
    def used(self) -> set[int]:
        return {*self.name, *self.contact} | ({self.club} if self.club is not None else set())


class Guess(NamedTuple):
    columns: Columns
    unsure: set[int]
    """Columns whose headings only suggest what they were taken for."""
    rivals: list[int]
    """Other columns whose headings also promise names."""


def meaning_of(heading: str, *, loosely: bool = False) -> str | None:
    plain = _ASIDE.sub(" ", sort_key(tidy(heading[:_LONGEST_HEADING])))
    words = re.findall(r"[^\W_]+", plain)
    plain = " ".join(words)
    if meaning := _MEANINGS.get(_FILLER.sub("", plain).replace(" ", "")):
        return meaning
    if loosely and not _ABOUT_SOMETHING_ELSE.search(plain):
        return next((meaning for meaning, keys in _KEYWORDS.items() if keys & set(words)), None)
    return None


def header_strength(cells: Sequence[str]) -> int:
    """How many headings are known; 0 unless one of them is for names."""
    meanings = [meaning_of(cell) for cell in cells]
    if not any(meanings):
        return 0
    meanings = [meaning_of(cell, loosely=True) for cell in cells]
    return sum(map(bool, meanings)) if {"full", "name", "first", "last"} & {*meanings} else 0


def columns_by_heading(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Guess:
    found: defaultdict[str | None, list[int]] = defaultdict(list)
    # "Do you play for a club?" is not the club, whatever its heading suggests.
    telling = [index for index in range(len(header)) if _kind(rows, index) != "answer"]
    for index in telling:
        found[meaning_of(header[index])].append(index)
    sure = {meaning for meaning in found if meaning}
    loose = found.pop(None, [])
    for index in loose:
        meaning = meaning_of(header[index], loosely=True)
        if meaning != "name" or not sure & {"full", "name", "first", "last"}:
            found[meaning].append(index)

    whole = [*found["full"], *found["name"]]
    # Beside "Name", a column headed "Player" is often a serial number.
    whole = [index for index in whole if _kind(rows, index) == "text"] or whole
    first, last = found["first"][:1], found["last"][:1]
    rivals = []
    if first and last and not any(_is_complete(rows, index) for index in whole):
        name = first + last
    elif whole and whole[0] in found["name"] and len(first + last) == 1:
        # "Vorname" with "Name", and "Nombre" with "Apellidos".
        name = first + whole[:1] + last
    else:
        name, rivals = whole[:1] or first or last, whole[1:]
    like_clubs = [i for i in found["body"] + found["team"] if _kind(rows, i) == "text"]
    clubs = found["club"] + like_clubs
    columns = Columns(tuple(name), next(iter(clubs), None), tuple(found["contact"]))
    return Guess(columns, columns.used & {*loose, *like_clubs}, rivals)


def columns_by_content(rows: Sequence[Sequence[str]]) -> Columns:
    """With no header, the first column of words is the name and the second the club."""
    kinds = [_kind(rows, index) for index in range(max(map(len, rows), default=0))]
    texts = [index for index, kind in enumerate(kinds) if kind == "text"]
    contacts = tuple(index for index, kind in enumerate(kinds) if kind == "contact")
    return Columns(tuple(texts[:1]), texts[1] if len(texts) > 1 else None, contacts)


def is_email(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and _EMAIL.fullmatch(text) is not None


def _is_complete(rows: Sequence[Sequence[str]], index: int) -> bool:
    return _kind(rows, index) == "text" and all(index < len(row) and row[index] for row in rows)


def _kind(rows: Sequence[Sequence[str]], index: int) -> str | None:
    """What most of a column's values are."""
    kinds = [_kind_of(row[index]) for row in rows if index < len(row) and row[index]]
    return max(("text", "contact", "other", "answer"), key=kinds.count) if kinds else None


def _kind_of(value: str) -> str:
    if sort_key(value[:10]) in YES | NO:
        return "answer"
    if DATE.fullmatch(value):
        return "other"
    if is_email(value) or _PHONE.fullmatch(value):
        return "contact"
    return "text" if any(map(str.isalpha, value)) else "other"
