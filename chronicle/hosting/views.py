import sys

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.log import log_response
from django.views.decorators.cache import never_cache

from chronicle.hosting.outage import RETRY_AFTER, outage


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Redis is not asked: pages and actions work without it."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error as error:
        reply = HttpResponse("database unreachable\n", content_type="text/plain", status=503)
        log_response("Unhealthy", request=request, response=reply, exception=error)
        return reply
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    too_long = isinstance(exception, TooManyFieldsSent | RequestDataTooBig)
    page = render_to_string("too_long.html" if too_long else "400.html")
    return HttpResponse(page, status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since her session and her menus need the database."""
    if cause := outage(sys.exception()):
        # On a 503, her phone shows its saved copy of her sheet.
        page = render_to_string("503.html", {"cause": cause})
        return HttpResponse(page, status=503, headers=RETRY_AFTER)
    return HttpResponse(render_to_string("500.html"), status=500)
