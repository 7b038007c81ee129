"""A person at a browser. Every page that she reaches is checked."""

from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.game import PASSWORD

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
AXE = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "preload": False}
# As a page's opening script, axe is compiled once for a tab. Sent to each page, it is parsed anew.
CARRY_AXE = f"window.loadAxe = function () {{\n{AXE_SCRIPT}\n}};"
RUN_AXE = """async (options) => {
    if (!("axe" in window)) loadAxe();
    return (await axe.run(options)).violations;
}"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# What the browser and htmx log about a request that did not get through.
DROPPED = ("net::ERR_", "htmx:sendError", "htmx:afterRequest")


class Visitor:
    def __init__(self, page, faults, *, axe=True):
        self.page, self.faults, self.excused, self.axe = page, faults, (), axe
        self.main = page.get_by_role("main")
        self.messages = page.locator("#messages")
        page.on("pageerror", lambda error: self.fault(f"uncaught: {error}"))
        page.on("console", self.hear)
        if axe:
            page.add_init_script(CARRY_AXE)

    def hear(self, message):
        if message.type == "error" and not any(each in message.text for each in self.excused):
            self.fault(f"console: {message.text} ({message.location['url']})")

    def fault(self, text):
        self.faults.append(f"{self.page.url}: {text}")

    def check(self):
        self.page.wait_for_load_state()
        expect(self.page.locator(".htmx-request, .htmx-swapping, .htmx-settling")).to_have_count(0)
        if (spill := self.page.evaluate(OVERFLOW)) > 0:
            self.fault(f"scrolls sideways by {spill} px")
        for violation in self.page.evaluate(RUN_AXE, AXE) if self.axe else ():
            for node in violation["nodes"][:3]:
                self.fault(
                    f"axe {violation['id']} (of {len(violation['nodes'])}) at "
                    f"{node['html'][:160]}: {node['failureSummary']}"
                )

    def open(self, address):
        self.page.goto(address)
        self.check()

    def click(self, target):
        target.click()
        self.check()

    def go(self, place, section=None):
        """By the main navigation, then by the sections of that place."""
        places = self.page.get_by_role("navigation", name="Main")
        self.click(places.get_by_role("link", name=place))
        if section:
            within = self.page.get_by_role("navigation", name=f"Within {place}")
            self.click(within.get_by_role("link", name=section))

    def follow(self, name):
        self.click(self.main.get_by_role("link", name=name).first)

    def press(self, name):
        self.click(self.page.get_by_role("button", name=name, exact=True))

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def fill(self, answers):
        for label, text in answers.items():
            self.field(label).fill(text)

    def sees(self, *texts):
        for text in texts:
            expect(self.main).to_contain_text(text, use_inner_text=True, ignore_case=True)

    def is_at(self, heading):
        expect(self.page.get_by_role("heading", level=1)).to_contain_text(heading)

    def sign_in(self, member):
        self.open("/")
        self.fill({"Username or e-mail": member.user.username, "Password": PASSWORD})
        self.press("Sign in")
        return self

    @contextmanager
    def offline(self):
        self.page.context.set_offline(True)
        with self._dropping():
            yield
        self.page.context.set_offline(False)

    @contextmanager
    def losing_the_reply(self):
        """The request reaches the server, and its answer never comes back."""

        def lose(route):
            route.fetch(max_redirects=0)
            route.abort()

        self.page.route(self.page.url, lose)
        with self._dropping():
            yield
        self.page.unroute(self.page.url)

    @contextmanager
    def _dropping(self):
        self.excused = DROPPED
        yield
        self.excused = ()
