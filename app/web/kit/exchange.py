"""What the middleware round a post shares: its body, and its answer held whole."""

from fastapi import Request, Response
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope


def may_change(scope: Scope) -> bool:
    return scope.get("method") not in (None, "GET", "HEAD", "OPTIONS")


def is_api(scope: Scope) -> bool:
    path: str = scope["path"]
    return path.startswith("/api/")


def is_page_post(scope: Scope) -> bool:
    return may_change(scope) and not is_api(scope)


def body_of(request: Request) -> bytes:
    """The server's `Limits` has read it."""
    body: bytes = request.state.body
    return body


def with_body(request: Request) -> Receive:
    """Hands over the body that has been read, and then goes on listening for a disconnection."""
    waiting: list[Message] = [{"type": "http.request", "body": body_of(request)}]

    async def receive() -> Message:
        return waiting.pop() if waiting else await request.receive()

    return receive


async def answer_of(app: ASGIApp, scope: Scope, receive: Receive) -> Response:
    """The whole answer, not yet sent."""
    messages: list[Message] = []

    async def collect(message: Message) -> None:
        messages.append(message)

    await app(scope, receive, collect)
    if not messages:
        raise ClientDisconnect
    start, *parts = messages
    content = b"".join(part.get("body", b"") for part in parts)
    return Response(content, start["status"], Headers(raw=list(start["headers"])))
