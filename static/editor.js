// The editor: boxes that grow with their text, which the server keeps as it is typed.
const editor = document.getElementById("editor");
const PAUSE = 800; // Milliseconds without a key, before the text is sent.
const LONGEST_WAIT = 5000; // For someone who never pauses, and between tries when sending fails.

function fit(box) {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + 2}px`;
}

// A post that met the sign-in page, or no server at all, would take the text with it.
async function isStillSignedIn() {
  try {
    const response = await fetch(editor.dataset.session, { redirect: "error" });
    const { user, token } = await response.json();
    editor.csrfmiddlewaretoken.value = token; // Signing in again changes it.
    return user === editor.dataset.user;
  } catch {
    return false;
  }
}

if (editor) {
  const [status, others] = ["kept", "others"].map((id) => document.getElementById(id));
  const fitAll = () => editor.querySelectorAll("textarea").forEach(fit);
  let unsent = "unsaved" in editor.dataset;
  let sending = null;
  let leaving = false;
  let pause, patience;

  function sendSoon() {
    clearTimeout(pause);
    pause = setTimeout(send, PAUSE);
    patience ??= setTimeout(send, LONGEST_WAIT);
  }

  // One at a time, since each must name the turn that the last one was given.
  function send() {
    [pause, patience].forEach(clearTimeout);
    patience = null;
    if (unsent && !leaving) sending ??= keep().finally(() => (sending = null));
    return sending;
  }

  async function keep() {
    unsent = false;
    const body = new URLSearchParams(new FormData(editor));
    body.set("keep", editor.dataset.user);
    try {
      const signal = AbortSignal.timeout(20_000);
      const response = await fetch(location.href, { method: "POST", body, signal, redirect: "error" });
      const kept = await response.json();
      [editor.copy.value, editor.turn.value] = [kept.copy, kept.turn];
      [status.textContent, others.textContent, others.hidden] = [kept.status, kept.others, !kept.others];
      status.className = "quiet";
      if (unsent) sendSoon();
    } catch {
      unsent = true;
      [status.textContent, status.className] = [status.dataset.failed, "tag tag-danger"];
      retry();
    }
  }

  function retry() {
    clearTimeout(patience);
    patience = setTimeout(async () => ((await isStillSignedIn()) ? send() : retry()), LONGEST_WAIT);
  }

  fitAll();
  addEventListener("resize", fitAll);
  addEventListener("beforeunload", (event) => {
    if (!leaving && send()) event.preventDefault();
  });
  document.addEventListener("visibilitychange", send);
  editor.addEventListener("focusout", send);
  editor.addEventListener("input", ({ target }) => {
    [unsent, leaving] = [true, false];
    status.textContent = "";
    sendSoon();
    if (target.matches("textarea")) fit(target);
  });
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase(); // A browser's own filling of a box names no key.
    const button = { s: "save", enter: "finish" }[key];
    if (!button || !(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
    // That opens a link in a new tab. A sentence is one too, but j and k leave the focus on it.
    if (key === "enter" && event.target.matches("a:not(.sentence)")) return;
    event.preventDefault();
    if (!event.repeat) document.getElementById(button).click();
  });
  editor.addEventListener("submit", async (event) => {
    if (leaving) return;
    event.preventDefault();
    const question = event.submitter?.dataset.confirm;
    if (question && !confirm(question)) return;
    const isSignedIn = await isStillSignedIn();
    await sending;
    document.getElementById("signed-out").hidden = leaving = isSignedIn;
    if (leaving) editor.requestSubmit(event.submitter);
  });
}
