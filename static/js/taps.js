// Taps on the sheet's counters. Each reply redraws the panel with a new one-time key, so a
// tap made while one is in flight waits its turn instead of being lost in the redraw.

const BOUNCE_MS = 250;
const waiting = [];
let sending = false;
let replaying = false;
let last = { id: "", at: 0 };

function sendNext() {
  const button = document.getElementById(waiting.shift());
  sending = Boolean(button);
  // A click, not requestSubmit: htmx learns which button was pressed only from a click.
  replaying = true;
  button?.click();
  replaying = false;
}

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("#vitals button[name]");
    if (!button || replaying) return;
    event.preventDefault();
    event.stopPropagation();
    // A thumb that lands twice in an instant meant one tap.
    const bounced = event.detail > 0 && button.id === last.id && event.timeStamp - last.at < BOUNCE_MS;
    if (bounced) return;
    last = { id: button.id, at: event.timeStamp };
    waiting.push(button.id);
    if (sending) return;
    sending = true;
    setTimeout(sendNext);
  },
  true,
);

document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "vitals" && sendNext());

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    waiting.length = 0;
    sending = false;
  });
}
