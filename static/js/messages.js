// Messages, and what to say when a request does not get through. The page is left as it
// was, so nothing typed is lost, and its one-time key makes sending it again safe.

const messages = () => document.getElementById("messages");

function complain(text) {
  const line = document.createElement("p");
  const close = Object.assign(document.createElement("button"), { type: "button", textContent: "×" });
  close.setAttribute("aria-label", "Dismiss");
  line.className = "error";
  line.append(text, close);
  messages().replaceChildren(line);
}

function fadeGoodNews() {
  for (const line of messages().querySelectorAll(".success")) setTimeout(() => line.remove(), 4000);
}

for (const event of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(event, () =>
    complain("The connection dropped. What you typed is still here, and it is safe to try again."),
  );
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { status, responseURL } = detail.xhr;
  if (status >= 400) {
    detail.shouldSwap = false;
    const page = new DOMParser().parseFromString(detail.serverResponse, "text/html");
    const why = page.querySelector("[data-why]")?.textContent;
    complain(why || `The server could not do that (${status}). What you typed is still here.`);
  } else if (detail.target.id !== "page" && !detail.serverResponse.includes(`id="${detail.target.id}"`)) {
    // A fragment was wanted and another page came, such as the sign-in page.
    detail.shouldSwap = false;
    location.assign(responseURL.includes("/accounts/") ? location.href : responseURL);
  }
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  fadeGoodNews();
  // htmx scrolls to the top straight after this event, and a refusal may be far down the page.
  if (target.id === "page") queueMicrotask(() => target.querySelector("[data-errors]")?.focus());
});
document.addEventListener("DOMContentLoaded", fadeGoodNews);
document.addEventListener("click", ({ target }) => target.closest("#messages button")?.parentElement.remove());
