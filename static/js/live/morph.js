// Patches an element into new HTML, keeping what she has entered, her focus and her folds.

import { BUTTONS, all, attribute, focusRoot } from "./dom.js";

const FIELDS = "input:not([type=hidden], [type=file], [type=submit], [type=button]), select, textarea";

const isBox = (field) => field.type === "checkbox" || field.type === "radio";

// An old node is patched into a new one only if this is the same for both.
function likeness(node) {
  const marks = [node.nodeName, attribute(node, "id")];
  if (node.nodeType !== Node.ELEMENT_NODE || marks[1]) return JSON.stringify(marks);
  marks.push(...["type", "name", "action", "formaction"].map((name) => attribute(node, name)));
  if (isBox(node) || node.matches(`${BUTTONS}, option`)) marks.push(node.value);
  if (node.matches("form")) marks.push(all(node, "[type=hidden]").map((field) => [field.name, field.value]));
  return JSON.stringify(marks);
}

// The controls of forms that have an id, under names that outlast a redraw.
function controls(root, selector) {
  const found = new Map();
  for (const control of all(root, selector)) {
    const form = attribute(control.form, "id");
    if (!form) continue;
    let name = JSON.stringify([form, likeness(control)]);
    while (found.has(name)) name += "+";
    found.set(name, control);
  }
  return found;
}

function entered(field) {
  if (field.matches("select")) return [...field.selectedOptions].map((option) => option.value);
  return isBox(field) ? field.checked : field.value;
}

function drawn(field) {
  if (!field.matches("select")) return isBox(field) ? field.defaultChecked : field.defaultValue;
  const options = [...field.options];
  const chosen = options.filter((option) => option.defaultSelected);
  if (!chosen.length && field.type === "select-one" && field.size < 2) {
    chosen.push(...options.filter((option) => !option.disabled).slice(0, 1));
  }
  return chosen.map((option) => option.value);
}

const holds = (field, value) => JSON.stringify(entered(field)) === JSON.stringify(value);

function enter(field, value) {
  // Setting the same text again would move the caret.
  if (holds(field, value)) return;
  if (!field.matches("select")) field[isBox(field) ? "checked" : "value"] = value;
  // If her choice is no longer offered, nothing is chosen, rather than someone else.
  else if (!field.multiple) field.selectedIndex = [...field.options].findIndex((option) => option.value === value[0]);
  else for (const option of field.options) option.selected = value.includes(option.value);
}

// Notes what she has entered and where she is, and returns a function that puts it back.
function remember(root) {
  const dirty = [...controls(root, FIELDS)].filter(([, field]) => !holds(field, drawn(field)));
  const values = new Map(dirty.map(([name, field]) => [name, entered(field)]));
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const [focusedName] = [...controls(root, `${FIELDS}, ${BUTTONS}`)].find(([, each]) => each === focused) ?? [];
  const caret = [focused?.selectionStart, focused?.selectionEnd];
  return () => {
    const kept = [...controls(root, FIELDS)].filter(([name]) => values.has(name));
    const hers = new Map(kept.map(([name, field]) => [field, values.get(name)]));
    for (const field of all(root, FIELDS)) if (!hers.has(field)) enter(field, drawn(field));
    for (const [field, value] of hers) enter(field, value);
    if (!focused || document.activeElement === focused) return;
    const heir = focused.isConnected ? focused : controls(root, `${FIELDS}, ${BUTTONS}`).get(focusedName);
    if (!heir) return focusRoot(root);
    heir.focus({ preventScroll: true });
    if (typeof caret[0] === "number" && typeof heir.selectionStart === "number") heir.setSelectionRange(...caret);
  };
}

// Whether the server last drew each <details> open. Until that changes, it is hers to fold.
const drawnOpen = new WeakMap();

export function noteFolds(root) {
  for (const details of all(root, "details[id]")) drawnOpen.set(details, details.open);
}

function patchAttributes(old, fresh) {
  if (old.matches("details[id]")) {
    const { open } = fresh;
    if (open === drawnOpen.get(old)) fresh.open = old.open;
    drawnOpen.set(old, open);
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) {
    if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
}

function patchChildren(parent, model, byId) {
  const spare = new Map();
  for (const old of parent.childNodes) {
    if (attribute(old, "id")) continue;
    const like = likeness(old);
    if (!spare.has(like)) spare.set(like, []);
    spare.get(like).push(old);
  }
  const pairs = [...model.childNodes].map((fresh) => {
    const like = likeness(fresh);
    const old = byId.get(like) ?? spare.get(like)?.shift();
    byId.delete(like);
    // A new element starts empty, since something with an id may be moving into it.
    return [old ?? document.importNode(fresh, fresh.nodeName === "TEMPLATE"), fresh];
  });
  // Removing first means that what stays is not moved, which would cost it the focus.
  const staying = new Set(pairs.map(([node]) => node));
  for (const old of [...parent.childNodes]) if (!staying.has(old)) parent.removeChild(old);
  pairs.forEach(([node, fresh], place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
    if (node.nodeType === Node.ELEMENT_NODE) {
      patchAttributes(node, fresh);
      patchChildren(node, fresh, byId);
    } else if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  });
}

export function morph(root, html) {
  const model = Object.assign(document.createElement("template"), { innerHTML: html });
  const restore = remember(root);
  patchChildren(root, model.content, new Map(all(root, "[id]").map((old) => [likeness(old), old])));
  restore();
}
