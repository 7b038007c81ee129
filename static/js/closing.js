// Session's End takes long to type, so the tab keeps it until it has been applied.

const CLOSING = "nightledger-closing";

const closingFields = (form) => form.querySelectorAll("input:not([type=hidden], [type=search]), [data-carried], select");
const closingProperty = (field) => (field.type === "checkbox" ? "checked" : "value");

function keepClosing({ target }) {
  const form = target.closest?.("[data-closing]");
  if (!form) return;
  const typed = Object.fromEntries([...closingFields(form)].map((field) => [field.name, field[closingProperty(field)]]));
  sessionStorage.setItem(CLOSING, JSON.stringify({ about: form.dataset.closing, typed }));
}

// Also after turning a page, since she may have typed while it was on its way.
function restoreClosing() {
  const form = document.querySelector("[data-closing][data-restore]");
  if (!form) return;
  const blank = form.dataset.restore === "blank";
  delete form.dataset.restore;
  const { about, typed } = JSON.parse(sessionStorage.getItem(CLOSING)) ?? {};
  // Applying it changes what the form is about.
  if (about !== form.dataset.closing) return sessionStorage.removeItem(CLOSING);
  for (const field of closingFields(form)) {
    const value = typed[field.name];
    if (value === undefined || (field.options && ![...field.options].some((each) => each.value === value))) continue;
    field[closingProperty(field)] = value;
    if (value && field.closest("details")) field.closest("details").open = true;
  }
  carryOtherLines(form, typed, blank);
}

// A long grid comes a page at a time. Once it is sent what she typed on the others, it draws those lines too.
function carryOtherLines(form, typed, sendNow) {
  const redraw = form.querySelector("[data-redraws]");
  const others = Object.entries(typed).filter(([name, value]) => value && /^\d+-/.test(name) && !form.elements[name]);
  if (!redraw || !others.length) return;
  for (const [name, value] of others) {
    const field = Object.assign(document.createElement("input"), { type: "hidden", name, value });
    field.dataset.carried = "";
    form.append(field);
  }
  if (sendNow) form.requestSubmit(redraw);
}

// The server takes only so many fields, and most of a line's boxes are empty.
function dropEmptyBoxes({ target, detail }) {
  if (!target.matches("[data-closing]")) return;
  for (const [name, value] of [...detail.formData]) {
    if (!value && /^\d+-/.test(name)) detail.formData.delete(name);
  }
}

document.addEventListener("htmx:configRequest", dropEmptyBoxes);
document.addEventListener("input", keepClosing);
document.addEventListener("htmx:load", restoreClosing);
restoreClosing();
