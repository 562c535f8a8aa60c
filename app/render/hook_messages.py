"""A webhook's message as each kind of receiver takes it. Typed text stays text."""

import hmac
import json
import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from html import escape
from math import ceil

from app.rules.words import counted, day_in_words, ordinal
from app.store.tables import Delivery, Webhook
from app.store.tables.base import Document
from app.store.tables.hooks import HookFormat, MessageType

LONGEST_CHAT = 2000
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|(?<=:)/|^[#-]")
_NO_PREVIEWS = 4


@dataclass(frozen=True)
class Posting:
    body: bytes
    headers: dict[str, str]
    query: dict[str, str]


def posting(hook: Webhook, delivery: Delivery, now: datetime, address: str | None) -> Posting:
    """`address` is the server's public one, if it has one."""
    headers = {"Content-Type": "application/json", "User-Agent": "Adjutant"}
    if hook.format == HookFormat.JSON:
        moment = delivery.at.isoformat().replace("+00:00", "Z")
        body = _json({"type": delivery.type, "timestamp": moment, "data": delivery.data})
        return Posting(body, headers | _signed(hook.secret, delivery.key, now, body), {})
    lines = _lines(delivery, now)
    link = address and f"{address}/e/{delivery.data['event']['slug']}"
    if hook.format == HookFormat.SLACK:
        text = _fitted(lines, link, lambda line: escape(line, quote=False))
        return Posting(_json({"text": text, "mrkdwn": False, "unfurl_links": False}), headers, {})
    text = _fitted(lines, link, lambda line: _DISCORD_MARKUP.sub(r"\\\g<0>", line))
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
    return Posting(_json(message), headers, {"wait": "true"})


def _json(document: Document) -> bytes:
    return json.dumps(document, ensure_ascii=False).encode()


def _signed(secret: str, key: str, now: datetime, body: bytes) -> dict[str, str]:
    """As the Standard Webhooks specification has it."""
    seconds = str(int(now.timestamp()))
    signed = f"{key}.{seconds}.".encode() + body
    digest = hmac.digest(b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    signature = f"v1,{b64encode(digest).decode()}"
    return {"webhook-id": key, "webhook-timestamp": seconds, "webhook-signature": signature}


def _lines(delivery: Delivery, now: datetime) -> list[str]:
    data, event = delivery.data, delivery.data["event"]["name"]
    match delivery.type:
        case MessageType.ROUND_PUBLISHED:
            return _round(event, data["round"])
        case MessageType.RESULT_FINAL:
            a, b = data["game"]["a"], data["game"]["b"]
            score = f"{a['name']} {a['points']}–{b['points']} {b['name']}"
            return [f"{event} · {delivery.subject}: {score}"]
        case MessageType.ANNOUNCEMENT:
            text, ends = data["announcement"]["text"], data["announcement"]["ends_at"]
            minutes = ceil((datetime.fromisoformat(ends) - now).total_seconds() / 60) if ends else 0
            return [f"{event}: {text}" + f" ({counted(minutes, 'minute')} left)" * (minutes > 0)]
        case MessageType.EVENT_FINISHED:
            others = (f"{ordinal(x['rank'])}: {x['name']}" for x in data["places"][1:])
            return [f"{event}: {data['champion']['name']} is the champion", *others]
    return [f"{event}: Adjutant will post this event’s rounds, results and announcements here."]


def _round(event: str, round_: Document) -> list[str]:
    last_day = round_["last_day"] and day_in_words(date.fromisoformat(round_["last_day"]))
    lines = [f"{event} · {round_['title']}" + f", to be played by {last_day}" * bool(last_day)]
    for game in round_["games"]:
        place = "Game" if last_day else "Table"
        lines.append(f"{place} {game['table']}: {game['a']['name']} v {game['b']['name']}")
    return lines + ([f"No game: {round_['bye']['name']}"] if round_["bye"] else [])


def _fitted(lines: list[str], link: str | None, as_text: Callable[[str], str]) -> str:
    """As many whole lines as fit. Only the first can be too long by itself, and is then cut."""
    end = f"\n{link}" if link else ""
    room = LONGEST_CHAT - _length(end) - len("\nand 10,000 more")
    while _length(as_text(lines[0])) > room:
        lines = [lines[0][:-20] + "…", *lines[1:]]
    kept: list[str] = []
    for line in map(as_text, lines):
        if (room := room - _length(line) - bool(kept)) < 0:
            kept.append(f"and {len(lines) - len(kept):,} more")
            break
        kept.append(line)
    return "\n".join(kept) + end


def _length(text: str) -> int:
    """As JavaScript counts it, which is never less than a chat does."""
    return len(text.encode("utf-16-le")) // 2
