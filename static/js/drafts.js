// A downtime action is saved as she types: to the browser at once, then to the server. The
// browser's copy is one for each page load, so that two tabs never write over each other's, and
// it is dropped as soon as the server has the same text.

(() => {
  const TEXTS = ["kind", "words", "brings"];
  const LISTS = ["brought", "who", "where", "spheres"];
  const PAUSE_MS = 700;
  const RETRY_MS = 8000;
  const TIMEOUT_MS = 20000;

  const prefix = (pocket) => `nightledger:draft:${pocket}:`;
  const same = (a, b) => [...TEXTS, ...LISTS].every((n) => JSON.stringify(a[n]) === JSON.stringify(b[n]));

  // Storage may be full or switched off, and then the server's copy is the only one.
  function stored(act, otherwise) {
    try {
      return act();
    } catch {
      return otherwise;
    }
  }

  function copiesIn(pocket) {
    const keys = stored(() => Object.keys(localStorage), []).filter((key) => key.startsWith(prefix(pocket)));
    const copies = keys.map((key) => stored(() => ({ ...JSON.parse(localStorage.getItem(key)), key }), {}));
    return copies.filter((copy) => copy.typed).sort((a, b) => b.at - a.at);
  }

  const forget = (key) => stored(() => localStorage.removeItem(key));

  async function send(copy, token, keepalive = false) {
    const { version, writer, stroke, typed } = copy;
    const body = new URLSearchParams({ csrfmiddlewaretoken: token, do: "keep", version, writer, stroke });
    for (const [name, value] of Object.entries(typed)) for (const each of [value].flat()) body.append(name, each);
    try {
      const signal = AbortSignal.timeout?.(TIMEOUT_MS);
      const reply = await fetch(copy.url, { method: "POST", body, keepalive, signal });
      if (reply.redirected || reply.status === 403) return { refused: "Reload the page, and sign in if it asks." };
      return reply.ok ? await reply.json() : { refused: `The server answered ${reply.status}.`, again: true };
    } catch {
      return { refused: "There is no connection. It will be sent when there is.", again: true };
    }
  }

  class Desk {
    constructor(form, before) {
      this.form = form;
      this.state = JSON.parse(form.dataset.draft);
      this.url = new URL(form.action).pathname;
      // A refused form comes back as the same writer, whose last save may still be on its way.
      const again = this.state.sent && before?.url === this.url;
      if (again) this.state.writer = before.state.writer;
      this.key = prefix(this.state.pocket) + this.state.writer;
      this.field("writer").value = this.state.writer;
      this.version = this.state.version;
      this.field("stroke").value = this.stroke = again ? before.stroke : 0;
      this.listen();
      this.count();
      if (this.state.saved) this.say("Draft saved", "safe");
      if (this.state.rival) this.clash({ ...this.state.rival, version: this.version });
      else if (!this.state.sent) this.recover();
      else if (!this.state.saved) this.changed();
    }

    field = (name) => this.form.elements[name];
    part = (name) => this.form.querySelector(`[data-${name}]`);

    listen() {
      this.form.addEventListener("input", ({ target }) => {
        this.grow(target.closest("[data-names]"));
        if ([...TEXTS, ...LISTS].includes(target.name)) this.changed();
      });
      // Enter in a name box picks the name, and must not file the action.
      this.form.addEventListener("keydown", (event) => {
        if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
      });
      this.form.addEventListener("submit", () => (this.submitted = true));
      this.form.addEventListener("click", ({ target }) => target.dataset.settle && this.settle(target.dataset.settle));
    }

    read() {
      const data = new FormData(this.form);
      const texts = TEXTS.map((name) => [name, (data.get(name) ?? "").replaceAll("\r\n", "\n")]);
      const lists = LISTS.map((name) => [name, [...new Set(data.getAll(name).map((each) => each.trim()))].filter(Boolean)]);
      return Object.fromEntries([...texts, ...lists]);
    }

    fill(typed) {
      for (const name of ["words", "brings"]) this.field(name).value = typed[name];
      for (const box of this.form.querySelectorAll("[type=radio], [type=checkbox]")) {
        box.checked = [typed[box.name]].flat().includes(box.value);
        if (box.checked) box.closest("details")?.setAttribute("open", "");
      }
      for (const names of this.form.querySelectorAll("[data-names]")) {
        [...names.children].slice(1).forEach((box) => box.remove());
        names.firstElementChild.value = "";
        for (const name of typed[names.dataset.names]) {
          names.lastElementChild.value = name;
          this.grow(names);
        }
      }
    }

    grow(names) {
      if (names?.lastElementChild.value) names.append(Object.assign(names.lastElementChild.cloneNode(), { value: "" }));
    }

    count() {
      const note = this.part("most");
      const left = note.dataset.most - [...this.field("words").value].length;
      note.textContent = left > 500 ? "" : left < 0 ? `${-left} characters too long to file` : `${left} characters left`;
    }

    say(text, mood) {
      const note = this.part("saving");
      if (note.textContent !== text) note.textContent = text;
      note.dataset.saving = mood;
    }

    recover() {
      const drawn = this.read();
      const here = copiesIn(this.state.pocket).filter((copy) => copy.url === this.url);
      here.filter((copy) => same(copy.typed, drawn)).forEach((copy) => forget(copy.key));
      const copy = here.find((each) => !same(each.typed, drawn));
      if (!copy) return;
      this.fill(copy.typed);
      if (copy.version === this.version || copy.writer === this.state.savedBy) this.changed();
      else {
        this.field("version").value = copy.version;
        const conflict = "This device kept the text below, but the draft has since been changed or filed elsewhere.";
        this.clash({ conflict, typed: drawn, version: this.version });
      }
      if (this.stashed) forget(copy.key);
    }

    stash() {
      const { writer, about } = this.state;
      const version = this.rival ? 0 : this.version;
      this.copy = { url: this.url, about, typed: this.read(), version, writer, stroke: this.stroke, at: Date.now() };
      this.stashed = stored(() => localStorage.setItem(this.key, JSON.stringify(this.copy)) ?? true, false);
      this.dirty = true;
    }

    changed() {
      this.submitted = false;
      this.field("stroke").value = ++this.stroke;
      this.count();
      this.stash();
      if (this.rival) return;
      if (!this.failing) this.say("Saving…", "busy");
      this.later(PAUSE_MS);
    }

    later(ms) {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.save(), ms);
    }

    async save(leaving = false) {
      if (!this.dirty || this.rival || !this.form.isConnected || (this.busy && !leaving)) return;
      const { stroke } = this;
      this.busy = true;
      const reply = await send(this.copy, this.field("csrfmiddlewaretoken").value, leaving);
      this.busy = false;
      if (!this.form.isConnected) return;
      this.failing = Boolean(reply.refused);
      if (reply.conflict) {
        // Her own filing may have overtaken this save.
        if (!this.form.matches(".htmx-request")) this.clash(reply);
      } else if (reply.refused) {
        this.say(`${this.stashed ? "Saved on this device only." : "Not saved. Keep this page open."} ${reply.refused}`, "risk");
        if (reply.again) this.later(RETRY_MS);
      } else {
        this.version = reply.version;
        // A form that is sent again after a lost reply must be the same form.
        if (!this.submitted) this.field("version").value = reply.version;
        if (stroke !== this.stroke) return this.changed();
        this.safe();
        this.say("Draft saved", "safe");
      }
    }

    safe() {
      this.dirty = false;
      forget(this.key);
    }

    clash(rival) {
      this.rival = rival;
      this.stash();
      const { kind, words, brings, ...lists } = rival.typed;
      const more = [kind, ...Object.values(lists).flat(), brings].filter(Boolean).join(" · ");
      this.part("rival-why").textContent = rival.conflict;
      this.part("rival-words").textContent = words;
      this.part("rival-more").textContent = more;
      this.part("settle=both").hidden = !(words || more);
      this.part("settle=theirs").textContent = words || more ? "Use that one" : "Drop mine";
      this.part("rival-hint").hidden = true;
      this.part("rival").hidden = this.part("rival-choices").hidden = false;
      this.part("rival").scrollIntoView({ block: "nearest" });
      this.say("Not saved. Choose which version to keep.", "risk");
    }

    settle(choice) {
      const { typed: theirs, version } = this.rival;
      if (choice === "theirs") {
        this.safe();
        return location.replace(this.url);
      }
      if (choice === "both") {
        const mine = this.read();
        for (const name of LISTS) mine[name] = [...new Set([...mine[name], ...theirs[name]])];
        for (const name of ["words", "brings"]) mine[name] = [...new Set([mine[name], theirs[name]])].filter(Boolean).join("\n\n");
        this.fill({ ...mine, kind: mine.kind || theirs.kind });
      }
      this.rival = null;
      this.part("rival").hidden = true;
      this.field("version").value = this.version = version;
      this.field("words").focus();
      this.changed();
    }
  }

  // On the Downtime page: send whatever a closed tab left behind, and show where it is.
  async function sendStrays(section) {
    const list = section.querySelector("ul");
    for (const copy of copiesIn(section.dataset.pocket)) {
      const reply = await send(copy, section.querySelector("input").value);
      const safe = !reply.conflict && !reply.refused;
      if (safe && copiesIn(section.dataset.pocket).some((now) => now.key === copy.key && now.stroke === copy.stroke)) forget(copy.key);
      const row = section.querySelector("template").content.firstElementChild.cloneNode(true);
      row.querySelector("a").href = copy.url;
      row.querySelector("b").textContent = copy.typed.words.slice(0, 90) || "No words yet";
      row.querySelector("small").textContent = `${copy.about} · ${safe ? "just saved from this device" : "on this device only"}`;
      [...list.querySelectorAll("a")].find((link) => link.pathname === copy.url)?.parentElement.remove();
      list.prepend(row);
      section.hidden = false;
    }
  }

  let desk;
  const begun = new WeakSet();
  function begin() {
    const found = document.querySelector("[data-draft], [data-pocket]");
    if (!found || begun.has(found)) return;
    begun.add(found);
    if (found.matches("form")) desk = new Desk(found, desk);
    else sendStrays(found);
  }

  document.addEventListener("DOMContentLoaded", begin);
  document.addEventListener("htmx:load", begin);
  document.addEventListener("htmx:beforeSwap", ({ detail: { xhr, requestConfig } }) => {
    // The server has filed it, kept it, or sent it back in a form that takes over from here.
    if (requestConfig.elt === desk?.form && xhr.status === 200 && !xhr.responseURL.includes("/accounts/")) desk.safe();
  });
  document.addEventListener("visibilitychange", () => desk?.save(document.hidden));
  addEventListener("online", () => desk?.save());
  addEventListener("beforeunload", (event) => desk?.dirty && !desk.stashed && desk.form.isConnected && event.preventDefault());
})();
