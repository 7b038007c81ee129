export const BUTTONS = "button, input[type=submit]";

// Not .id or .action: on a form, a field of that name takes the property's place.
export const attribute = (node, name) => node?.getAttribute?.(name) ?? "";
export const all = (root, selector) => [...root.querySelectorAll(selector)];

// For when what had the focus has gone, so that a keyboard does not start again from the top.
export function focusRoot(root) {
  root.tabIndex = -1;
  root.focus({ preventScroll: true });
}
