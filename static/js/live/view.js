// What she sees and hears of a change.

import { BUTTONS, all, attribute } from "./dom.js";
import { morph, noteFolds } from "./morph.js";

const UNDER_FINGER_MS = 400;

export class View {
  // Forms and buttons that have only just appeared.
  sudden = new Set();

  constructor(root) {
    this.root = root;
    this.announced = this.announcement();
    noteFolds(root);
  }

  draw(html, { unasked }) {
    const tappable = () => all(this.root, `form, ${BUTTONS}`);
    const before = new Map(tappable().map((each) => [each, attribute(each, "value")]));
    const shown = attribute(this.root.querySelector("[data-reveal]"), "id");
    morph(this.root, html);
    this.root.dispatchEvent(new Event("live:drawn", { bubbles: true }));
    this.reveal(shown, unasked);
    if (unasked) tappable().forEach((each) => before.get(each) === attribute(each, "value") || this.holdBack(each));
    for (const each of this.sudden) if (each.matches(BUTTONS)) each.setAttribute("aria-disabled", "true");
    this.announce();
  }

  // What her own tap has opened may be far above the form that she tapped.
  reveal(shown, unasked) {
    const opened = this.root.querySelector("[data-reveal]");
    if (unasked || !opened || attribute(opened, "id") === shown) return;
    if (opened.getBoundingClientRect().top < 0) opened.scrollIntoView();
  }

  holdBack(element) {
    this.sudden.add(element);
    setTimeout(() => {
      this.sudden.delete(element);
      element.removeAttribute("aria-disabled");
    }, UNDER_FINGER_MS);
  }

  announcement = () => this.root.querySelector("[data-announce]")?.textContent.replace(/\s+/g, " ").trim() ?? "";

  announce() {
    const text = this.announcement();
    if (text === this.announced) return;
    this.announced = text;
    this.onCall?.();
    const announcer = document.querySelector("[data-live-announcer]");
    if (announcer) announcer.textContent = text;
    const buzz = this.root.querySelector("[data-announce]")?.hasAttribute("data-buzz");
    if (buzz && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  }
}
