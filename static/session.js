// Tells the server that the person is at work, and clears the screen once their session has ended.
const session = document.getElementById("session");
const { url, login, user, seconds } = session.dataset;
const [warning, cover] = session.children;
const title = document.title;
const lead = Math.min(60_000, seconds * 250); // How often to report, and how early to warn.

let endsAt = Date.now() + seconds * 1000;
let askedAt = Date.now();
let isActive = false;
let isAsking = false;
let hasTyped = false;

// Null where this person is not signed in. Throws where the server cannot say.
async function ask(options) {
  const response = await fetch(url, { redirect: "manual", ...options });
  if (response.type === "opaqueredirect") return null;
  const state = await response.json();
  return state.user === user ? state : null;
}

// The server knows best: the person may have been working, or have signed out, in another tab.
async function consult() {
  if (isAsking) return;
  isAsking = true;
  try {
    const signal = AbortSignal.timeout(10_000);
    let state = await ask({ signal });
    if (state && isActive) {
      isActive = false;
      state = await ask({ signal, method: "POST", headers: { "X-CSRFToken": state.token } });
    }
    if (state) resume(state);
    else end();
  } catch {
    if (Date.now() >= endsAt) end();
  }
  [askedAt, isAsking] = [Date.now(), false];
}

function resume({ seconds, token }) {
  endsAt = Date.now() + seconds * 1000;
  // Signing in again changes the forms' token.
  document.getElementsByName("csrfmiddlewaretoken").forEach((input) => (input.value = token));
  document.body.setAttribute("hx-headers", JSON.stringify({ "X-CSRFToken": token }));
  if (cover.open) setCovered(false);
}

function end() {
  if (hasTyped || document.querySelector("[data-unsaved]")) return setCovered(true);
  location.replace(`${login}?next=${encodeURIComponent(location.pathname + location.search)}`);
}

function setCovered(isCovered) {
  document.body.classList.toggle("signed-out", isCovered);
  document.title = isCovered ? cover.querySelector("h1").textContent : title;
  if (!isCovered) cover.close();
  else if (!cover.open) cover.showModal();
}

function tick() {
  const [left, waited] = [endsAt - Date.now(), Date.now() - askedAt];
  warning.hidden = left > lead || isActive;
  if (cover.open) return;
  const isJustNear = left <= lead && left + waited > lead;
  if (left <= 0 || isJustNear || (isActive && (waited > lead || left <= lead))) consult();
}

for (const kind of ["keydown", "input", "pointerdown", "pointermove", "wheel"]) {
  const note = ({ isTrusted }) => (isActive ||= isTrusted && !cover.open);
  addEventListener(kind, note, { capture: true, passive: true });
}
addEventListener("input", ({ target }) => (hasTyped ||= target.form?.method === "post"), true);
addEventListener("focus", consult);
addEventListener("signed-out", consult); // From the server, in reply to htmx.
document.addEventListener("visibilitychange", () => document.hidden || consult());
cover.addEventListener("close", () => document.body.matches(".signed-out") && cover.showModal());
setInterval(tick, 1000);
