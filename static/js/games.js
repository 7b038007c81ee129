// The desk and the door. Load this with type="module".

import { morph } from "./live/morph.js";

const FRESH_MS = 5000;

// The server always draws its folds shut, so those that are open are hers.
function redraw(part, html) {
  const unfolded = [...part.querySelectorAll("details[open]")];
  morph(part, html);
  for (const each of unfolded) each.open = true;
}

// Fights and the waiting list belong to apps that cannot call up to the desk, so it asks.
async function keepFresh() {
  const part = document.querySelector("[data-kept-fresh]");
  if (part && !document.hidden && navigator.onLine) {
    try {
      const signal = AbortSignal.timeout?.(4 * FRESH_MS);
      const reply = await fetch(part.dataset.keptFresh, { redirect: "manual", signal });
      if (reply.ok) redraw(part, await reply.text());
    } catch {
      // The stream's own note says that the connection is down.
    }
  }
  setTimeout(keepFresh, FRESH_MS);
}
setTimeout(keepFresh, FRESH_MS);

// A push redraws the list whole, so what she has typed must narrow it again.
document.addEventListener("live:drawn", () => {
  const box = document.querySelector("[data-narrows]");
  if (box?.value) box.dispatchEvent(new Event("input", { bubbles: true }));
});

// The next person is waiting, so the next letter that she types replaces the last name.
document.addEventListener("submit", ({ target }) => {
  const box = document.querySelector("[data-narrows]");
  if (box?.value && target.closest("#list")) box.select();
});
