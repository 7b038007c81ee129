// The "Without signal" page: what this phone keeps, and the switch for it.

document.addEventListener("DOMContentLoaded", () => {
  const part = (name) => document.querySelector(`[data-${name}]`);
  const stopped = `stopped:${Keeper.reader()}`;
  let trouble = "working";

  function show(...states) {
    for (const each of document.querySelectorAll("[data-when]")) {
      each.hidden = !each.dataset.when.split(" ").some((state) => states.includes(state));
    }
  }

  function rowsOf(leaves) {
    const several = leaves.querySelectorAll("[data-contents] section").length > 1;
    return [...leaves.querySelectorAll("[data-contents] li")].map((row) => {
      const link = row.firstElementChild;
      link.setAttribute("href", `/offline/${link.getAttribute("href")}`);
      if (several) link.lastElementChild.append(` · ${row.closest("section").firstElementChild.textContent}`);
      return row;
    });
  }

  let listed;
  async function draw() {
    const copy = await Kept.read();
    const leaves = await copy?.open();
    if (Kept.mark(stopped)) return show("stopped");
    if (copy?.reader !== Keeper.reader()) return show(trouble || "failed");
    part("age").textContent = Kept.age(copy.made);
    if (listed !== copy.made) part("list").replaceChildren(...rowsOf(leaves));
    listed = copy.made;
    show("kept", trouble);
  }

  async function renew() {
    trouble = "working";
    await draw();
    trouble = (await Keeper.renew()) ? "" : "failed";
    await draw();
  }

  part("install").hidden = !isSecureContext;
  part("steps").hidden = matchMedia("(display-mode: standalone)").matches;
  part("installed").hidden = !part("steps").hidden;
  addEventListener("beforeinstallprompt", (offer) => {
    offer.preventDefault();
    part("offer").hidden = false;
    part("offer").firstElementChild.onclick = () => offer.prompt().finally(() => (part("offer").hidden = true));
  });

  if (!Keeper.isAble) return show(isSecureContext ? "unable" : "plain");
  part("do=renew").onclick = renew;
  part("do=stop").onclick = async () => {
    Kept.mark(stopped, "yes");
    await Kept.wipe();
    await draw();
    part("do=start").focus();
  };
  part("do=start").onclick = async () => {
    Kept.mark(stopped, null);
    await renew();
    part("do=stop").focus();
  };
  Kept.watch(draw);
  setInterval(draw, 20_000);
  renew();
});
