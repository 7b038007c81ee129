// Conveniences for forms. Each listens on the document, so it survives a swap.

// The town editor and the queue use this too.
function on(type, selector, act, options) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) act(element, event);
  }, options);
}

async function suggest(box) {
  const asked = box.value;
  try {
    const reply = await fetch(`${box.dataset.suggest}?q=${encodeURIComponent(asked)}`);
    const { names } = await reply.json();
    if (box.value === asked) box.list.replaceChildren(...names.map((name) => new Option("", name)));
  } catch {
    // Without suggestions she can still type the name.
  }
}
on("input", "[data-suggest]", suggest);
on("focusin", "[data-suggest]", suggest);

on("click", "[data-step]", (button) => {
  const box = button.parentElement.querySelector("input");
  box.value = Math.max((parseInt(box.value, 10) || 0) + Number(button.dataset.step), 0);
});

on("click", "[data-add-row]", (button) => {
  const blank = button.previousElementSibling;
  blank.before(blank.content.cloneNode(true));
  blank.previousElementSibling.querySelector("input").focus();
});

function narrow(box, list) {
  const words = box.value.toLowerCase().split(/\s+/);
  for (const choice of list.children) {
    const text = choice.textContent.toLowerCase();
    choice.hidden = !words.every((word) => text.includes(word));
  }
}

function sayIfNone(list, searched) {
  const note = list.nextElementSibling;
  note.dataset.usual ??= note.textContent;
  const none = searched && [...list.children].every((choice) => choice.hidden);
  note.textContent = none ? "Nobody matches that." : note.dataset.usual;
}

// Matches are only ever added to the list, so no tick is lost to a search.
async function fetchMore(box, list) {
  const asked = box.value;
  sayIfNone(list, false);
  await new Promise((resume) => setTimeout(resume, 200));
  if (box.value !== asked || !asked.trim()) return;
  try {
    const reply = await fetch(`${list.dataset.more}?q=${encodeURIComponent(asked)}`);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const listed = new Set([...list.querySelectorAll("input")].map((each) => each.value));
    for (const tick of page.getElementById(list.id).querySelectorAll("input")) {
      if (!listed.has(tick.value)) list.append(tick.closest("label"));
    }
    narrow(box, list);
    sayIfNone(list, box.value === asked);
  } catch {
    // The next letter that she types asks again.
  }
}

on("input", "[data-narrows]", (box) => {
  const list = document.getElementById(box.dataset.narrows);
  narrow(box, list);
  if (list.dataset.more) fetchMore(box, list);
});
on("keydown", "[data-narrows], [data-no-enter]", (_, event) => {
  if (event.key === "Enter") event.preventDefault();
});

function countTicks(form) {
  const tally = form?.querySelector("[data-tally]");
  if (!tally) return;
  const ticked = form.querySelectorAll(".ticks :checked").length;
  const said = form.elements.all_played?.checked ? ["Every player's character"] : [];
  if (ticked || !said.length) said.push(`${ticked} ticked`);
  tally.textContent = said.join(", and ");
}
on("change", ".ticks input, [name=all_played]", (box) => countTicks(box.form));
on("click", "[data-tick]", (button) => {
  const wanted = button.dataset.tick;
  for (const box of button.form.querySelectorAll(".ticks input")) {
    if (wanted === "none") box.checked = false;
    else if (box.matches(wanted) && !box.closest("[hidden]")) box.checked = true;
  }
  countTicks(button.form);
});

on("change", "[data-presets]", (radio) => {
  const preset = JSON.parse(radio.dataset.presets)[radio.value];
  for (const [name, value] of Object.entries(preset)) {
    const field = radio.form.elements[name];
    if (Array.isArray(value)) for (const box of field) box.checked = value.includes(box.value);
    else field.value = value;
  }
});

on("click", "[data-copy]", async (button) => {
  const box = button.parentElement.querySelector("input");
  box.select();
  // There is no clipboard over plain HTTP, where the link is left selected.
  await navigator.clipboard?.writeText(box.value);
  if (navigator.clipboard) button.textContent = "Copied";
});

document.addEventListener("htmx:load", () => {
  const zone = document.querySelector("[data-local-zone]");
  const local = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zone && [...zone.list.options].some((option) => option.value === local)) zone.value = local;
  countTicks(document.querySelector(".ticks")?.closest("form"));
});
