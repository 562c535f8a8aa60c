"""Every router of the API."""

import app.api.aids.calculators
import app.api.aids.combat_hq
import app.api.aids.efs
import app.api.aids.player_pack
import app.api.aids.rules
import app.api.announcements
import app.api.battles
import app.api.door
import app.api.events
import app.api.files
import app.api.formats
import app.api.friendlies
import app.api.games
import app.api.guidance
import app.api.hooks
import app.api.judging
import app.api.packs
import app.api.people
import app.api.players
import app.api.printing
import app.api.prizes
import app.api.rounds
import app.api.rulings
import app.api.seasons
import app.api.setup
import app.api.standings
import app.api.statistics
import app.api.stream
import app.api.terrain
import app.api.tools.battalion
import app.api.tools.score
import app.api.tools.setup
import app.api.tools.table
import app.api.tools.table_check

ROUTERS = (
    app.api.aids.calculators.router,
    app.api.aids.combat_hq.router,
    app.api.aids.efs.router,
    app.api.aids.rules.router,
    app.api.aids.player_pack.router,
    app.api.events.router,
    app.api.files.router,
    app.api.friendlies.router,
    app.api.games.router,
    app.api.battles.router,
    app.api.guidance.router,
    app.api.judging.router,
    app.api.announcements.router,
    app.api.packs.router,
    app.api.players.router,
    app.api.printing.router,
    app.api.door.router,
    app.api.rounds.router,
    app.api.formats.router,
    app.api.prizes.router,
    app.api.people.router,
    app.api.seasons.router,
    app.api.rulings.router,
    app.api.setup.router,
    app.api.hooks.router,
    app.api.standings.router,
    app.api.statistics.router,
    app.api.stream.router,
    app.api.terrain.router,
    app.api.tools.battalion.router,
    app.api.tools.score.router,
    app.api.tools.setup.router,
    app.api.tools.table.router,
    app.api.tools.table_check.router,
)
