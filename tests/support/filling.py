"""Reading a page and filling in its form as a browser would."""

import re
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urlsplit

from django.contrib.messages import get_messages


class _Forms(HTMLParser):
    """What each POST form would send untouched, as (action, {name: [values]})."""

    def __init__(self, html):
        super().__init__()
        self.found, self.fields, self.open, self.inert = [], None, None, False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.inert |= tag == "template"
        if tag == "form" and attrs.get("method") == "post":
            self.fields = {}
            self.found.append((attrs.get("action"), self.fields))
        if self.fields is None or self.inert:
            return
        if tag == "input" and "name" in attrs:
            ticks = attrs.get("type") in ("checkbox", "radio")
            if not ticks or "checked" in attrs:
                value = attrs.get("value") or ("on" if ticks else "")
                self.fields.setdefault(attrs["name"], []).append(value)
        elif tag == "button" and "name" in attrs:
            # The first is the one that Enter presses.
            self.fields.setdefault(attrs["name"], [attrs["value"]])
        elif tag in ("select", "textarea"):
            self.open = tag, self.fields.setdefault(attrs["name"], [])
        elif tag == "option" and self.open and ("selected" in attrs or not self.open[1]):
            self.open[1][:] = [attrs["value"]]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.open[1][:] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag == "form":
            self.fields = None
        elif tag == "template":
            self.inert = False
        elif tag in ("select", "textarea"):
            self.open = None


def form_on(response):
    """The fields of the form that posts back to this page, or none if it has no such form."""
    here = response.request["PATH_INFO"]
    for action, fields in _Forms(response.text).found:
        if not action or urlsplit(action).path == here:
            return fields
    return {}


def fill(client, url, **typed):
    """Open a page, type over its form, send it and follow where it leads."""
    return client.post(url, form_on(client.get(url)) | typed, follow=True)


def words(response):
    """The page's text, without its tags."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def said(response):
    """The messages that this request left for the reader."""
    return [str(message) for message in get_messages(response.wsgi_request)]
