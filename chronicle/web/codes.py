"""QR codes for pages."""

from dataclasses import dataclass

import segno
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString


@dataclass(frozen=True)
class Code:
    link: str
    drawing: SafeString
    # A phone that follows such a link would call itself.
    local: bool


def code_for(request: HttpRequest, path: str, title: str) -> Code:
    link = request.build_absolute_uri(path)
    drawing = segno.make(link, error="m", micro=False).svg_inline(
        omitsize=True, dark="#000", light="#d9d0bf", svgclass="qr", title=title
    )
    host = split_domain_port(request.get_host())[0]
    return Code(link, SafeString(drawing), host in ("localhost", "127.0.0.1", "[::1]"))
