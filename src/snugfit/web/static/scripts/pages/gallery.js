// The built-in puzzles, to search and pick from.
import { h } from "vue";
import { button, choices, el, note, row, section, withValue } from "../dom.js";
import { moveFocus } from "../keyboard.js";
import { kit } from "../server.js";
import { Thumbnail } from "./thumbnail.js";

const [ALL, TOYS] = ["All", "Toys"];
const ORDER = [TOYS, "Interlocking", "Polycubes", "Pentominoes", "Polyominoes", "Other grids"];

const CARD_PIXELS = 200;

export function showGallery() {
  document.querySelector("section[aria-label=Gallery]")?.scrollIntoView();
}

/** @param {App} app */
export function gallery(app) {
  const filter = app.galleryFilter;
  const groups = [...new Set([...ORDER, ...kit.gallery.map(groupOf)])];
  const words = filter.words.toLowerCase().split(/\s+/);
  const found = kit.gallery.filter((each) => {
    const text = [each.name, each.title, kit.kinds[each.kind].label, groupOf(each)].join(" ");
    const isInGroup = filter.group === ALL || filter.group === groupOf(each);
    return isInGroup && words.every((word) => text.toLowerCase().includes(word));
  });
  const search = el("input", {
    type: "search",
    placeholder: "Search: kanoodle, soma, hooks…",
    "aria-label": "Search the gallery",
    value: filter.words,
    onInput: withValue((text) => {
      Object.assign(filter, { words: text, group: ALL });
      const first = document.querySelector(".gallery")?.getBoundingClientRect();
      if (first && first.top > innerHeight - CARD_PIXELS) showGallery();
    }),
    onKeyup: (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && moveFocus(".gallery button"),
  });
  const card = (/** @type {GalleryEntry} */ { name, title, kind, sketch }) => {
    const contents = [h(Thumbnail, { kind, sketch }), el("span", title || name)];
    return button(contents, () => app.open(name), { key: name });
  };
  const shelves = groups.map((group) => {
    const own = found.filter((each) => groupOf(each) === group);
    return own.length > 0 && el("", { key: group }, el("h3", group), el(".gallery", own.map(card)));
  });
  const kinds = choices("Kinds", [ALL, ...groups], filter.group, (to) => (filter.group = to));
  return section(
    "Gallery",
    row(search, kinds),
    shelves,
    !found.length && note("Nothing here has those words. You can draw it, above."),
  );
}

/** @param {GalleryEntry} entry */
function groupOf({ kind, shelf }) {
  if (kind !== "packing") return kit.kinds[kind].label;
  return shelf === "grids" ? "Other grids" : shelf[0].toUpperCase() + shelf.slice(1);
}
