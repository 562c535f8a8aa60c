"""An event's PDFs and downloads, as jobs: a service fetches, a renderer lays out, a child sets."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from anyio import to_thread

from app.render import pdf, press
from app.render.pdf import Document, Order, Paper
from app.render.pdf.club import certificates_pdf
from app.render.pdf.document import Data
from app.render.pdf.player_pack import player_pack_pdf
from app.services.core.access import PUBLIC, Actor
from app.services.core.apart import Apart
from app.services.core.reading import read_event, read_event_as_judge
from app.services.core.state import EventState
from app.services.entries.army_lists import read_lists
from app.services.entries.links import issue_card_links
from app.services.events.event_export import export_event
from app.services.events.logos import stored_logo
from app.services.games.games import view_round
from app.services.hall.prints import note_poster
from app.services.prizes.ceremony import won_prizes
from app.services.reports import printing
from app.services.reports.editions import Edition, current_edition, edition_of_game
from app.services.reports.printing import Tables
from app.services.reports.sheets import SheetKind, SheetName, read_sheet
from app.store.database import Database
from app.work.queue import Bench, File, Lane, WorkQueue

if TYPE_CHECKING:
    from app.render.spreadsheet import Table

PDF_TYPE = "application/pdf"


@dataclass(frozen=True)
class Documents:
    """What one reader can ask for. Each job's services refuse him as they would anywhere."""

    queue: WorkQueue
    db: Database
    actor: Actor

    async def pairings(self, slug: str, number: int, paper: Paper, order: Order = "both") -> File:
        edition = await self._edition(slug)
        reader = self.actor if edition.for_judge else PUBLIC
        return await self._print(
            edition,
            ("pairings", reader, number, paper, order),
            lambda _: pdf.pairings_pdf(view_round(self.db, reader, slug, number), paper, order),
        )

    async def standings(self, slug: str, paper: Paper) -> File:
        return await self._print(
            await self._edition(slug),
            ("standings", paper),
            lambda _: pdf.standings_pdf(read_event(self.db, PUBLIC, slug), paper),
        )

    async def poster(self, slug: str, address: str, paper: Paper) -> File:
        edition = await self._edition(slug)
        poster = await self._print(
            edition,
            ("poster", address, paper),
            lambda _: pdf.poster_pdf(read_event(self.db, PUBLIC, slug), address, paper),
        )
        if edition.for_judge:
            await to_thread.run_sync(note_poster, self.db, self.actor, slug, address)
        return poster

    async def player_pack(
        self, slug: str, rules: Callable[[Database, str], list[Data]], address: str, paper: Paper
    ) -> File:
        """It is handed its `rules`, because tournament code does not depend on the aids."""

        def lay_out(_: Bench) -> Document:
            state = read_event(self.db, PUBLIC, slug)
            return player_pack_pdf(state, rules(self.db, slug), address, paper)

        return await self._print(await self._edition(slug), ("pack", address, paper), lay_out)

    async def site(self, slug: str, build: Callable[[Database, str, Apart], bytes]) -> File:
        """It is handed the way to `build` it, because pages are drawn in a higher layer."""
        await to_thread.run_sync(read_event_as_judge, self.db, self.actor, slug)

        def make(bench: Bench) -> File:
            return File(f"{slug}-site.zip", "application/zip", build(self.db, slug, bench.apart))

        return await self._run(await self._edition(slug), "site", make)

    async def entry_form(self, slug: str, paper: Paper) -> File:
        return await self._print(
            await self._edition(slug),
            ("entry form", paper),
            lambda _: pdf.form_pdf(read_event(self.db, PUBLIC, slug), paper),
        )

    async def rosters(self, slug: str, player: int | None, paper: Paper) -> File:
        def lay_out(_: Bench) -> Document:
            lists = printing.roster_lists(self.db, self.actor, slug, player)
            return pdf.rosters_pdf(read_event(self.db, self.actor, slug), lists, paper)

        key = ("rosters", self.actor, player, paper)
        return await self._print(await self._edition(slug), key, lay_out)

    async def cards(self, slug: str, player: int | None, address: str, paper: Paper) -> File:
        def lay_out(bench: Bench) -> Document:
            links = issue_card_links(self.db, self.actor, slug, address, player)
            state = read_event(self.db, self.actor, slug)
            return pdf.cards_pdf(state, links, address, paper, bench.apart)

        return await self._print(await self._edition(slug), None, lay_out)

    async def briefings(self, slug: str, tables: Tables, paper: Paper) -> File:
        def lay_out(bench: Bench) -> Document:
            view = printing.choose_tables(self.db, self.actor, slug, tables)
            briefings = printing.table_briefings(self.db, self.actor, view, bench.apart)
            return pdf.briefings_pdf(briefings, paper, bench.apart)

        key = ("briefings", self.actor, tables, paper)
        return await self._print(await self._edition(slug), key, lay_out)

    async def briefing(self, game_id: int, paper: Paper) -> File:
        def lay_out(bench: Bench) -> Document:
            briefing = printing.game_briefing(self.db, self.actor, game_id)
            return pdf.briefings_pdf([briefing], paper, bench.apart)

        edition = await to_thread.run_sync(edition_of_game, self.db, self.actor, game_id)
        return await self._print(edition, ("briefing", self.actor, game_id, paper), lay_out)

    async def slips(self, slug: str, tables: Tables, paper: Paper) -> File:
        def lay_out(_: Bench) -> Document:
            view = printing.choose_tables(self.db, self.actor, slug, tables)
            return pdf.slips_pdf(view, read_lists(self.db, self.actor, slug), paper)

        key = ("slips", self.actor, tables, paper)
        return await self._print(await self._edition(slug), key, lay_out)

    async def values(self, slug: str, tables: Tables, paper: Paper) -> File:
        """Never kept, so that every look at the values is logged."""

        def lay_out(_: Bench) -> Document:
            view = printing.choose_tables(self.db, self.actor, slug, tables)
            return pdf.values_pdf(view, printing.reveal_values(self.db, self.actor, view), paper)

        return await self._print(await self._edition(slug), None, lay_out)

    async def certificates(self, slug: str, paper: Paper) -> File:
        def lay_out(_: Bench) -> Document:
            state = read_event_as_judge(self.db, self.actor, slug)
            return certificates_pdf(state, won_prizes(state), paper)

        return await self._print(await self._edition(slug), None, lay_out)

    async def sheet(self, slug: str, name: SheetName, kind: SheetKind) -> File:
        def make(bench: Bench) -> File:
            # Imported here, because openpyxl is slow to load and every start would wait for it.
            from app.render.event_sheets import event_sheet

            table = event_sheet(read_sheet(self.db, self.actor, slug, name))
            return spreadsheet(table, f"{slug}-{name}", kind, bench)

        return await self._run(await self._edition(slug), ("sheet", self.actor, name, kind), make)

    async def event_file(self, slug: str) -> File:
        """Never kept: the log notes each export that holds a secret."""

        def make(_: Bench) -> File:
            content = export_event(self.db, self.actor, slug).model_dump_json().encode()
            return File(f"{slug}.json", "application/json", content)

        return await self._run(await self._edition(slug), None, make)

    async def _edition(self, slug: str) -> Edition:
        return await to_thread.run_sync(current_edition, self.db, self.actor, slug)

    async def _print(
        self, edition: Edition, key: Hashable, lay_out: Callable[[Bench], Document]
    ) -> File:
        def make(bench: Bench) -> File:
            document = lay_out(bench)
            of_event = isinstance(document.of, EventState) and document.of.event
            return typeset(document, bench, stored_logo(self.db, of_event) if of_event else None)

        return await self._run(edition, key, make)

    async def _run(self, edition: Edition, key: Hashable, make: Callable[[Bench], File]) -> File:
        lane = Lane.JUDGES if edition.for_judge else Lane.PUBLIC
        shared = None if key is None else (edition.event_id, key)
        return await self.queue.run(lane, make, shared, edition.version)


def spreadsheet(table: "Table", stem: str, kind: SheetKind, bench: Bench) -> File:
    from app.render.spreadsheet import CSV_TYPE, XLSX_TYPE, to_csv, to_xlsx

    if kind == "csv":
        return File(f"{stem}.csv", CSV_TYPE, to_csv(table))
    return File(f"{stem}.xlsx", XLSX_TYPE, bench.apart(to_xlsx, [table]))


def typeset(document: Document, bench: Bench, logo: str | None = None) -> File:
    """typst never gives memory back, so each part is set by a process that then ends."""
    if len(document.parts) > 1:
        bench.apart.end()  # Starting it again is little beside a long document.
    parts = []
    try:
        for inputs in document.inputs(logo):
            parts.append(bench.once(press.typeset, document.layout, inputs))
            bench.once.end()
        content = parts[0] if len(parts) == 1 else bench.once(press.bind, parts)
    finally:
        bench.once.end()
    return File(document.filename, PDF_TYPE, content)
