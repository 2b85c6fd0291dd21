"use strict";
// The page works without this script, which adds only the filter.
const filter = document.getElementById("filter");
const matches = document.getElementById("matches");
const sections = [...document.querySelectorAll("section")];
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
let texts;

filter.hidden = false;
filter.addEventListener("input", () => {
  texts ??= sections.map((section) => {
    const parts = section.querySelectorAll("h2, h2 + .note, summary > span, .credit");
    return fold([...parts].map((part) => part.textContent).join(" "));
  });
  const words = fold(filter.value).split(/\s+/).filter(Boolean);
  sections.forEach((section, index) => {
    section.hidden = !words.every((word) => texts[index].includes(word));
  });
  const shown = sections.filter((section) => !section.hidden).length;
  matches.textContent = words.length ? `${shown} of ${sections.length} match the filter.` : "";
  scrollTo(0, 0);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== filter && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    filter.select();
  }
});
