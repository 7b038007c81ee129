from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from chronicle.push.events import MEDIA_TYPE


class CompressPages(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # More events follow a stream's first, written after Django has finished.
        if response.get("Content-Type") == MEDIA_TYPE:
            return response
        # Under ASGI, Django gzips each piece of a stream by itself, and Chromium keeps only
        # the first.
        return response if response.streaming else super().process_response(request, response)
