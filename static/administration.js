// What the stock admin's markup lacks. Its own scripts build their widgets on load, before this runs.
addEventListener("load", () => {
  for (const icon of document.querySelectorAll(".search-label-icon")) icon.role = "img";
  const search = document.getElementById("searchbar");
  if (search) search.ariaLabel = search.form.querySelector("[type=submit]").value;
  for (const box of document.querySelectorAll(".prose, .passage, .entries > div, .unknown > p")) {
    if (getComputedStyle(box).overflowY === "auto") box.tabIndex = 0;
  }
  // The sidebar is several screens long.
  const here = document.querySelector("#nav-sidebar .current-model");
  const below = here ? here.getBoundingClientRect().bottom - innerHeight : 0;
  if (below > 0) here.closest("nav").scrollTop += below + innerHeight / 2;
});
