"""Presents every failure: a problem document for the API, a page for a browser."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from app.api.problems import invalid_request, problem_response
from app.errors import Busy, Code, Invalid, NotFound, Refusal
from app.server.methods import allowed_methods
from app.web.kit import error_page
from app.web.kit.exchange import is_api


class HttpFailure(Refusal):
    """A status that no use case raises, such as 405."""

    def __init__(self, status: int, message: str, code: Code | None = None) -> None:
        super().__init__(message, code=code)
        self.status = status
        self.title = HTTPStatus(status).phrase


def present(
    request: Request, refusal: Refusal, headers: Mapping[str, str] | None = None
) -> Response:
    if isinstance(refusal, Busy):
        headers = {"Retry-After": str(refusal.retry_seconds), **(headers or {})}
    if is_api(request.scope) or request.scope["path"] == "/healthz":
        return problem_response(refusal, headers)
    response = error_page(request, refusal)
    response.headers.update(headers or {})
    return response


def _refusal(request: Request, error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case RequestValidationError():
            return invalid_request(error)
        case HTTPException(status_code=404):
            return NotFound("There is nothing at this address.")
        case HTTPException(status_code=405):
            return HttpFailure(
                405,
                f"This address does not take {request.method} requests.",
                Code.METHOD_NOT_ALLOWED,
            )
        case HTTPException(status_code=400):
            return Invalid(f"The request cannot be read: {str(error.detail).rstrip('.')}.")
        case HTTPException():
            return HttpFailure(error.status_code, str(error.detail))
    return HttpFailure(
        500, "Adjutant hit a fault of its own. The server's log has the details.", Code.SERVER_FAULT
    )


def _handle(request: Request, error: Exception) -> Response:
    headers = error.headers if isinstance(error, HTTPException) else None
    refusal = _refusal(request, error)
    if refusal.code == Code.METHOD_NOT_ALLOWED:
        headers = {"Allow": ", ".join(allowed_methods(request))}
    return present(request, refusal, headers)


def install_error_handlers(app: FastAPI) -> None:
    for kind in (Refusal, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _handle)
