from collections import Counter

from tests.journeys.day import pdf_text, points_by_name, publish, read_round, type_slips

NAMES = ["Sample Ångström", "Sample Żółć", "Δείγμα Άλφα", "Образец Бета"]
NAMES += [f"Sample {letter}" for letter in "ABCDEFGHIJKL"]


def test_sixteen_play_a_whole_day_on_paper(organiser, visitor):
    judge = organiser.press("Create with these choices", name="On Paper", setup="tabletop")
    judge.press("Import players").press("Preview the names", pasted="\n".join(NAMES))
    judge.press("Add 16 players")
    assert "16 players not ready" in judge.press("Now").next_step
    judge.confirm("Play without lists")

    expected = Counter()
    for number in (1, 2, 3):
        publish(judge, f"round {number}")
        tables, _ = read_round(visitor, "on-paper", number)
        for sheets in ("pairings", "briefings", "slips") if number == 1 else ("slips",):
            printed = pdf_text(judge.press("Print and files").press(f"Print {sheets}").response)
            assert [name for name in NAMES if name not in printed] == []
        # A slip is typed in the order of its names, so the printed order has to be the desk's.
        assert all(printed.index(a) < printed.index(b) for a, b in tables.values())
        type_slips(judge, [f"{table} {table} {number}" for table in tables])
        for table, (a, b) in tables.items():
            expected.update({a: table, b: number})
    assert points_by_name(visitor, "on-paper") == dict(expected)

    publish(judge, "the final")
    leader, second = read_round(visitor, "on-paper", 4)[0][1]
    type_slips(judge, ["1 3 4"])
    printed = pdf_text(judge.press("Print and files").press("Print standings").response)
    assert printed.index(second) < printed.index(leader)
