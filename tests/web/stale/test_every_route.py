"""Every route that takes a post is tried from a stale page, or has a reason not to be."""

from importlib import import_module
from pathlib import Path

from tests.web.stale.routes import POSTS

SAFE = {
    "It only adds something.": """
        accounts.people.add_judge accounts.people.invite_organiser accounts.people.issue_api_token
        aids.rules.add_ruling aids.tracking.start console.events.create_event
        console.players.add_player console.players.adjust files.event_import.upload_event
        files.players.confirm packs.library.copy player.entry.submit_registration
        packs.library.start setup.kept.generate friendlies.start.start
        club.seasons.create club.people.keep_apart console.prizes.add_prize player.home.vote
        console.now.announce console.hooks.add_hook console.hooks.try_hook player.door.claim
    """,
    "It changes nothing of an event or a pack.": """
        accounts.sign_in.enter accounts.sign_in.leave console.printing.cards console.printing.values
        files.players.preview lists.pages.finish player.way_back.forget player.way_back.open_again
        setup.editor.judge_preview setup.editor.player_preview setup.editor.player_values
        setup.open.open_move setup.open.open_values friendlies.game.forget
    """,
    "It removes only what it names by id.": """
        accounts.people.remove_account accounts.people.remove_judge accounts.people.revoke_api_token
        aids.rules.remove_ruling console.players.take_back console.removal.remove_entries
        club.seasons.delete console.prizes.remove_prize console.now.take_down
        console.hooks.remove_hook
    """,
    "It asks for one state, which is as right whatever the state was.": """
        accounts.people.renew_link console.events.make_lists_optional console.hall.use_address
        console.events.switch_registration console.players.admit console.players.check_in
        console.players.drop console.players.reissue_link player.home.check_in player.home.drop
        console.league.sit_out player.home.sit_out console.now.fit_to_evening
        console.prizes.choose console.prizes.close_votes club.people.delete_snapshots
        console.entry_desk.set_paid console.events.set_logo files.event_import.mark_away
    """,
    "What it replaces is its sender's own.": """
        accounts.sign_in.change_password accounts.sign_in.choose_password player.home.call_judge
        player.home.close_call
    """,
    "A battle mark states a fact, and carries the sides that it was made for.": """
        battle.routes.judge_marks battle.routes.player_marks
    """,
    "A game has one roll-off, however often it is asked for.": """
        console.games.roll_off player.game.roll_off
    """,
    "It names its game and what it answers, which the friendlies' own tests try.": """
        friendlies.game.ask friendlies.game.decline friendlies.game.join friendlies.game.rematch
    """,
    "It carries the mark of what it would lose, which `test_there_and_back.py` tries.": """
        files.event_import.confirm
    """,
    "It carries a revision, which the editor's and the trackers' own tests try.": """
        aids.tracking.act setup.editor.judge_move setup.editor.player_move
    """,
}


def test_every_post_is_tried_from_a_stale_page_or_is_safe():
    files = Path(__file__).parent.glob("test_*.py")
    modules = [import_module(f"tests.web.stale.{file.stem}") for file in files]
    tests = [test for each in modules for name, test in vars(each).items() if name[:5] == "test_"]
    tried = {name for test in tests for name in getattr(test, "tried", ())}
    safe = {name for names in SAFE.values() for name in names.split()}
    assert tried | safe == POSTS.keys()
    assert tried & safe == set()
