// Real times in the reader's own zone. The server wrote them in the chronicle's.

function localiseMoments() {
  const day = { weekday: "long", day: "numeric", month: "long", year: "numeric" };
  const hour = { hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short" };
  for (const time of document.querySelectorAll("time[data-moment]")) {
    const when = new Date(time.dateTime);
    const date = when.toLocaleDateString("en-GB", day).replace(",", "");
    // Her own language knows the usual name of her zone.
    time.textContent = `${date} at ${when.toLocaleTimeString(undefined, hour)}`;
    delete time.dataset.moment;
  }
}

document.addEventListener("DOMContentLoaded", localiseMoments);
document.addEventListener("htmx:load", localiseMoments);
