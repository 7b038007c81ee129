"""A site whose address is https. `serve` speaks no TLS, so a proxy stands in front."""

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class AssumeHttps(MiddlewareMixin):
    """Only the proxy knows how a visitor came. Redirecting when it does not say would loop."""

    def process_request(self, request: HttpRequest) -> None:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
