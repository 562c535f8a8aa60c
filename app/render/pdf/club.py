"""A season's table, and the prizes' certificates."""

from app.render.pdf.document import Document, Heading, Paper, batches
from app.rules.words import day_in_words, ordinal
from app.services.club.seasons import Placing, SeasonTable
from app.services.core.state import EventState
from app.services.prizes.winners import Award

_PLACINGS_A_PART = 1500


def season_pdf(table: SeasonTable, paper: Paper) -> Document:
    rows = [
        (str(row.rank), row.name, str(row.points), _listed(row.counted), _listed(row.uncounted))
        for row in table.rows
    ]
    placings = sum(len(row.counted) + len(row.uncounted) for row in table.rows)
    size = max(1, len(rows) * _PLACINGS_A_PART // max(1, placings))
    parts = [{"rows": some, "count": table.season.count} for some in batches(rows, size)]
    return Document("season", Heading(table.season.slug, table.season.name), paper, "Season", parts)


def certificates_pdf(state: EventState, awards: list[Award], paper: Paper) -> Document:
    starts = state.settings.starts_at
    prizes = [(each.title, each.winner.name, each.winner.club) for each in awards if each.winner]
    part = {"prizes": prizes, "day": day_in_words(state.settings.today(starts)) if starts else None}
    return Document("certificates", state, paper, "Certificates", [part])


def _listed(placings: list[Placing]) -> str:
    return "; ".join(
        f"{each.event.public_name}, {ordinal(each.place)} of {each.players}: {each.points}"
        for each in placings
    )
