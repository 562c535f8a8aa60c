"""The limit on guessing a password or a door code.

Guesses count against a name, never an address alone: a whole hall may share one.
"""

from datetime import timedelta

from sqlmodel import Session, col, delete, select

from app.errors import Throttled
from app.services.core.tokens import hash_token
from app.store.tables import PasswordGuess, utc_now

GUESS_WINDOW = timedelta(minutes=5)
GUESSES_FROM_ONE_ADDRESS = 10


def count_guess(session: Session, key: str, address: str, most: int, too_many: str) -> None:
    """Commit it before it is checked, so that guesses sent all at once cannot pass the limit."""
    session.exec(delete(PasswordGuess).where(col(PasswordGuess.at) < utc_now() - GUESS_WINDOW))
    made = select(PasswordGuess.address).where(PasswordGuess.name_hash == hash_token(key))
    addresses = session.exec(made).all()
    if addresses.count(address) >= GUESSES_FROM_ONE_ADDRESS or len(addresses) >= most:
        minutes = GUESS_WINDOW // timedelta(minutes=1)
        raise Throttled(f"{too_many} Try again in {minutes} minutes.")
    session.add(PasswordGuess(name_hash=hash_token(key), address=address))


def forget_guesses(session: Session, key: str) -> None:
    session.exec(delete(PasswordGuess).where(col(PasswordGuess.name_hash) == hash_token(key)))
