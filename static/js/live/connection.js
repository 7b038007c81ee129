// Keeps the stream open, and says whether it is.

import { all } from "./dom.js";

// Two heartbeats, and some slack.
const SILENCE_MS = 35000;
const RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;
const HIDDEN_MS = 30000;
const TIMEOUT_MS = 20000;
const ECHO_MS = 3000;

const STATES = {
  live: "Live",
  reconnecting: "Reconnecting…",
  crowded: "Too many live pages are open. Close one.",
  ended: "You no longer have access to this. Reload the page, and sign in if it asks.",
};

export class Connection {
  pushes = 0;
  failures = 0;

  constructor(root, onSnapshot) {
    this.root = root;
    this.onSnapshot = onSnapshot;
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
      this.onSnapshot(data);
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

  // Were a change undone at once, the stream would see no difference and say nothing.
  expectEcho(html) {
    clearTimeout(this.echo);
    if (this.state === "live" && html.replace(/\r\n?/g, "\n") !== this.pushed) {
      this.echo = setTimeout(() => this.connect(), ECHO_MS);
    }
  }
}
