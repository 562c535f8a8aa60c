"""Who attacks, and from which edge (S2, S3)."""

from typing import Literal

from app.rules.table.layout import Edge, Role, Seats, SeatSetup

Stance = Role | Literal["meeting"]


def role_for(own: int, enemy: int) -> Role:
    """The role of a battalion with Aggression `own` against one with Aggression `enemy`."""
    return "defender" if own < enemy else "attacker"


def stance_for(own: int, enemy: int) -> Stance:
    """As `role_for`, but telling a meeting engagement, where both attack, from an attack."""
    return "meeting" if own == enemy else role_for(own, enemy)


def other_edge(edge: Edge) -> Edge:
    return "north" if edge == "south" else "south"


def seats_for(aggression_a: int, aggression_b: int, edge_a: Edge = "south") -> Seats:
    return Seats(
        a=SeatSetup(
            role=role_for(aggression_a, aggression_b), aggression=aggression_a, edge=edge_a
        ),
        b=SeatSetup(
            role=role_for(aggression_b, aggression_a),
            aggression=aggression_b,
            edge=other_edge(edge_a),
        ),
    )
