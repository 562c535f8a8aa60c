"""Porter's stemming algorithm (1980), with the irregular words that the rules use.

It is written out because no dependency has a stemmer. SQLite's `porter` tokenizer ranks as well,
but stems a word only by storing it in a table, and the aids use no database. It also parts
`deploy` from `deployment`.
"""

import re
from collections.abc import Mapping
from functools import lru_cache


def _pairs(text: str) -> dict[str, str]:
    return {old: new for old, _, new in (pair.partition(">") for pair in text.split())}


_IRREGULAR = _pairs(
    "began>begin begun>begin bought>buy broke>break broken>break brought>bring chose>choose "
    "chosen>choose dice>die drawn>draw drew>draw driven>drive gave>give given>give halves>half "
    "held>hold hidden>hide kept>keep laid>lay lost>lose men>man met>meet paid>pay ran>run saw>see "
    "seen>see sheaves>sheaf shot>shoot spent>spend taken>take took>take withdrew>withdraw won>win"
)
_PLURALS = _pairs("sses>ss ies>i ss>ss s>")
_DOUBLE_SUFFIXES = _pairs(
    "ational>ate tional>tion enci>ence anci>ance izer>ize abli>able alli>al entli>ent eli>e "
    "ousli>ous ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous "
    "aliti>al iviti>ive biliti>ble"
)
_ADJECTIVES = _pairs("icate>ic ative> alize>al iciti>ic ical>ic ful> ness>")
_LAST_SUFFIXES = _pairs(
    "al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize"
)


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The same for `pin`, `pins` and `pinned`, and for `deploy` and `deployment`."""
    word = _IRREGULAR.get(word, word)
    if len(word) < 3 or not word.isalpha():
        return word
    word = _without_tense(_replaced(word, _PLURALS, 0))
    # As in Porter's later revision, `deploy` keeps its y, and so meets `deployment`.
    word = re.sub(r"(?<=\w[^aeiou])y$", "i", word)
    word = _replaced(_replaced(word, _DOUBLE_SUFFIXES, 1), _ADJECTIVES, 1)
    word = _replaced(word, {"ion": ""} if word.endswith(("sion", "tion")) else _LAST_SUFFIXES, 2)
    if word.endswith("e") and _measure(word[:-1]) and not _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _replaced(word: str, endings: Mapping[str, str], least_measure: int) -> str:
    ending = max((each for each in endings if word.endswith(each)), key=len, default="")
    root = word.removesuffix(ending)
    return root + endings[ending] if ending and _measure(root) >= least_measure else word


def _without_tense(word: str) -> str:
    if word.endswith("eed"):
        return _replaced(word, {"eed": "ee"}, 1)
    root = re.sub(r"(ed|ing)$", "", word)
    if root == word or "v" not in _shape(root):
        return word
    if re.search(r"([^aeiouylsz])\1$", root):
        return root[:-1]
    return root + "e" if root.endswith(("at", "bl", "iz")) or _is_short(root) else root


def _shape(word: str) -> str:
    """`v` for each vowel and `c` for each consonant."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    """Roughly, its syllables."""
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    return _measure(word) == 1 and _shape(word).endswith("cvc") and word[-1] not in "wxy"
