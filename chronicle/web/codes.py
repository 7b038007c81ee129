"""QR codes for pages."""

from dataclasses import dataclass
from functools import lru_cache

import segno
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString

from chronicle.hosting import hall


@dataclass(frozen=True)
class Code:
    link: str
    drawing: SafeString
    # A phone that follows such a link would call itself.
    local: bool


def link_for_phones(request: HttpRequest, path: str) -> tuple[str, bool]:
    """The full address, and whether it works only on this machine."""
    local = hall.is_this_machine(split_domain_port(request.get_host())[0])
    if local and (ways := hall.ways_in()):
        return ways[0].url + path, False
    return request.build_absolute_uri(path), local


def code_for(request: HttpRequest, path: str, title: str) -> Code:
    link, local = link_for_phones(request, path)
    return Code(link, _drawn_lately(link, title), local)


def drawn(link: str, title: str) -> SafeString:
    drawing = segno.make(link, error="m", micro=False).svg_inline(
        omitsize=True, dark="#000", light="#d9d0bf", svgclass="qr", title=title
    )
    return SafeString(drawing)


# A drawing is made of nothing but its link and title, and takes a quarter of a page's time.
_drawn_lately = lru_cache(maxsize=32)(drawn)
