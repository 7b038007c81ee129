// Where a phone keeps her copy. Shared by the pages and the worker, though only pages have
// localStorage and so only they use the marks.

const Kept = (() => {
  const CACHE = "nightledger-copy";
  const ADDRESS = "/offline/copy/";
  const MINUTE = 60_000;
  const UNITS = [["day", 1440 * MINUTE], ["hour", 60 * MINUTE], ["minute", MINUTE]];

  // Opened for each message: a page that holds a channel open may lose its place in history.
  function announce() {
    const channel = new BroadcastChannel(CACHE);
    channel.postMessage("changed");
    channel.close();
  }

  async function wipe() {
    if (await self.caches?.delete(CACHE).catch(() => false)) announce();
  }

  async function read() {
    const reply = await self.caches?.match(ADDRESS, { cacheName: CACHE }).catch(() => null);
    if (!reply) return null;
    const made = Number(reply.headers.get("Copy-Made"));
    if (Date.now() > made + 1000 * reply.headers.get("Copy-Seconds")) return wipe().then(() => null);
    const open = async () => new DOMParser().parseFromString(await reply.text(), "text/html");
    return { made, open, reader: reply.headers.get("Copy-Reader") };
  }

  function age(made) {
    const since = Date.now() - made;
    const [unit, size] = UNITS.find(([, each]) => since >= each) ?? [];
    return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(since / size), unit) : "a moment ago";
  }

  // Storage may be switched off, and then no mark is ever set.
  function mark(name, value) {
    const key = `nightledger:offline:${name}`;
    try {
      if (value === null) localStorage.removeItem(key);
      else if (value !== undefined) localStorage.setItem(key, value);
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  // Wipes at once, then tells the server. If it cannot be told, the mark has the next page do so.
  async function signOut(reader, token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1]) {
    mark("leaving", reader);
    await wipe();
    const body = new URLSearchParams({ csrfmiddlewaretoken: token });
    const options = { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout?.(8000) };
    const reply = await fetch("/accounts/logout/", options).catch(() => null);
    if (reply?.type === "opaqueredirect") location.replace("/accounts/login/");
    // The token was missing or old. That page has a good one.
    else if (reply?.status === 403 && location.pathname !== "/accounts/logout/") location.replace("/accounts/logout/");
    else return false;
    return true;
  }

  const watch = (act) => self.BroadcastChannel && (new BroadcastChannel(CACHE).onmessage = act);

  return { CACHE, ADDRESS, announce, wipe, read, age, mark, signOut, watch };
})();
