// Posts the page's forms. Pushed HTML is shared by an audience, and so carries neither a CSRF
// token nor a one-time key.

import { all, attribute, focusRoot } from "./dom.js";

const TIMEOUT_MS = 20000;
const DROPPED = "The connection dropped, and nothing is known to have been done. It is safe to try again.";

const overruleForm = () => document.querySelector("[data-live-overrule]");
const reset = (form) => HTMLFormElement.prototype.reset.call(form);

// crypto.randomUUID is missing over plain HTTP, which is how a laptop serves a hall.
function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function commandOf(form, submitter) {
  const url = attribute(submitter, "formaction") || attribute(form, "action") || location.href;
  const fields = [...new FormData(form)];
  if (submitter?.name) fields.push([submitter.name, submitter.value]);
  return { url, fields, form, details: form.closest("details") };
}

export class Poster {
  busy = false;
  // For each form, a submission that may or may not have arrived.
  unanswered = new WeakMap();
  // A command that she may overrule, as it was sent: a push may since have changed its form.
  refused = null;
  // A form that sends itself, and was changed while a command was on its way.
  changed = null;

  constructor(root, view, connection) {
    Object.assign(this, { root, view, connection });
  }

  submit(event) {
    const { target: form, submitter } = event;
    if (form === overruleForm()) {
      event.preventDefault();
      if (!this.busy && this.refused) this.send(this.refused, form, new FormData(form).get("overrule"));
    } else if (this.root.contains(form) && attribute(form, "method").toLowerCase() === "post") {
      if (event.defaultPrevented) return;
      event.preventDefault();
      const sendsItself = form.hasAttribute("data-on-change") && submitter === form.querySelector("button");
      if (this.busy && sendsItself) this.changed = form;
      // Only a tap can be meant for what was there a moment ago. A changed field cannot.
      if (this.busy || (!sendsItself && (this.view.sudden.has(form) || this.view.sudden.has(submitter)))) return;
      this.offerOverrule(null);
      this.send(commandOf(form, submitter), form);
    }
  }

  async send(command, sender, reason) {
    const { connection } = this;
    const { pushes } = connection;
    this.refuse("");
    this.busy = true;
    this.root.setAttribute("aria-busy", "true");
    const reply = await this.post(command, sender, reason);
    // A page that is being left stays busy, so that a second tap does not act twice.
    if (reply?.go) return location.assign(reply.go);
    this.settle();
    const { changed } = this;
    this.changed = null;
    if (!reply) return this.refuse(DROPPED);
    // Resetting one that sends itself would lose what she has typed into it since.
    if (!reply.refusal && !command.form.hasAttribute("data-on-change")) this.putAway(command);
    // A push that came meanwhile may be newer than the reply, and if not, another is coming.
    if (typeof reply.html === "string" && (pushes === connection.pushes || connection.state !== "live")) {
      this.view.draw(reply.html, { unasked: false });
      connection.expectEcho(reply.html);
    }
    this.offerOverrule(reply.overrule ? command : null);
    this.refuse(reply.refusal ?? "");
    if (changed?.isConnected && !reply.refusal) changed.requestSubmit(changed.querySelector("button"));
  }

  settle() {
    this.busy = false;
    this.root.removeAttribute("aria-busy");
  }

  async post({ url, fields }, sender, reason) {
    const body = new FormData();
    for (const [name, value] of fields) body.append(name, value);
    if (reason !== undefined) body.set("overrule", reason);
    const what = JSON.stringify([url, ...body]);
    if (this.unanswered.get(sender)?.what !== what) this.unanswered.set(sender, { what, key: newKey() });
    body.set("once", this.unanswered.get(sender).key);
    const token = all(document, "[name=csrfmiddlewaretoken]").find((field) => !this.root.contains(field));
    const headers = { "X-CSRFToken": token?.value ?? "", "X-Live": "1" };
    try {
      const signal = AbortSignal.timeout?.(TIMEOUT_MS);
      const response = await fetch(url, { method: "POST", body, headers, redirect: "manual", signal });
      // She may have been signed out or removed, which opening the stream again will show.
      if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) this.connection.connect();
      if (response.status !== 200) return null;
      const reply = await response.json();
      this.unanswered.delete(sender);
      return reply;
    } catch {
      return null;
    }
  }

  putAway({ form, details }) {
    reset(form);
    if (!details || !this.root.contains(details) || [form, details].some((each) => each.hasAttribute("data-stay"))) return;
    if (details.contains(document.activeElement)) details.querySelector("summary")?.focus({ preventScroll: true });
    details.open = false;
  }

  refuse(text) {
    const note = document.querySelector("[data-live-refusal]");
    if (!note) return;
    note.hidden = !text;
    note.textContent = text;
    if (text) note.scrollIntoView({ block: "nearest" });
  }

  offerOverrule(command) {
    this.refused = command;
    const form = overruleForm();
    if (!form) return;
    if (!command) {
      // A reason is given for one command, and must not be left ready for the next.
      reset(form);
      if (form.contains(document.activeElement)) focusRoot(this.root);
    }
    form.hidden = !command;
    if (command) form.scrollIntoView({ block: "nearest" });
  }

  dismiss() {
    this.refuse("");
    this.offerOverrule(null);
  }
}
