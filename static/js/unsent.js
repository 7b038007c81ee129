// Words that have not been sent are not kept in the browser, which others may use. So ask before
// they are left behind: by leaving the page, or by sending another of its forms.

(() => {
  const unsent = () =>
    [...document.querySelectorAll("[data-unsent]")].find(
      (box) => box.value.trim() && (box.value !== box.defaultValue || box.form.querySelector("[data-errors]")),
    );

  addEventListener("beforeunload", (event) => unsent() && event.preventDefault());
  document.addEventListener("htmx:confirm", (event) => {
    const box = unsent();
    if (box && box.form !== event.target && !confirm("What you have written is not saved. Go on without it?")) {
      event.preventDefault();
    }
  });
})();
