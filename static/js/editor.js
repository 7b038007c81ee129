// The town editor. Moves gather in the form's `moves` field, as `site-12:from:to`, until saved.
// Everything listens on the document, so it survives a swap.
(() => {
  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const find = (selector) => document.querySelector(`[data-board] ${selector}`);
  const pinOf = (key) => key && find(`[data-pin="${CSS.escape(key)}"]`);
  const chosen = () => pinOf(find("[data-chosen]").value);
  const pair = (text) => text.split(",").map(Number);

  function moves() {
    const words = find("[name=moves]").value.split(" ").map((word) => word.split(":"));
    return new Map(words.filter((word) => word.length === 3).map(([key, ...ends]) => [key, ends]));
  }
  const placeOf = (pin) => pair(moves().get(pin.dataset.pin)?.[1] ?? pin.dataset.at);

  function show() {
    if (!find(".board")) return;
    const moved = moves();
    const picked = chosen();
    for (const pin of find(".board").querySelectorAll("[data-pin]")) {
      const move = moved.get(pin.dataset.pin);
      pin.setAttribute("transform", `translate(${move?.[1] ?? pin.dataset.at})`);
      pin.classList.toggle("moved", Boolean(move));
      pin.classList.toggle("chosen", pin === picked);
    }
    find(".nudges").hidden = !picked;
    if (picked) find("[data-card]").href = `${find("[data-card]").dataset.card}${picked.dataset.pin.replace("-", "s/")}/`;
    find(".unsaved-moves").hidden = !moved.size;
    find("[data-count]").textContent = `${moved.size} moved`;
  }

  function place(pin, x, y) {
    const { width, height } = find(".board").dataset;
    const within = (value, most) => Math.min(Math.max(Math.round(value), 0), Number(most));
    const all = moves();
    const from = all.get(pin.dataset.pin)?.[0] ?? pin.dataset.at;
    const to = `${within(x, width)},${within(y, height)}`;
    if (to === pin.dataset.at) all.delete(pin.dataset.pin);
    else all.set(pin.dataset.pin, [from, to]);
    find("[name=moves]").value = [...all].map(([key, ends]) => [key, ...ends].join(":")).join(" ");
    show();
  }

  function announce(pin) {
    const { width, height } = find(".board").dataset;
    const [x, y] = placeOf(pin);
    const share = (value, whole) => `${Math.round((100 * value) / whole)}%`;
    find("[data-said]").textContent =
      `${pin.querySelector("title").textContent}: ${share(x, width)} across, ${share(y, height)} down.`;
  }

  function choose(key) {
    find("[data-chosen]").value = key;
    show();
  }

  function nudge(key, step) {
    const pin = chosen();
    const [x, y] = placeOf(pin);
    place(pin, x + STEPS[key][0] * step, y + STEPS[key][1] * step);
    announce(pin);
  }

  const onMap = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(find(".board").getScreenCTM().inverse());

  let held = null;
  let pressedAPin = false;
  on("pointerdown", ".board", (_, event) => {
    const pin = event.target.closest("[data-pin]");
    pressedAPin = Boolean(pin);
    if (!pin || event.button || !event.isPrimary) return;
    const [x, y] = placeOf(pin);
    const at = onMap(event);
    held = { pin, dx: x - at.x, dy: y - at.y, down: event, dragged: false, again: pin === chosen() };
    pin.setPointerCapture(event.pointerId);
    find(".easel").focus({ preventScroll: true });
    choose(pin.dataset.pin);
  });
  document.addEventListener("pointermove", (event) => {
    if (event.pointerId !== held?.down.pointerId) return;
    // A finger never lands quite still, and a tap must not shift the pin.
    held.dragged ||= Math.hypot(event.clientX - held.down.clientX, event.clientY - held.down.clientY) > 5;
    const at = onMap(event);
    if (held.dragged) place(held.pin, at.x + held.dx, at.y + held.dy);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, (event) => {
      if (event.pointerId !== held?.down.pointerId) return;
      if (held.dragged) announce(held.pin);
      else if (held.again) choose("");
      held = null;
    });
  }
  // Browsers ignore touch-action inside an SVG, and would scroll the page instead.
  on("touchstart", "[data-pin]", (_, event) => event.preventDefault(), { passive: false });

  on("click", ".board", (_, event) => {
    const pin = chosen();
    if (!pin || pressedAPin) return;
    const at = onMap(event);
    place(pin, at.x, at.y);
    announce(pin);
  });
  on("keydown", ".easel", (_, event) => {
    const keys = [...find("[data-chosen]").options].map((option) => option.value).slice(1);
    if (event.key === "Escape") choose("");
    else if (event.key === "Enter") {
      choose(keys[(keys.indexOf(find("[data-chosen]").value) + 1) % keys.length]);
      announce(chosen());
    } else if (event.key in STEPS && chosen()) {
      event.preventDefault();
      nudge(event.key, event.shiftKey ? 25 : 5);
    }
  });
  on("click", "[data-nudge]", (button) => nudge(button.dataset.nudge, 10));
  on("change", "[data-chosen]", show);
  on("click", "[data-undo]", () => {
    find("[name=moves]").value = "";
    show();
    find(".easel").focus({ preventScroll: true });
  });

  on("input", "[data-find]", (box) => {
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const row of document.querySelectorAll(".tree li")) {
      const text = row.matches(".adding") ? "" : row.textContent.toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
    for (const district of document.querySelectorAll(".tree details")) {
      district.open = words.length > 0 && Boolean(district.querySelector("li:not([hidden])"));
      district.hidden = words.length > 0 && !district.open;
    }
    document.querySelector("[data-nothing]").hidden = Boolean(document.querySelector(".tree details:not([hidden])"));
  });

  // The server checks too. This spares her sending a file only to have it refused.
  on("change", "[data-most-bytes]", (box) => {
    const megabytes = (bytes) => Math.ceil((10 * bytes) / 2 ** 20) / 10;
    const [size, most] = [box.files[0]?.size ?? 0, Number(box.dataset.mostBytes)];
    if (size <= most) return;
    box.value = "";
    complain(`That file is ${megabytes(size)} MB, and the limit is ${megabytes(most)} MB. Save it smaller, or as a JPEG.`);
  });
  on("htmx:xhr:progress", "form:has(progress)", (form, { detail }) => {
    Object.assign(form.querySelector("progress"), { hidden: false, max: detail.total || 1, value: detail.loaded });
  });

  on("input", "[data-unsaved]", (form) => (form.dataset.unsaved = "yes"));
  addEventListener("beforeunload", (event) => {
    const typed = document.querySelector("[data-unsaved=yes], [data-unsaved] [data-errors]");
    if (typed || find("[name=moves]")?.value) event.preventDefault();
  });
  document.addEventListener("htmx:load", show);
  show();
})();
