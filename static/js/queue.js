// The queue of filed actions: its keys, and keeping what staff type.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const busy = () => Boolean(document.querySelector(".htmx-request"));

  // A browser may refuse storage. The keys and the server's copy still work without it.
  const shelf = {
    get(name) {
      try { return JSON.parse(localStorage.getItem(`queue:${name}`)); } catch { return null; }
    },
    put(name, value) {
      try {
        if (value === null) localStorage.removeItem(`queue:${name}`);
        else localStorage.setItem(`queue:${name}`, JSON.stringify(value));
      } catch {}
    },
  };

  // Keys. Each works the control that names it in `data-key`.

  const TYPING = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio])";
  const FIELD = "textarea, select, input:not([type=hidden])";
  let keysOn = !shelf.get("keys-off");

  function work(control) {
    if (control.matches("a, button")) return control.click();
    if (control.matches("details")) control.open = true;
    const target = control.querySelector(control.dataset.first || FIELD) || control;
    target.focus();
    if (target === control && !control.matches(FIELD)) control.scrollIntoView({ block: "nearest" });
    if (target.matches("textarea")) target.setSelectionRange(target.value.length, target.value.length);
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!keysOn || event.isComposing || event.altKey || !document.querySelector("[data-keys]")) return;
    const chord = event.ctrlKey || event.metaKey;
    let control;
    if (chord && key === "Enter") {
      const form = target.closest("form") || document.getElementById("answer");
      control = form?.querySelector("[data-go]") || form?.querySelector("button:not([type=button])");
    } else if (chord) {
      return;
    } else if (target.closest(TYPING)) {
      if (key === "Escape") (document.getElementById("open") || document.getElementById("main")).focus({ preventScroll: true });
    } else {
      control = all("[data-key]").find((each) => each.dataset.key === key);
    }
    if (!control) return;
    event.preventDefault();
    // While a page is on its way, a key would work the action that she is leaving.
    if (!event.repeat && !busy()) work(control);
  });

  function showKeys() {
    document.getElementById("main").classList.toggle("keys-off", !keysOn);
    for (const box of all("[data-keys-switch]")) box.checked = keysOn;
  }
  on("change", "[data-keys-switch]", (box) => {
    keysOn = box.checked;
    shelf.put("keys-off", keysOn ? null : true);
    showKeys();
  });

  // Keeping. Text stays in this browser only until the server has it.

  const PAUSE_MS = 700;
  const MOST_WHILE_LEAVING = 60000;
  const timers = new Map();
  const typedIn = (form) =>
    Object.fromEntries([...form.querySelectorAll("textarea, [name=basis]")].map((box) => [box.name, box.value]));
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

  function say(form, text) {
    const line = form.querySelector("[data-kept]");
    if (line && line.textContent !== text) line.textContent = text;
  }

  function stopTimer(form) {
    clearTimeout(timers.get(form));
    timers.delete(form);
  }

  async function jot(form, { leaving = false } = {}) {
    stopTimer(form);
    const typed = typedIn(form);
    try {
      const body = new URLSearchParams(new FormData(form));
      const reply = await fetch(form.dataset.jot, { method: "POST", body, keepalive: leaving && `${body}`.length < MOST_WHILE_LEAVING, redirect: "manual" });
      if (reply.status !== 204) throw new Error("not kept");
      // A page drawn before the server had the text needs this browser's copy.
      const settled = form.isConnected && !busy();
      if (settled && same(shelf.get(form.dataset.keep), typed)) shelf.put(form.dataset.keep, null);
      say(form, "Your draft is kept. Only you see it until you save.");
    } catch {
      say(form, "Your draft has not reached the server. It is kept in this browser.");
    }
  }

  on("input", "[data-keep] textarea", ({ form }) => {
    const typed = typedIn(form);
    shelf.put(form.dataset.keep, Object.values(typed).some(Boolean) ? typed : null);
    if (!form.dataset.jot) return;
    stopTimer(form);
    timers.set(form, setTimeout(() => jot(form), PAUSE_MS));
  });

  on("focusout", "[data-jot] textarea", ({ form }) => timers.has(form) && jot(form, { leaving: true }));
  const leave = () => [...timers.keys()].forEach((form) => jot(form, { leaving: true }));
  addEventListener("pagehide", leave);
  addEventListener("online", () => all("[data-jot]").filter((form) => shelf.get(form.dataset.keep)).forEach((form) => jot(form)));

  document.addEventListener("htmx:beforeRequest", ({ detail }) => stopTimer(detail.elt));
  // Any page that comes back has either saved the text or drawn it again, unless it asks her to sign in.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { status, responseURL } = detail.xhr;
    const kept = detail.requestConfig.elt.dataset?.keep;
    if (kept && status < 400 && !responseURL.includes("/accounts/")) shelf.put(kept, null);
  });

  function restore(form) {
    if (form.hasAttribute("data-refused")) {
      shelf.put(form.dataset.keep, typedIn(form));
      if (form.dataset.jot) jot(form);
      return;
    }
    const typed = shelf.get(form.dataset.keep);
    if (!typed) return;
    for (const [name, text] of Object.entries(typed)) if (form.elements[name]) form.elements[name].value = text;
    form.closest("details")?.setAttribute("open", "");
    say(form, "This is what you were typing. It is not saved yet.");
    if (form.dataset.jot) jot(form);
  }

  function arrive() {
    showKeys();
    all("[data-keep]").forEach(restore);
    const here = document.querySelector(".docket [aria-current]");
    const list = here?.closest(".docket");
    if (list) list.scrollTop = here.offsetTop - list.clientHeight / 3;
  }
  document.addEventListener("DOMContentLoaded", arrive);
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "page") return;
    arrive();
    if (document.activeElement === document.body) document.getElementById("open")?.focus({ preventScroll: true });
  });
}
