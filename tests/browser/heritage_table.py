"""People at a game of Heritage."""

from django.conf import settings

# Once the page will take a tap: the kind of thing that it asks of her next.
NEXT = """() => {
    const has = (selector) => document.querySelector(selector);
    if (has("[data-live][aria-busy], [data-live] [aria-disabled]")) return false;
    if (has("#ending")) return "over";
    if (has(".t-prompt")) return has(".t-prompt").dataset.verb;
    if (has(".t-slot.ready")) return "row";
    return has(".t-duties") && (has(".t-schemes .ready") ? "scheme" : "end");
}"""


def signed_in(visitor, game, member):
    """By her cookie. The way in has tests of its own, and costs two pages."""
    name = settings.SESSION_COOKIE_NAME
    value = game.client(member).cookies[name].value
    cookie = {"name": name, "value": value, "domain": "127.0.0.1", "path": "/"}
    visitor.page.context.add_cookies([cookie])
    return visitor


def asked(visitor):
    return visitor.page.wait_for_function(NEXT).json_value()


def send(visitor, button):
    with visitor.page.expect_response(lambda reply: reply.request.method == "POST") as answer:
        button.click()
    assert not answer.value.json()["refusal"]


def choose_from(visitor, tile, *, check=False):
    tile.click()
    if check:
        visitor.check()
    send(visitor, visitor.main.locator(":popover-open .t-offer").first)
