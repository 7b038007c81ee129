"""People at the tracker. Nothing here reloads a page."""

from playwright.sync_api import expect


def follow_live(visitor):
    expect(visitor.page.locator("[data-live-state]")).to_have_text("Live")
    visitor.page.evaluate("window.neverReloaded = true")
    return visitor


def at_the_tracker(visit, member, fight, **options):
    visitor = visit(**options).sign_in(member)
    visitor.open(member.url("fight", fight.pk))
    return follow_live(visitor)


def never_reloaded(visitor):
    return visitor.page.evaluate("window.neverReloaded === true")


def tap(visitor, name, *, within=None, exact=False):
    """Press a button, and wait for the server's answer to be drawn."""
    target = (within or visitor.main).get_by_role("button", name=name, exact=exact).first
    # The page ignores a tap while a command is on its way, or on a button that has just appeared.
    expect(visitor.page.locator("[data-live][aria-busy]")).to_have_count(0)
    expect(target).to_be_enabled()
    with visitor.page.expect_response(lambda reply: reply.request.method == "POST"):
        target.click()
    expect(visitor.page.locator("[data-live][aria-busy]")).to_have_count(0)


def unfold(visitor, summary, *, within=None):
    fold = (
        (within or visitor.main)
        .locator("details", has=visitor.page.locator("> summary", has_text=summary))
        .last
    )
    if fold.get_attribute("open") is None:
        fold.locator("> summary").click()
    return fold


def hears(visitor, call):
    expect(visitor.main.locator("[data-announce]")).to_have_text(call)


def order_of(visitor, *names):
    expect(visitor.main.locator(".order b")).to_have_text(list(names))


def refusal(visitor):
    return visitor.page.locator("[data-live-refusal]")
