// The service worker. It stores no page that she visits: each comes from the network, and only
// when that fails is the reader shown instead. Served after SHELL and store.js, as one file.

const READER = "/offline/";
const SHELF = `nightledger-shell-${SHELL.version}`;
// How long a page may take before the server is asked whether it is there, and how long that may.
const DOUBT_MS = 3000;
const PROBE_MS = 3000;
// A sheet is never slow to draw, so one that takes this long is lost, whatever else gets through.
const SHEET_MS = 15_000;
const COPY_MS = 30_000;
const SHEET = /^\/c\/[^/]+\/(sheet|characters\/\d+(\/items)?)\/$/;
const FILE = /\.\w+$/;
const NO_SERVER_BEHIND_THE_PROXY = [502, 503, 504];

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const shelved = (address) => caches.match(address, { cacheName: SHELF, ignoreVary: true }).catch(() => null);

async function shelve() {
  const shelf = await caches.open(SHELF);
  await shelf.addAll([READER, ...SHELL.files].map((address) => new Request(address, { cache: "no-cache" })));
}

addEventListener("install", (event) => event.waitUntil(shelve().then(() => skipWaiting())));

addEventListener("activate", (event) => {
  const settle = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith("nightledger-shell-") && name !== SHELF);
    await Promise.all(old.map((name) => caches.delete(name)));
    // A page's request then leaves while the worker is still waking.
    await registration.navigationPreload?.enable();
    await clients.claim();
  };
  event.waitUntil(settle());
});

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { origin, pathname, search } = new URL(url);
  if (method !== "GET" || origin !== location.origin) return;
  if (mode === "navigate") event.respondWith(navigate(event, pathname));
  else if (SHELL.files.includes(pathname + search)) {
    event.respondWith(shelved(url).then((file) => file ?? fetch(event.request)));
  }
});

// Set when she asks for the live page, which is then waited for as long as it takes.
let patientUntil = 0;

async function navigate(event, path) {
  let waiting = true;
  const live = arrive(event).finally(() => (waiting = false));
  const runners = [live.catch(() => null)];
  if (!FILE.test(path) && Date.now() > patientUntil) {
    runners.push(silence(() => waiting));
    if (SHEET.test(path)) runners.push(pause(SHEET_MS));
  }
  const reply = await Promise.race(runners);
  if (reply && (path === "/healthz" || !NO_SERVER_BEHIND_THE_PROXY.includes(reply.status))) return reply;
  const reader = await shelved(READER);
  if (!reader) return live;
  waiting = false;
  return reply ? withServerDown(reader) : reader;
}

// The reader cannot tell for itself that a reply came, and would blame her signal.
async function withServerDown(reader) {
  const headers = new Headers(reader.headers);
  for (const name of ["Content-Length", "Content-Encoding"]) headers.delete(name);
  return new Response((await reader.text()).replace("<body>", "<body data-server-down>"), { headers });
}

async function arrive(event) {
  const reply = (await event.preloadResponse) ?? (await fetch(event.request));
  if (reply.type === "error") throw new TypeError("The network failed.");
  // The signal can also go halfway through a page. Files and streams pass as they come.
  if (reply.headers.get("Content-Type")?.startsWith("text/html")) await reply.clone().arrayBuffer();
  return reply;
}

// Resolves once the server stops answering. While it answers, the page is slow and not lost.
async function silence(isWaiting) {
  do {
    await pause(DOUBT_MS);
    if (!isWaiting()) return;
  } while (await within(PROBE_MS, (signal) => fetch("/healthz", { cache: "no-store", signal })));
}

async function within(ms, act) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), ms);
  return act(stop.signal).catch(() => false).finally(() => clearTimeout(timer));
}

// One at a time, so that an older copy never lands on a newer.
let renewals = Promise.resolve();

async function renew(reader) {
  // Opened first: if she signs out meanwhile, the copy goes into a cache that no longer exists.
  const cache = await caches.open(Kept.CACHE);
  const fetchAndKeep = async (signal) => {
    const reply = await fetch(Kept.ADDRESS, { redirect: "manual", cache: "no-store", signal });
    const whose = reply.headers.get("Copy-Reader");
    if (reply.type === "opaqueredirect" || (whose && whose !== reader)) return Kept.wipe();
    if (!reply.ok || !whose) return false;
    const headers = { "Copy-Reader": whose, "Copy-Seconds": reply.headers.get("Copy-Seconds"), "Copy-Made": Date.now() };
    await cache.put(Kept.ADDRESS, new Response(await reply.text(), { headers }));
    Kept.announce();
    // Clearing a site's caches leaves its worker installed.
    if (!(await shelved(READER))) await shelve();
    return true;
  };
  return (renewals = renewals.then(() => within(COPY_MS, fetchAndKeep)));
}

addEventListener("message", (event) => {
  const answer = (result) => event.ports[0]?.postMessage(result);
  if (event.data.renew) event.waitUntil(renew(event.data.renew).then(answer, () => answer(false)));
  if (event.data.patience) {
    patientUntil = Date.now() + DOUBT_MS;
    answer(true);
  }
});
