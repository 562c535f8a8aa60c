"""Every router of the pages. Of two that match an address, the earlier answers."""

import app.web.accounts.people
import app.web.accounts.sign_in
import app.web.aids.calculators
import app.web.aids.combat_hq
import app.web.aids.efs
import app.web.aids.rules
import app.web.battle.routes
import app.web.club.people
import app.web.club.public
import app.web.club.seasons
import app.web.console.entry_desk
import app.web.console.events
import app.web.console.games
import app.web.console.hall
import app.web.console.hooks
import app.web.console.league
import app.web.console.log
import app.web.console.now
import app.web.console.players
import app.web.console.printing
import app.web.console.prizes
import app.web.console.removal
import app.web.console.rounds
import app.web.console.slips
import app.web.files.event_import
import app.web.files.events
import app.web.files.players
import app.web.friendlies.game
import app.web.friendlies.start
import app.web.lists.pages
import app.web.packs.library
import app.web.packs.moves
import app.web.packs.records
import app.web.player.door
import app.web.player.entry
import app.web.player.game
import app.web.player.home
import app.web.player.printing
import app.web.player.way_back
import app.web.room.display
import app.web.room.events
import app.web.room.players
import app.web.setup.editor
import app.web.setup.kept
import app.web.setup.open
import app.web.site.routes
import app.web.statistics
import app.web.streams
import app.web.summary.routes
import app.web.tables.generator

ROUTERS = (
    # They are tried in order, so what a whole hall asks for comes first.
    app.web.player.home.router,
    app.web.player.game.router,
    app.web.streams.router,
    app.web.console.now.router,
    app.web.room.display.router,
    app.web.accounts.people.router,
    app.web.accounts.sign_in.router,
    app.web.aids.calculators.router,
    app.web.aids.combat_hq.router,
    app.web.aids.efs.router,
    app.web.aids.rules.router,
    app.web.console.events.router,
    app.web.console.games.router,
    app.web.battle.routes.router,
    app.web.console.hall.router,
    app.web.console.hooks.router,
    app.web.console.log.router,
    app.web.console.entry_desk.router,
    app.web.console.players.router,
    app.web.console.printing.router,
    app.web.console.removal.router,
    app.web.console.rounds.router,
    app.web.console.league.router,
    app.web.console.prizes.router,
    app.web.club.public.router,
    app.web.club.people.router,
    app.web.club.seasons.router,
    app.web.console.slips.router,
    app.web.site.routes.router,
    app.web.files.events.router,
    app.web.files.event_import.router,
    app.web.files.players.router,
    app.web.friendlies.game.router,
    app.web.friendlies.start.router,
    app.web.lists.pages.router,
    app.web.packs.library.router,
    app.web.packs.moves.router,
    app.web.packs.records.router,
    app.web.player.entry.router,
    app.web.player.door.router,
    app.web.player.printing.router,
    app.web.player.way_back.router,
    app.web.room.events.router,
    app.web.room.players.router,
    app.web.setup.editor.router,
    app.web.setup.kept.router,
    app.web.setup.open.router,
    app.web.statistics.router,
    app.web.summary.routes.router,
    app.web.tables.generator.router,
)
API_ROUTERS = (app.web.site.routes.api_router,)
"""Routes of the API that draw pages."""
