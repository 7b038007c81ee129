// Shows her copy: the leaf that stands in for this address, or else the list of what is kept.

(() => {
  const OLD_MS = 24 * 3600_000;
  const part = (id) => document.getElementById(id);
  const wasAsked = location.pathname === "/offline/";
  const isDown = !wasAsked && "serverDown" in document.body.dataset;
  let copy, leaves;

  function chosenLeaf() {
    const all = [...(leaves?.querySelectorAll("[data-leaf]") ?? [])];
    if (location.hash === "#contents") return null;
    const named = all.find((leaf) => `#${leaf.dataset.leaf}` === location.hash);
    return named ?? all.find((leaf) => leaf.dataset.for?.split(" ").includes(location.pathname));
  }

  function draw() {
    const leaf = chosenLeaf();
    const contents = leaves?.querySelector("[data-contents]");
    const left = Boolean(Kept.mark("leaving"));
    const shown = {
      aged: copy, leaf, "to-contents": leaf, front: !leaf, lost: !wasAsked && !isDown, down: isDown, asked: wasAsked,
      nothing: !contents?.children.length, never: !left, left, leave: copy,
    };
    for (const [id, isShown] of Object.entries(shown)) part(id).hidden = !isShown;
    part("leaf").replaceChildren(...(leaf ? [leaf.cloneNode(true)] : []));
    part("contents-list").replaceChildren(...(contents && !leaf ? [contents.cloneNode(true)] : []));
    part("leaf").querySelector(`a[href="#${leaf?.dataset.leaf}"]`)?.setAttribute("aria-current", "page");
    document.title = `${leaf?.querySelector("h1").textContent ?? "Your copy"} · Nightledger`;
    drawAge();
  }

  function drawAge() {
    if (!copy) return;
    const made = new Date(copy.made);
    part("age").textContent = Kept.age(copy.made);
    part("age").dateTime = made.toISOString();
    part("made").textContent = `${made.toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" })} · read only`;
    part("aged").classList.toggle("old", Date.now() - copy.made > OLD_MS);
  }

  // In turn, so that a slow read cannot put back what a wipe has just taken away.
  let loading = Promise.resolve();
  const load = () => (loading = loading.then(async () => {
    const found = await Kept.read();
    if (found && found.made === copy?.made) return drawAge();
    [copy, leaves] = [found, await found?.open()];
    draw();
  }));

  function retry({ currentTarget: button }) {
    button.textContent = "Trying…";
    const go = () => (wasAsked ? location.assign("/") : location.reload());
    const worker = navigator.serviceWorker?.controller;
    if (!worker) return go();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = go;
    worker.postMessage({ patience: true }, [port2]);
  }

  for (const button of document.querySelectorAll("[data-retry]")) button.addEventListener("click", retry);
  part("leave").firstElementChild.addEventListener("click", () => {
    if (confirm("Sign out? This copy cannot be made again until you have signal.")) Kept.signOut(copy.reader).then(load);
  });
  addEventListener("hashchange", () => {
    draw();
    scrollTo(0, 0);
    part("main").focus({ preventScroll: true });
  });
  addEventListener("online", () => Kept.mark("leaving") && Kept.signOut(Kept.mark("leaving")));
  // Going back to this page must not show what has been wiped since.
  addEventListener("pagehide", () => {
    copy = leaves = null;
    for (const id of ["leaf", "contents-list"]) part(id).replaceChildren();
  });
  addEventListener("pageshow", load);
  document.addEventListener("visibilitychange", () => document.hidden || load());
  setInterval(load, 20_000);
  Kept.watch(load);
})();
