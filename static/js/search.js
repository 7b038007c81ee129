// Search as she types: on its own page, and from any other in a dialog, which keeps her place.

(() => {
  const PAUSE_MS = 200;
  const TIMEOUT_MS = 15_000;
  const NO_SLASH = "nightledger:search:no-slash";
  const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  let timer, asking;

  // Storage may be switched off, and then the key is always on.
  function slashIsOn(wanted) {
    try {
      if (wanted !== undefined) localStorage.setItem(NO_SLASH, wanted ? "" : "yes");
      return !localStorage.getItem(NO_SLASH);
    } catch {
      return true;
    }
  }

  async function seek(seeker) {
    const [form, count, found] = ["form", "[data-count]", "[data-found]"].map((each) => seeker.querySelector(each));
    const address = `${form.action}?${new URLSearchParams(new FormData(form))}`;
    clearTimeout(timer);
    asking?.abort();
    const mine = (asking = new AbortController());
    const limit = setTimeout(() => mine.abort(), TIMEOUT_MS);
    found.setAttribute("aria-busy", "true");
    try {
      const reply = await fetch(address, { signal: mine.signal });
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      if (asking !== mine) return;
      const answer = page.querySelector("[data-found]");
      found.replaceChildren(...(answer?.children ?? []));
      count.textContent = answer ? page.querySelector("[data-count]").textContent : "Search did not open. Reload the page, and sign in if it asks.";
      if (answer && !seeker.matches("dialog")) history.replaceState(history.state, "", address);
    } catch {
      if (asking !== mine) return;
      found.replaceChildren();
      count.textContent = "The connection dropped. Press Enter to try again.";
    } finally {
      clearTimeout(limit);
      if (asking === mine) found.removeAttribute("aria-busy");
    }
  }

  function dialogFor(link) {
    const dialog = make("dialog", { className: "seeker", ariaLabel: "Search" });
    const form = make("form", { className: "inline", action: link.href, role: "search" });
    const box = make("input", { type: "search", name: "q", maxLength: 200, autocomplete: "off", enterKeyHint: "search" });
    Object.assign(box, { ariaLabel: "Search the chronicle", placeholder: "A name, a place, a few words" });
    const count = make("p", { className: "faded", role: "status", textContent: "Type two letters or more. You will find only what you may read." });
    const found = make("div", { className: "stack loose" });
    dialog.dataset.seeker = count.dataset.count = found.dataset.found = "";
    form.append(box, make("button", { type: "button", textContent: "Close", onclick: () => dialog.close() }));
    dialog.append(form, count, found);
    // The dialog has no padding of its own, so only its backdrop reports it as the target.
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    return document.body.appendChild(dialog);
  }

  function open(event) {
    const link = document.querySelector("[data-search]");
    const here = document.querySelector("[data-seeker] input");
    if (!link || (!here && !self.HTMLDialogElement)) return;
    event.preventDefault();
    if (!here) return dialogFor(link).showModal();
    here.focus();
    here.select();
  }

  function step(seeker, event) {
    const stops = [...seeker.querySelectorAll("input, [data-found] a")];
    const next = stops[stops.indexOf(event.target) + (event.key === "ArrowDown" ? 1 : -1)];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  document.addEventListener("click", (event) => {
    const chord = event.ctrlKey || event.metaKey || event.shiftKey;
    if (event.target.closest("[data-search]") && !chord) open(event);
  });

  // Captured, so that keys pressed in the dialog never work the page behind it.
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const seeker = target.closest("[data-seeker]");
    if (seeker?.matches("dialog")) event.stopPropagation();
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (seeker && (key === "ArrowDown" || key === "ArrowUp")) step(seeker, event);
    // Left to the browser, the first Escape would only empty the box.
    else if (key === "Escape" && seeker?.matches("dialog")) seeker.close();
    // A page with keys of its own keeps this one for its own list.
    else if (key === "/" && !target.closest(TYPING) && slashIsOn() && !document.querySelector('[data-key="/"]')) open(event);
  }, true);

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-slash]")) return slashIsOn(target.checked);
    const seeker = target.closest("[data-seeker]");
    if (!seeker) return;
    clearTimeout(timer);
    timer = setTimeout(() => seek(seeker), PAUSE_MS);
  });

  document.addEventListener("submit", (event) => {
    const seeker = event.target.closest("[data-seeker]");
    if (!seeker) return;
    event.preventDefault();
    seek(seeker);
  });

  const slash = document.querySelector("[data-slash]");
  if (slash) {
    slash.checked = slashIsOn();
    slash.parentElement.hidden = false;
  }
})();
