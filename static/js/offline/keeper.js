// On every page: keep her copy fresh, and wipe it once it is no longer hers to keep.

const Keeper = (() => {
  const STALE_MS = 120_000;
  // After the page has drawn, and after a run of taps has ended.
  const SETTLE_MS = 1500;
  const SHEET = /\/characters\/\d+\/(items\/)?$/;
  const page = () => document.getElementById("page")?.dataset ?? {};
  const isWanted = ({ reader } = page()) => reader && !Kept.mark(`stopped:${reader}`) && Kept.mark("leaving") !== reader;
  let worker, timer;

  async function enlist() {
    const registration = await navigator.serviceWorker.register("/worker.js");
    if (registration.active) return registration;
    const coming = registration.installing ?? registration.waiting;
    // `ready` alone would wait for ever on a worker whose files did not arrive.
    const failed = new Promise((_, reject) => {
      coming.addEventListener("statechange", () => coming.state === "redundant" && reject());
    });
    return Promise.race([navigator.serviceWorker.ready, failed]);
  }

  // The worker does the fetching, so that it outlasts this page.
  async function renew() {
    clearTimeout(timer);
    timer = null;
    if (!isWanted()) return false;
    const registration = await (worker ??= enlist().catch(() => void (worker = null)));
    if (!registration?.active || !isWanted()) return false;
    const { port1, port2 } = new MessageChannel();
    registration.active.postMessage({ renew: page().reader }, [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  }

  function renewSoon() {
    clearTimeout(timer);
    timer = setTimeout(renew, SETTLE_MS);
  }

  // A page from the browser's history may have been drawn for whoever was here before.
  async function review({ drawnNow }) {
    const { reader, member } = page();
    if (reader === undefined) return;
    const leaving = Kept.mark("leaving");
    if (leaving && leaving === reader) return location.pathname === "/accounts/logout/" || Kept.signOut(reader);
    if (drawnNow && leaving) Kept.mark("leaving", null);
    if (drawnNow && !isWanted()) return Kept.wipe();
    const copy = await Kept.read();
    if (copy && copy.reader !== reader) return drawnNow && Kept.wipe().then(renew);
    // Someone who was removed from a chronicle reaches only pages outside it.
    if (!copy || (drawnNow && member === undefined)) return renew();
    if (Date.now() - copy.made > STALE_MS || (drawnNow && SHEET.test(location.pathname))) renewSoon();
  }

  async function signOut(event) {
    const form = event.target;
    const { pathname } = new URL(form.getAttribute("action") ?? "", location);
    if (pathname !== "/accounts/logout/" || !page().reader) return;
    if (!navigator.serviceWorker.controller) {
      // With no worker there is no page to go on to without signal, so the form posts as usual.
      Kept.mark("leaving", page().reader);
      return Kept.wipe();
    }
    event.preventDefault();
    event.stopPropagation();
    if (!(await Kept.signOut(page().reader, form.elements.csrfmiddlewaretoken.value))) location.replace("/offline/");
  }

  // A browser may hold a page in memory whatever its headers say, and show it on Back.
  function checkReader({ drawnNow }) {
    const { reader } = page();
    if (reader === undefined) return;
    // A cookie, so that nothing about her is left on a shared phone once the browser closes.
    if (drawnNow) return void (document.cookie = `nightledger-reader=${reader}; path=/; samesite=strict`);
    const latest = document.cookie.match(/(?:^|; )nightledger-reader=(\d*)/)?.[1] ?? reader;
    if (!reader || (latest === reader && Kept.mark("leaving") !== reader)) return;
    document.body.hidden = true;
    location.reload();
  }

  const fromHistory = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  checkReader({ drawnNow: !fromHistory });
  addEventListener("pageshow", ({ persisted }) => persisted && checkReader({ drawnNow: false }));
  document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "page" && checkReader({ drawnNow: true }));

  const isAble = Boolean(navigator.serviceWorker && self.caches);
  if (isAble) {
    review({ drawnNow: !fromHistory });
    document.addEventListener("submit", signOut, true);
    document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "page" && review({ drawnNow: true }));
    document.addEventListener("htmx:afterOnLoad", ({ detail }) => detail.requestConfig.verb === "post" && renewSoon());
    // A phone that goes into a pocket stops its timers. A fight changes a sheet with no page load.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) review({ drawnNow: false });
      else if (timer || document.querySelector("[data-live]")) renew();
    });
    addEventListener("online", () => review({ drawnNow: false }));
  }

  return { isAble, isWanted, renew, reader: () => page().reader };
})();
