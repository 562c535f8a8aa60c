import pytest
from pydantic import TypeAdapter, ValidationError

from app.rules.names import Contact, Label, Name, Note, Reason
from app.rules.spelling import tidy


@pytest.mark.parametrize(
    ("kind", "limit"), [(Name, 80), (Label, 80), (Contact, 200), (Note, 500), (Reason, 500)]
)
def test_a_text_that_is_accepted_is_accepted_again_once_stored(kind, limit):
    check = TypeAdapter(kind).validate_python
    doubles = "\u0958"  # Its composed form is two characters.
    stored = check(doubles * (limit // 2))
    assert len(stored) == limit and check(stored) == stored
    with pytest.raises(ValidationError, match=f"at most {limit}"):
        check(doubles * (limit // 2) + "a")


def test_an_unseen_character_does_not_keep_an_accent_from_its_letter():
    assert tidy("Rene\u200b\u0301") == "Ren\u00e9"
