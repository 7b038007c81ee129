// A live page. The server pushes the whole of [data-live] whenever it changes, and it is redrawn
// around whatever she is in the middle of. Load this with type="module".

import { Connection } from "./live/connection.js";
import { Poster } from "./live/posting.js";
import { View } from "./live/view.js";

let connection;
let poster;

// An htmx swap may take the element away, or bring another.
function begin() {
  const root = document.querySelector("[data-live]");
  if (root === connection?.root) return;
  connection?.close();
  clearTimeout(connection?.hiding);
  connection = poster = undefined;
  if (!root) return;
  const view = new View(root);
  connection = new Connection(root, (html) => view.draw(html, { unasked: !poster.busy }));
  poster = new Poster(root, view, connection);
  // A refusal is about a moment that has now passed, unless she is busy overruling it.
  view.onCall = () => poster.refused || poster.refuse("");
}

begin();
document.addEventListener("htmx:load", begin);
document.addEventListener("submit", (event) => poster?.submit(event));
// So that a button never acts on something other than what the fields beside it show.
document.addEventListener("change", ({ target: { form } }) => {
  if (form?.hasAttribute("data-on-change")) form.requestSubmit(form.querySelector("button"));
});
document.addEventListener("click", ({ target }) => target.closest?.("[data-live-dismiss]") && poster?.dismiss());
// A phone that has slept may hold a connection that is dead without knowing it.
document.addEventListener("visibilitychange", () => (document.hidden ? connection?.hide() : connection?.connect()));
addEventListener("online", () => document.hidden || connection?.connect());
addEventListener("offline", () => connection?.source && connection.retry());
addEventListener("pagehide", () => connection?.close());
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  poster?.settle();
  connection?.connect();
});
