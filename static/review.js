// The review screen: keeps the draft live, and carries adopted text into the editor.
const review = document.getElementById("review");
const draft = () => document.getElementById("draft");
const sideBySide = matchMedia("(min-width: 992px)");
let chosen; // The id of the sentence whose evidence is shown.

function choose(sentence) {
  review.querySelector(".sentence[aria-current]")?.removeAttribute("aria-current");
  sentence.setAttribute("aria-current", "true");
  chosen = sentence.id;
}

async function showEvidence(sentence) {
  choose(sentence);
  const html = await get(sentence.href).catch(() => null);
  if (chosen !== sentence.id) return;
  if (html) htmx.swap("#evidence", html, { swapStyle: "innerHTML" });
  else document.getElementById("evidence").textContent = review.dataset.unreachable;
}

// The first sentence's cards come with the draft; after that, the doctor's choice stays.
function restoreChoice() {
  const sentence = review.querySelector(chosen ? `#${chosen}` : ".sentences .sentence");
  if (sentence) choose(sentence);
}

async function get(url) {
  const response = await fetch(url, { redirect: "error" });
  if (!response.ok) throw new Error(response.status);
  return response.text();
}

async function refresh() {
  const html = await get(review.dataset.draft + (chosen ? "&chosen" : ""));
  const open = new Map([...review.querySelectorAll("details")].map((d) => [d.id, d.open]));
  htmx.swap(draft(), html, { swapStyle: "outerHTML", settleDelay: 0 });
  for (const details of review.querySelectorAll("details")) {
    details.open = open.get(details.id) ?? details.open;
  }
  restoreChoice();
}

function follow() {
  const news = new EventSource(review.dataset.events);
  let behind = false;
  let busy = false;
  news.onmessage = async () => {
    behind = true;
    if (busy) return;
    busy = true;
    while (behind) {
      behind = false;
      await refresh().catch(() => {}); // The next piece of news tries again.
    }
    busy = false;
    if (draft()?.matches("[data-finished]")) finish();
  };

  // The editor stays, so that the doctor's own words are not lost.
  news.addEventListener("closed", () => {
    news.close();
    review.textContent = review.dataset.closed;
    document.querySelector(".pictured")?.remove();
    document.getElementById("evidence").replaceChildren();
  });

  function finish() {
    news.close();
    document.getElementById("cancel")?.remove();
    if ("void" in draft().dataset) document.getElementById("evidence").replaceChildren();
  }
}

const boxFor = (element) => document.getElementById(`text-${element.dataset.field}`);
const isFree = (box) => !box.value.trim() || box.value === box.dataset.adopted;

function fill(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function adopt(paragraph) {
  const box = boxFor(paragraph);
  fill(box, (box.dataset.adopted = paragraph.dataset.text));
}

// What the doctor has typed or saved is never replaced, or added to, without their say.
document.addEventListener("click", (event) => {
  const { target } = event;
  const from = target.closest("[data-field]");
  if (target.matches("[data-adopt-all]")) {
    const paragraphs = [...review.querySelectorAll(".paragraph:has([data-adopt])")];
    const free = paragraphs.filter((paragraph) => isFree(boxFor(paragraph)));
    free.forEach(adopt);
    document.getElementById("skipped").hidden = free.length === paragraphs.length;
    if (!sideBySide.matches && free.length === paragraphs.length) editor.scrollIntoView();
  } else if (target.matches("[data-adopt]")) {
    if (isFree(boxFor(from)) || confirm(review.dataset.replace)) adopt(from);
    if (sideBySide.matches) boxFor(from).scrollIntoView({ block: "nearest" });
  } else if (target.matches("[data-adopt-sentence]")) {
    const box = boxFor(from);
    fill(box, [box.value.trimEnd(), from.dataset.text].filter(Boolean).join("\n"));
    box.scrollIntoView({ block: "nearest" });
  } else if (target.closest(".sentence")) {
    event.preventDefault();
    showEvidence(target.closest(".sentence"));
  }
});

restoreChoice();
if (!("finished" in draft().dataset)) follow();
