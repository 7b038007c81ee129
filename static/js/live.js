// A live page. The server pushes the whole of [data-live] whenever it changes, and it is redrawn
// around whatever she is in the middle of. Its forms are posted from here, because pushed HTML is
// shared by an audience and so carries neither a CSRF token nor a one-time key.

(() => {
  // Two heartbeats, and some slack.
  const SILENCE_MS = 35000;
  const RETRY_MS = 500;
  const LONGEST_RETRY_MS = 8000;
  const HIDDEN_MS = 30000;
  const TIMEOUT_MS = 20000;
  const ECHO_MS = 3000;
  const UNDER_FINGER_MS = 400;

  const STATES = {
    live: "Live",
    reconnecting: "Reconnecting…",
    crowded: "Too many live pages are open. Close one.",
    ended: "You no longer have access to this. Reload the page, and sign in if it asks.",
  };
  const DROPPED = "The connection dropped, and nothing is known to have been done. It is safe to try again.";
  const FIELDS = "input:not([type=hidden], [type=file], [type=submit], [type=button]), select, textarea";
  const BUTTONS = "button, input[type=submit]";

  // Not .id or .action: on a form, a field of that name takes the property's place.
  const attribute = (node, name) => node?.getAttribute?.(name) ?? "";
  const all = (root, selector) => [...root.querySelectorAll(selector)];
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
      // Failing that the element itself, so that a keyboard does not start again from the top.
      if (!heir) root.tabIndex = -1;
      (heir ?? root).focus({ preventScroll: true });
      if (typeof caret[0] === "number" && typeof heir?.selectionStart === "number") heir.setSelectionRange(...caret);
    };
  }

  // Whether the server last drew each <details> open. Until that changes, it is hers to fold.
  const drawnOpen = new WeakMap();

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

  function morph(root, html) {
    const model = Object.assign(document.createElement("template"), { innerHTML: html });
    const restore = remember(root);
    patchChildren(root, model.content, new Map(all(root, "[id]").map((old) => [likeness(old), old])));
    restore();
  }

  // crypto.randomUUID is missing over plain HTTP, which is how a laptop serves a hall.
  function newKey() {
    return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  class Live {
    pushes = 0;
    failures = 0;
    // Forms and buttons that have only just appeared.
    sudden = new Set();
    // For each form, a submission that may or may not have arrived.
    unanswered = new WeakMap();

    constructor(root) {
      this.root = root;
      this.announced = this.announcement();
      for (const details of all(root, "details[id]")) drawnOpen.set(details, details.open);
      root.addEventListener("submit", (event) => this.submit(event));
      this.connect();
      if (document.hidden) this.hide();
    }

    show(state) {
      this.state = state;
      for (const note of all(document, "[data-live-state]")) {
        if (note.textContent !== STATES[state]) note.textContent = STATES[state];
        note.dataset.state = state;
      }
    }

    close() {
      this.source?.close();
      this.source = null;
      clearTimeout(this.timer);
      clearTimeout(this.echo);
    }

    pause() {
      this.close();
      if (this.state === "live" || !this.state) this.show("reconnecting");
    }

    hide() {
      // A browser allows a host only six HTTP/1.1 connections, across all of its tabs.
      clearTimeout(this.hiding);
      this.hiding = setTimeout(() => document.hidden && this.pause(), HIDDEN_MS);
    }

    connect() {
      this.close();
      if (this.state === "ended" || !this.root.isConnected) return;
      const source = (this.source = new EventSource(this.root.dataset.live));
      this.expectHeartbeat();
      source.addEventListener("snapshot", ({ data }) => {
        this.pushes += 1;
        this.pushed = data;
        clearTimeout(this.echo);
        this.expectHeartbeat();
        this.draw(data, { unasked: !this.busy });
      });
      // A server that cannot hear of changes sends a snapshot and no heartbeat.
      source.addEventListener("heartbeat", () => {
        this.failures = 0;
        this.expectHeartbeat();
        this.show("live");
      });
      source.addEventListener("error", () => {
        const refused = source.readyState === EventSource.CLOSED;
        this.retry();
        if (refused) this.askWhy();
      });
    }

    expectHeartbeat() {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.retry(), SILENCE_MS);
    }

    retry() {
      this.pause();
      const wait = Math.min(RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
      this.timer = setTimeout(() => this.connect(), wait * (0.5 + Math.random()));
    }

    // EventSource does not say which status it was refused with.
    async askWhy() {
      const asking = new AbortController();
      const timer = setTimeout(() => asking.abort(), TIMEOUT_MS);
      try {
        const options = { headers: { Accept: "text/event-stream" }, redirect: "manual", signal: asking.signal };
        const { type, status } = await fetch(this.root.dataset.live, options);
        if (!this.root.isConnected || this.state === "live" || this.state === "ended") return;
        const barred = type === "opaqueredirect" || status === 403 || status === 404;
        if (barred) this.close();
        this.show(barred ? "ended" : status === 429 ? "crowded" : "reconnecting");
      } catch {
        // The next try is already planned.
      } finally {
        clearTimeout(timer);
        asking.abort();
      }
    }

    draw(html, { unasked }) {
      const tappable = () => all(this.root, `form, ${BUTTONS}`);
      const before = new Map(tappable().map((each) => [each, attribute(each, "value")]));
      morph(this.root, html);
      if (unasked) tappable().forEach((each) => before.get(each) === attribute(each, "value") || this.holdBack(each));
      for (const each of this.sudden) if (each.matches(BUTTONS)) each.setAttribute("aria-disabled", "true");
      this.announce();
    }

    holdBack(element) {
      this.sudden.add(element);
      setTimeout(() => {
        this.sudden.delete(element);
        element.removeAttribute("aria-disabled");
      }, UNDER_FINGER_MS);
    }

    announcement = () => this.root.querySelector("[data-announce]")?.textContent.replace(/\s+/g, " ").trim() ?? "";

    announce() {
      const text = this.announcement();
      if (text === this.announced) return;
      this.announced = text;
      const announcer = document.querySelector("[data-live-announcer]");
      if (announcer) announcer.textContent = text;
      const buzz = this.root.querySelector("[data-announce]")?.hasAttribute("data-buzz");
      if (buzz && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
    }

    refuse(text) {
      const note = document.querySelector("[data-live-refusal]");
      if (!note) return;
      note.hidden = !text;
      note.textContent = text;
      if (text) note.scrollIntoView({ block: "nearest" });
    }

    async submit(event) {
      const { target: form, submitter } = event;
      if (attribute(form, "method").toLowerCase() !== "post" || event.defaultPrevented) return;
      event.preventDefault();
      if (this.busy || this.sudden.has(form) || this.sudden.has(submitter)) return;
      const { pushes } = this;
      const details = form.closest("details");
      this.refuse("");
      this.busy = true;
      this.root.setAttribute("aria-busy", "true");
      const reply = await this.post(form, submitter);
      // A page that is being left stays busy, so that a second tap does not act twice.
      if (reply?.go) return location.assign(reply.go);
      this.settle();
      if (!reply) return this.refuse(DROPPED);
      if (!reply.refusal) this.putAway(form, details);
      // A push that came meanwhile may be newer than the reply, and if not, another is coming.
      if (typeof reply.html === "string" && (pushes === this.pushes || this.state !== "live")) {
        this.draw(reply.html, { unasked: false });
        // Were the change undone at once, the stream would see no difference and say nothing.
        clearTimeout(this.echo);
        if (this.state === "live" && reply.html.replace(/\r\n?/g, "\n") !== this.pushed) {
          this.echo = setTimeout(() => this.connect(), ECHO_MS);
        }
      }
      this.refuse(reply.refusal ?? "");
    }

    settle() {
      this.busy = false;
      this.root.removeAttribute("aria-busy");
    }

    async post(form, submitter) {
      const url = attribute(submitter, "formaction") || attribute(form, "action") || location.href;
      const body = new FormData(form);
      if (submitter?.name) body.append(submitter.name, submitter.value);
      const what = JSON.stringify([url, ...body]);
      if (this.unanswered.get(form)?.what !== what) this.unanswered.set(form, { what, key: newKey() });
      body.set("once", this.unanswered.get(form).key);
      const token = all(document, "[name=csrfmiddlewaretoken]").find((field) => !this.root.contains(field));
      const headers = { "X-CSRFToken": token?.value ?? "", "X-Live": "1" };
      try {
        const signal = AbortSignal.timeout?.(TIMEOUT_MS);
        const response = await fetch(url, { method: "POST", body, headers, redirect: "manual", signal });
        // She may have been signed out or removed, which opening the stream again will show.
        if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) this.connect();
        if (response.status !== 200) return null;
        const reply = await response.json();
        this.unanswered.delete(form);
        return reply;
      } catch {
        return null;
      }
    }

    putAway(form, details) {
      HTMLFormElement.prototype.reset.call(form);
      if (!details || !this.root.contains(details) || [form, details].some((each) => each.hasAttribute("data-stay"))) return;
      if (details.contains(document.activeElement)) details.querySelector("summary")?.focus({ preventScroll: true });
      details.open = false;
    }
  }

  let live;
  function begin() {
    const root = document.querySelector("[data-live]");
    if (root === live?.root) return;
    live?.close();
    clearTimeout(live?.hiding);
    live = root ? new Live(root) : undefined;
  }

  document.addEventListener("DOMContentLoaded", begin);
  document.addEventListener("htmx:load", begin);
  if (document.readyState !== "loading") begin();
  // A phone that has slept may hold a connection that is dead without knowing it.
  document.addEventListener("visibilitychange", () => (document.hidden ? live?.hide() : live?.connect()));
  addEventListener("online", () => document.hidden || live?.connect());
  addEventListener("offline", () => live?.source && live.retry());
  addEventListener("pagehide", () => live?.close());
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    live?.settle();
    live?.connect();
  });
})();
