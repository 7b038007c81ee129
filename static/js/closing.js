// Session's End takes long to type, so the tab keeps it until it has been applied.

const CLOSING = "nightledger-closing";

const closingFields = (form) => form.querySelectorAll("input:not([type=hidden]), select");
const closingProperty = (field) => (field.type === "checkbox" ? "checked" : "value");

function keepClosing({ target }) {
  const form = target.closest?.("[data-closing]");
  if (!form) return;
  const typed = Object.fromEntries([...closingFields(form)].map((field) => [field.name, field[closingProperty(field)]]));
  sessionStorage.setItem(CLOSING, JSON.stringify({ about: form.dataset.closing, typed }));
}

function restoreClosing() {
  const form = document.querySelector("[data-closing][data-blank]");
  if (!form) return;
  delete form.dataset.blank;
  const { about, typed } = JSON.parse(sessionStorage.getItem(CLOSING)) ?? {};
  // Applying it changes what the form is about.
  if (about !== form.dataset.closing) return sessionStorage.removeItem(CLOSING);
  for (const field of closingFields(form)) {
    const value = typed[field.name];
    if (value === undefined || (field.options && ![...field.options].some((each) => each.value === value))) continue;
    field[closingProperty(field)] = value;
    if (value && field.closest("details")) field.closest("details").open = true;
  }
}

document.addEventListener("input", keepClosing);
document.addEventListener("htmx:load", restoreClosing);
restoreClosing();
