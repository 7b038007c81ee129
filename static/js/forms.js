// Conveniences for forms. Each listens on the document, so it survives a swap.

function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) act(element, event);
  });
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

on("input", "[data-narrows]", (box) => {
  const words = box.value.toLowerCase().split(/\s+/);
  for (const choice of document.getElementById(box.dataset.narrows).children) {
    const text = choice.textContent.toLowerCase();
    choice.hidden = !words.every((word) => text.includes(word));
  }
});
on("keydown", "[data-narrows]", (_, event) => event.key === "Enter" && event.preventDefault());

function countTicks(form) {
  const tally = form?.querySelector("[data-tally]");
  if (tally) tally.textContent = `${form.querySelectorAll(".ticks :checked").length} ticked`;
}
on("change", ".ticks input", (box) => countTicks(box.form));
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
  for (const [name, value] of Object.entries(preset)) radio.form.elements[name].value = value;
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
