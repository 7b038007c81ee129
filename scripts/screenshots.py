"""Retake the README's pictures, from a demo that this script serves on loopback.

.venv/bin/python scripts/screenshots.py [--data FOLDER] [--only NAME ...]
"""

import argparse
import io
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Error, Page, ViewportSize, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
PHONE = ViewportSize(width=390, height=844)
LAPTOP = ViewportSize(width=1280, height=800)
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# With any of these, the demo would not be the throwaway one in its own folder.
ELSEWHERE = ("DATABASE_URL", "REDIS_URL", "NIGHTLEDGER_URL")


def her_sheet(page: Page) -> None:
    page.goto("/c/penance/sheet/")


def the_town(page: Page) -> None:
    page.goto("/c/penance/rounds/")


def a_site(page: Page) -> None:
    the_town(page)
    page.locator("section", has_text="Her doors").get_by_role("link").first.click()
    page.wait_for_url("**/sites/**")


def a_fight(page: Page) -> None:
    page.goto("/c/penance/combat/")
    page.get_by_role("link", name="Behind the chapel").click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Roll initiative").click()
    page.get_by_role("group", name="Target").get_by_role("button").last.click()
    page.get_by_text("Her target is").wait_for()


def the_queue(page: Page) -> None:
    page.goto("/c/penance/downtime/queue/?q=Lodger")
    page.get_by_role("navigation", name="Actions").get_by_role("link", name="Drafted").click()
    page.locator("a[aria-current]", has_text="Drafted").wait_for()


def the_audit(page: Page) -> None:
    page.goto("/c/penance/audit/look/")


@dataclass(frozen=True)
class Picture:
    role: str
    screen: ViewportSize
    reach: Callable[[Page], None]


PICTURES = {
    "sheet": Picture("Player", PHONE, her_sheet),
    "rounds": Picture("Player", PHONE, the_town),
    "site": Picture("Player", PHONE, a_site),
    "queue": Picture("Storyteller", LAPTOP, the_queue),
    "audit": Picture("Auditor", LAPTOP, the_audit),
    # Last, since a fight that has begun shows on other pages.
    "fight": Picture("Narrator", LAPTOP, a_fight),
}


@contextmanager
def demo(built: Path | None) -> Iterator[str]:
    """Its address. A built demo is copied first, since the pictures begin a fight in it."""
    with TemporaryDirectory() as folder:
        if built:
            shutil.copytree(built, folder, dirs_exist_ok=True)
        env = {name: value for name, value in os.environ.items() if name not in ELSEWHERE}
        command = [sys.executable, str(ROOT / "manage.py"), "serve", "--demo", "--port", "0"]
        with subprocess.Popen(
            command, env=env | {"NIGHTLEDGER_DATA": folder}, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                yield _address(server)
            finally:
                server.terminate()


def _address(server: subprocess.Popen[str]) -> str:
    for line in server.stdout or ():
        if found := re.search(r"http://127\.0\.0\.1:\d+", line):
            return found[0]
        print(line, end="")
    sys.exit("The demo did not start.")


def take(browser: Browser, address: str, picture: Picture, path: Path) -> None:
    with browser.new_context(
        base_url=address,
        viewport=picture.screen,
        device_scale_factor=2 if picture.screen == PHONE else 1.25,
        color_scheme="dark",
        reduced_motion="reduce",
        service_workers="block",
    ) as context:
        page = context.new_page()
        page.goto("/")
        page.get_by_role("button", name=re.compile(f"^{picture.role}")).click()
        page.wait_for_url(lambda url: "/login/" not in url)
        picture.reach(page)
        page.mouse.move(0, 0)
        page.evaluate("scrollTo(0, 0)")
        Image.open(io.BytesIO(page.screenshot())).save(path, quality=80, method=6)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} kB")


def main() -> None:
    parser = argparse.ArgumentParser(description="Retake the pictures in docs/pictures/.")
    parser.add_argument("--data", type=Path, help="A built demo's folder, which is left as it is.")
    parser.add_argument("--only", nargs="+", choices=PICTURES, default=list(PICTURES))
    options = parser.parse_args()
    if options.data and not (options.data / "nightledger.sqlite3").is_file():
        parser.error(f"{options.data} holds no nightledger.sqlite3")
    chromium = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium:
        sys.exit("Put Chromium on the path, or set CHROMIUM.")
    folder = ROOT / "docs" / "pictures"
    folder.mkdir(exist_ok=True)
    with (
        demo(options.data) as address,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium) as browser,
    ):
        for name in filter(options.only.__contains__, PICTURES):
            try:
                take(browser, address, PICTURES[name], folder / f"{name}.webp")
            except Error as error:
                sys.exit(f"Could not take {name}: {error.message}")


if __name__ == "__main__":
    main()
