// Keeps a page up to date. The stream only says that something happened. The page is then fetched again, and
// each `data-live` part is swapped for its new self, unless the visitor is typing in it.

const FOCUSABLE = "a, button, summary";
const MOST_EVENTS = 500;
const feed = document.getElementById("feed");
const pause = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));

let wanted = false;
let refreshing = false;

async function refresh() {
  wanted = true;
  if (refreshing) return;
  refreshing = true;
  while (wanted && !document.hidden) {
    wanted = false;
    const began = performance.now();
    const fresh = await load();
    document.getElementById("stale").hidden = fresh;
    wanted ||= !fresh;
    // A slow page is asked for less often, so that a busy fleet is not made busier.
    await pause(fresh ? Math.max(0.3, (performance.now() - began) / 250) : 3);
  }
  refreshing = false;
}

async function load() {
  const url = location.href;
  let answer, text;
  try {
    answer = await fetch(url, { headers: { "X-Refresh": "1" } });
    text = await answer.text();
  } catch {
    return false;
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  const isBack = document.querySelector("[data-retry]") && !page.querySelector("[data-retry]");
  if ([401, 404].includes(answer.status) || isBack) {
    location.replace(url.split("#")[0]);
  } else if (answer.ok && url === location.href) {
    for (const part of document.querySelectorAll("[data-live]")) swap(part, page.getElementById(part.id));
  }
  return answer.ok;
}

function swap(part, fresh) {
  if (!fresh || part.querySelector("[data-dirty], [aria-busy], :is(input, select, textarea):focus")) return;
  for (const details of part.querySelectorAll("details[id]")) {
    fresh.querySelector(`#${details.id}`)?.toggleAttribute("open", details.open);
  }
  if (part.isEqualNode(fresh)) return;
  const focused = part.contains(document.activeElement) && document.activeElement.outerHTML;
  part.replaceWith(fresh);
  // Focus returns only to the very same control. Another one in its place could be pressed by mistake.
  const same = [...fresh.querySelectorAll(FOCUSABLE)].filter((control) => control.outerHTML === focused);
  if (same.length === 1) same[0].focus({ preventScroll: true });
}

function show(event) {
  const row = document.getElementById("event").content.firstElementChild.cloneNode(true);
  const { product, instance, uid, digest, upgrade_id, ...rest } = event.data;
  const [, service, name] = event.type.split(".");
  const plain = Object.entries(rest).filter(([, value]) => value !== false && typeof value !== "object");
  const brief = plain.map(([field, value]) => `${field} ${value}`).join(" · ");
  const parts = { service, name, about: instance ?? product ?? "", brief };
  for (const part of row.querySelectorAll("[data-part]")) part.textContent = parts[part.dataset.part];
  row.querySelector("time").textContent = event.time.slice(5, 19).replace("T", " ");
  row.querySelector("time").title = event.time;
  row.querySelector("pre").textContent = JSON.stringify(event, null, 2);
  row.classList.toggle("is-failed", /Failed|Refused|Rejected|Blocked|Parked|Degraded/.test(name));
  feed.prepend(row);
  feed.children[MOST_EVENTS]?.remove();
}

function tell(state) {
  Object.assign(document.getElementById("connection"), { className: `is-${state}`, textContent: state });
}

let source = null;
let lastId = "";

// A browser has only six connections to a host, so a hidden tab gives its own up.
function connect() {
  source?.close();
  if (document.hidden || !document.body.dataset.stream) return;
  const url = new URL(document.body.dataset.stream, location);
  if (lastId) url.searchParams.set("after", lastId);
  const own = (source = new EventSource(url));
  own.addEventListener("ready", (message) => {
    lastId = message.lastEventId || lastId;
    tell("live");
    if (!feed) refresh();
  });
  own.addEventListener("signed-out", () => location.replace(location.href.split("#")[0]));
  own.onmessage = (message) => {
    lastId = message.lastEventId || lastId;
    if (feed) show(JSON.parse(message.data));
    else refresh();
  };
  own.onerror = async () => {
    tell("reconnecting");
    if (own.readyState !== EventSource.CLOSED) return; // The browser tries again by itself.
    await pause(3);
    refresh();
    if (source === own) connect();
  };
}

connect();
document.addEventListener("visibilitychange", connect);
// Time passes and services stop without any event.
setInterval(() => document.querySelector("[data-poll], [data-retry]") && refresh(), 5_000);
if (document.body.dataset.stream && !feed) setInterval(refresh, 60_000);

for (const type of ["input", "submit"]) {
  document.querySelector("form[data-instant]")?.addEventListener(type, (event) => {
    event.preventDefault();
    const given = [...new FormData(event.currentTarget)].filter(([, value]) => value);
    history.replaceState(null, "", `?${new URLSearchParams(given)}`);
    refresh();
  });
}
