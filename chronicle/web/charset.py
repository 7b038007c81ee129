from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

Answer = Callable[[HttpRequest], HttpResponseBase]


def read_as_utf8(answer: Answer) -> Answer:
    """Every page is UTF-8. Some other charsets can spell what no database can store."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.encoding:
            request.encoding = "utf-8"
        return answer(request)

    return middleware
