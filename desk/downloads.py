"""Replies that a browser saves as a file."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

CSV = "text/csv; charset=utf-8"


def attachment(name: str, media_type: str, content: str | bytes) -> HttpResponse:
    return HttpResponse(content, content_type=media_type, headers=_saved_as(name))


def streamed(
    request: HttpRequest, name: str, media_type: str, pieces: Iterator[str | bytes]
) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        _without_blocking(pieces) if isinstance(request, ASGIRequest) else pieces,
        content_type=media_type,
        headers=_saved_as(name),
    )


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, name) or ""}


async def _without_blocking(pieces: Iterator[str | bytes]) -> AsyncIterator[str | bytes]:
    """Under ASGI, Django would read a plain iterator to its end before sending any of it."""
    while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
        yield piece
