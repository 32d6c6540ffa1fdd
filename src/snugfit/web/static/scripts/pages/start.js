// The first screen: open anything, draw or generate a puzzle, or pick one.
import { h, nextTick } from "vue";
import {
  button,
  carefulButton,
  choices,
  closeButton,
  el,
  fileButton,
  note,
  row,
  section,
  select,
  withValue,
} from "../dom.js";
import { cubeToDesign } from "../kinds/packing/designing.js";
import { kit } from "../server.js";
import { countUsers } from "../tabs.js";
import { gallery, showGallery } from "./gallery.js";
import { Keeping } from "./keeping.js";

const FIRST_SHOWN = 6; // of the user's own puzzles
const TAGLINE = "Solve, play and design packing puzzles, pencil puzzles and IcoSoku.";
const IN_USE = "That puzzle is open in another tab. Close it there, and then delete it.";

/** @param {App} app */
export function startPage(app) {
  return el(
    "main.start",
    el("header", logo(), el("p", TAGLINE)),
    button("Pick a toy or puzzle from the gallery", showGallery, { class: "primary for-phones" }),
    el(".ways-in", pasting(app), drawing(app), making(app)),
    ownPuzzles(app),
    gallery(app),
  );
}

export function logo() {
  return el("h1.logo", el("img", { src: "static/icon.svg", alt: "" }), el("span", "snugfit"));
}

/** @param {App} app */
function pasting(app) {
  const { pasted, opening } = app;
  const open = () => app.open(pasted.value);
  const box = el("textarea", {
    "aria-label": "Paste a puzzle",
    placeholder:
      "Paste or drop anything: a file, a grid, a puzz.link address, twelve pegs, or “25 Y in 5x5x5”",
    rows: 3,
    spellcheck: false,
    value: pasted.value,
    onInput: withValue((text) => (pasted.value = text)),
  });
  return section(
    "Open",
    box,
    row(
      button("Open", open, { class: "primary", disabled: !pasted.value.trim() || opening.isBusy }),
      fileButton("Choose a file", (file) => app.open(file, file.name)),
      opening.isBusy && el("span.note", "Reading…"),
    ),
    el("p.error", { role: "alert" }, opening.error),
  );
}

/** @param {App} app */
function drawing(app) {
  const kinds = Object.keys(kit.kinds).filter((kind) => kit.kinds[kind].blank);
  const buttons = kinds.map((kind) =>
    button(kit.kinds[kind].label, () => app.goTo(app.documents.fromBlank(kind))),
  );
  const design = async () => {
    await app.goTo(app.documents.fromBlank("packing", cubeToDesign()));
    await nextTick();
    document.querySelector("aside section")?.scrollIntoView({ block: "center" }); // on a phone
  };
  return section(
    "Draw",
    note("Copy in the puzzle in front of you, or invent one."),
    el(".pairs", buttons),
    button("Design an interlocking puzzle", design, { class: "wide" }),
  );
}

/** @param {App} app */
function making(app) {
  const { recipe, generating } = app;
  const recipes = Object.keys(kit.kinds).flatMap((kind) =>
    kit.kinds[kind].sizes.map((size) => {
      const label = `${kit.kinds[kind].label} ${size ?? ""}`;
      return /** @type {[string, string]} */ ([`${kind} ${size ?? ""}`, label]);
    }),
  );
  const generate = async () => {
    const [kind, size] = recipe.kindAndSize.split(" ");
    const difficulty = recipe.grade === "any" ? null : recipe.grade;
    const request = { question: "generate", kind, size: size || null, difficulty };
    const text = (await generating.run(request))?.puzzle;
    // Someone who has gone on to another puzzle finds this one later, among their own.
    if (text) await (app.puzzle ? app.documents.fromContent(text) : app.open(text));
  };
  return section(
    "Generate",
    choices("Difficulty", ["any", ...kit.grades], recipe.grade, (to) => (recipe.grade = to)),
    row(
      select("Kind and size", recipes, recipe.kindAndSize, (to) => (recipe.kindAndSize = to)),
      button("Generate", generate, { disabled: generating.isRunning }),
    ),
    generating.view("Generating"),
  );
}

/** @param {App} app */
function ownPuzzles(app) {
  const list = app.savedList;
  const spare = () => Object.assign(list, { deleting: "", isInUse: false });
  const shown = list.showsAll ? app.saved.value : app.saved.value.slice(0, FIRST_SHOWN);
  const items = shown.map(({ id, title, kind, updated, isCopy }) => {
    const label = kind ? kit.kinds[kind].label : "Text";
    const name = title || `Untitled ${label}`;
    const when = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const details = [isCopy && "Copy", label, when].filter(Boolean).join(" · ");
    const remove = async () => {
      list.isInUse = (await countUsers(id)) > 0;
      if (list.isInUse) return;
      await app.documents.delete(id);
      await app.refreshSaved();
    };
    return el(
      "li",
      { key: id },
      button([el("strong", name), el("span.note", details)], () => app.goTo(id)),
      list.deleting === id
        ? carefulButton("Really delete", remove, { class: "danger", onBlur: spare })
        : closeButton(`Delete ${name}`, () => (list.deleting = id)),
    );
  });
  const more = app.saved.value.length - shown.length;
  return section(
    "Your puzzles",
    items.length > 0 && el("ul.shelf", items),
    more > 0 && button(`Show ${more} more`, () => (list.showsAll = true), { class: "quiet" }),
    list.isInUse && el("p.error", { role: "alert" }, IN_USE),
    h(Keeping, { app }),
  );
}
