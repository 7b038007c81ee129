"""One long-lived tab, in which pages are stood one after another for axe to look at.

Axe is loaded once and stays warm, which a navigation would not allow. The price is that a page's
own scripts do not run: the journeys check what those change.
"""

from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from django.contrib.staticfiles import finders

from tests.browser.visitor import AXE, OVERFLOW, WCAG_22_AA

EVERY_RULE = AXE | {"runOnly": [*WCAG_22_AA, "best-practice"]}
# A theme changes only colours, and these are the rules that read them.
COLOUR_RULES = AXE | {"runOnly": ["color-contrast", "link-in-text-block"]}

STAND = """async (html) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const fold of page.querySelectorAll("details")) fold.open = true;
    // Most pages have the same head but for the title, so its styles need not load again.
    const frameOf = ({ head }) => head.innerHTML.replace(/<title>.*?<.title>/s, "<title>");
    const sameFrame = frameOf(page) === frameOf(document)
        && page.documentElement.cloneNode().isEqualNode(document.documentElement.cloneNode());
    const fresh = sameFrame ? page.body : page.documentElement;
    const arrivals = [...fresh.querySelectorAll("link[rel=stylesheet]")].map(
        (link) => new Promise((resolve, reject) => {
            link.onload = resolve;
            link.onerror = () => reject(new Error(`${link.href} did not load`));
        }),
    );
    if (sameFrame) document.title = page.title;
    (sameFrame ? document.body : document.documentElement).replaceWith(fresh);
    await Promise.all(arrivals);
    // Laying the page out is what asks for its fonts.
    scrollTo(0, 0);
    document.body.offsetHeight;
    await document.fonts.ready;
}"""
LOOK = """async (options) => {
    const { violations } = await axe.run(options);
    return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) =>
        `${id} (of ${nodes.length}) at ${node.html.slice(0, 160)}: ${node.failureSummary}`
    ));
}"""


class Easel:
    def __init__(self, page):
        self.page = page
        page.route("**/*", _answer)
        page.goto("http://localhost/")
        page.evaluate(AXE_SCRIPT)

    def faults_in(self, html):
        self.page.emulate_media(color_scheme="dark")
        self.page.evaluate(STAND, html)
        faults = [f"dark: {fault}" for fault in self.page.evaluate(LOOK, EVERY_RULE)]
        if (spill := self.page.evaluate(OVERFLOW)) > 0:
            faults.append(f"scrolls sideways by {spill} px")
        self.page.emulate_media(color_scheme="light")
        return faults + [f"light: {fault}" for fault in self.page.evaluate(LOOK, COLOUR_RULES)]


def _answer(route):
    path = urlsplit(route.request.url).path
    if route.request.is_navigation_request():
        route.fulfill(content_type="text/html", body="<!doctype html>")
    elif path.startswith("/static/") and (file := finders.find(path.removeprefix("/static/"))):
        route.fulfill(path=file)
    else:
        route.abort()
