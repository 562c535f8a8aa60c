"""Movement: patrols (2.52), Disengage (3.14), Cautious Advance (3.81, X2), Full Advance (3.82)."""

from pydantic import Field

from app.aids.calculators.base import Answer, Inches, Question
from app.rules.terms import Quality
from app.rules.words import counted, inches


class Patrol(Question):
    patrols: int = Field(1, ge=1, le=99, title="Patrols to carry")
    fired_at: bool = Field(False, title="A visible enemy fired at it this phase")
    nearer_other_enemy: bool = Field(False, title="Moving would take it nearer another seen enemy")


class PatrolAnswer(Answer):
    may_move: int = Field(description="Inches that it may move away after this phase.")
    transport_stands: float


def patrol(question: Patrol) -> PatrolAnswer:
    if not question.fired_at:
        may_move, verdict = 0, "No move away: no visible enemy fired at it this phase."
    elif question.nearer_other_enemy:
        may_move, verdict = 0, "Not that way: it may go no nearer any other visible enemy."
    else:
        may_move, verdict = 8, "It may move 8″ away after this phase."
    space = question.patrols / 2
    return PatrolAnswer(
        verdict=verdict,
        working=[
            "A patrol can always run, and fires only in the Close Fire Phase.",
            f"Stands of transport for {counted(question.patrols, 'patrol')}, "
            f"at half a stand each: {space:g}.",
        ],
        may_move=may_move,
        transport_stands=space,
    )


class Disengage(Question):
    quality: Quality = Field(title="Troop quality")
    pinned: bool = Field(False, title="It is pinned")
    unlimbered: bool = Field(False, title="It is an unlimbered towed weapon")
    vehicle: bool = Field(False, title="It is a vehicle")
    move: Inches | None = Field(
        None,
        title="Full move in inches",
        description="From your charts; a vehicle’s cross-country.",
    )
    cover: Inches | None = Field(None, title="Inches to better cover on the way")


class DisengageAnswer(Answer):
    allowed: bool
    shortest: float | None = None
    longest: float | None = None


def disengage(question: Disengage) -> DisengageAnswer:
    bars = [
        f"{who} cannot disengage."
        for who, applies in (
            ("Green troops", question.quality == "green"),
            ("A pinned unit", question.pinned),
            ("An unlimbered towed weapon", question.unlimbered),
        )
        if applies
    ]
    if bars:
        return DisengageAnswer(verdict="It may not disengage.", working=bars, allowed=False)
    answer = DisengageAnswer(
        verdict="It may disengage.",
        working=[
            "It is not Green, pinned or an unlimbered towed weapon.",
            "It moves straight away from the nearest visible enemy, between half and a full move"
            f"{' at the cross-country rate' if question.vehicle else ''}, "
            "or less if it reaches better cover.",
            "It fires only in the Close Fire Phase, and draws opportunity fire only from enemies "
            "it gets nearer to.",
        ],
        allowed=True,
    )
    if question.move is not None:
        half = question.move / 2
        answer.shortest = half if question.cover is None else min(half, question.cover)
        answer.longest = question.move
        span = f"{inches(half)} to {inches(question.move)}"
        early = f", or stopping in cover at {inches(answer.shortest)}"
        answer.verdict = (
            f"It may disengage, moving {span}{early if answer.shortest < half else ''}."
        )
    return answer


class CautiousAdvance(Question):
    distance: Inches = Field(title="Inches to the enemy")
    tournament: bool = Field(True, title="This is a tournament game (X2)")
    move: Inches | None = Field(None, title="Its move in inches", description="From your charts.")
    spotting_distance: Inches | None = Field(
        None,
        title="Automatic spotting distance",
        description="From your charts, only if the enemy is newly met.",
    )


class CautiousAdvanceAnswer(Answer):
    longest: float


def cautious_advance(question: CautiousAdvance) -> CautiousAdvanceAnswer:
    if question.spotting_distance is not None:
        gap = max(question.spotting_distance, 2 if question.tournament else 0)
        why = f"It stops {inches(gap)} from an enemy newly met."
    elif question.tournament:
        gap, why = 2, "X2 overrides 3.81: it ends 2″ short of the enemy, not halfway."
    else:
        gap, why = question.distance / 2, "It goes at most halfway to a visible enemy."
    longest = max(0, question.distance - gap)
    working = [why]
    if question.move is not None and question.move < longest:
        longest = question.move
        working.append(f"Its move of {inches(longest)} runs out first.")
    working.append("Only Full Advance closes to contact.")
    verdict = f"It may advance {inches(longest)}." if longest else "It may go no nearer."
    return CautiousAdvanceAnswer(verdict=verdict, working=working, longest=round(longest, 2))


class FullAdvance(Question):
    enemy_gone: bool = Field(False, title="The enemy it met was destroyed or driven off")
    beyond_destination: bool = Field(False, title="It is now past its declared destination")
    tournament: bool = Field(True, title="This is a tournament game (X1)")


class FullAdvanceAnswer(Answer):
    moves_first: bool
    can_be_intercepted: bool


def full_advance(question: FullAdvance) -> FullAdvanceAnswer:
    protected = question.enemy_gone and not question.beyond_destination
    working = [
        "On meeting an unspotted enemy it stops and declares its destination.",
        "It has priority only if that enemy is destroyed or driven off, and only to that point.",
    ]
    if not protected:
        verdict = "It has no priority."
    elif question.tournament:
        verdict = "It moves in order of quality, and cannot be intercepted before its destination."
        working.append("X1 overrides moving first: companies move in order of troop quality.")
    else:
        verdict = "It moves first next turn, and cannot be intercepted before its destination."
    return FullAdvanceAnswer(
        verdict=verdict,
        working=working,
        moves_first=protected and not question.tournament,
        can_be_intercepted=not protected,
    )
