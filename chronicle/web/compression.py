from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressPages(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Under ASGI, Django gzips each piece of a stream by itself, and Chromium keeps only
        # the first.
        return response if response.streaming else super().process_response(request, response)
