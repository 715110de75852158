// Reviewing from the keyboard: j and k choose a sentence, e goes to its evidence and back, a adopts.
const OPEN_SENTENCES = "#review .sentence:not(details:not([open]) *)";
const current = () => document.querySelector("#review .sentence[aria-current]");

// The first press takes up the sentence whose evidence is already shown.
function step(by) {
  const sentences = [...document.querySelectorAll(OPEN_SENTENCES)];
  const at = sentences.indexOf(document.activeElement);
  const next = at < 0 ? (sentences.find((each) => each === current()) ?? sentences[0]) : sentences[at + by];
  next?.focus();
  next?.click();
}

const KEYS = {
  j: () => step(1),
  k: () => step(-1),
  e: (from) => (from.closest("#evidence") ? current() : document.getElementById("evidence"))?.focus(),
  a: (from) => (from.closest(".paragraph") ?? current()?.closest(".paragraph"))?.querySelector("[data-adopt]")?.click(),
  A: () => document.querySelector("[data-adopt-all]")?.click(),
};

addEventListener("keydown", (event) => {
  // Each choice is a read on record, so a held key does not run through the draft.
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("input, textarea, select")) return;
  const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase(); // Despite Caps Lock.
  KEYS[letter]?.(event.target);
});
