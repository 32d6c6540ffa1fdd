// The first screen: open anything, draw or generate a puzzle, or pick one.
import { nextTick, reactive } from "vue";
import { forget, fromBlank } from "../document/documents.js";
import { discard } from "../document/saving.js";
import { button, choices, el, section, select, valueOf } from "../dom.js";
import { cubeToDesign } from "../kinds/packing/designing.js";
import { kit } from "../server.js";
import { countUsers } from "../tabs.js";
import { gallery, showGallery } from "./gallery.js";
import { Errand } from "../panels/errand.js";
import { complaint, goTo, isOpening, openContent, refreshShelf, shelf } from "./opening.js";

const FIRST_SHOWN = 6; // of the user's own puzzles
const IN_USE = "That puzzle is open in another tab. Close it there, and then delete it.";

const form = reactive({
  text: "",
  recipe: "lits 10x10",
  grade: "any",
  showsAll: false,
  doomed: "",
  isInUse: false,
});
const generating = new Errand();

export function startPage() {
  return el(
    "main.start",
    el(
      "header",
      logo(),
      el("p", "Solve, play and design packing puzzles, LITS, Hooks and IcoSoku."),
    ),
    button("Pick a toy or puzzle from the gallery", showGallery, { class: "primary for-phones" }),
    el(".ways-in", pasting(), drawing(), making()),
    shelf.value.length > 0 && ownPuzzles(),
    gallery(),
  );
}

export function logo() {
  return el("h1.logo", el("img", { src: "/static/icon.svg", alt: "" }), el("span", "snugfit"));
}

function pasting() {
  const open = () => openContent(form.text);
  const box = el("textarea", {
    "aria-label": "Paste a puzzle",
    placeholder:
      "Paste or drop anything: a file, a grid, a puzz.link address, twelve pegs, or “25 Y in 5x5x5”",
    rows: 3,
    spellcheck: false,
    value: form.text,
    onInput: (/** @type {Event} */ event) => (form.text = valueOf(event)),
  });
  const onChange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const [file] = input.files ?? [];
    if (file) void openContent(file, file.name).then(() => (input.value = ""));
  };
  return section(
    "Open",
    box,
    el(
      ".row",
      button("Open", open, { class: "primary", disabled: !form.text.trim() || isOpening.value }),
      el("label.button", "Choose a file", el("input.unseen", { type: "file", onChange })),
      isOpening.value && el("span.note", "Reading…"),
    ),
    el("p.error", { role: "alert" }, complaint.value),
  );
}

function drawing() {
  const kinds = Object.keys(kit.kinds).filter((kind) => kit.kinds[kind].blank);
  const buttons = kinds.map((kind) => button(kit.kinds[kind].label, () => goTo(fromBlank(kind))));
  return section(
    "Draw",
    el("p.note", "Copy in the puzzle in front of you, or invent one."),
    el(".pairs", buttons),
    button("Design an interlocking puzzle", design, { class: "wide" }),
  );
}

async function design() {
  await goTo(cubeToDesign());
  await nextTick();
  document.querySelector("aside section")?.scrollIntoView({ block: "nearest" }); // on a phone
}

function making() {
  /** @type {[string, string][]} */
  const recipes = Object.entries(kit.kinds).flatMap(([kind, { label, sizes }]) =>
    sizes.map((/** @type {string | null} */ size) => [
      `${kind} ${size ?? ""}`,
      `${label} ${size ?? ""}`,
    ]),
  );
  const generate = async () => {
    const [kind, size] = form.recipe.split(" ");
    const difficulty = form.grade === "any" ? null : form.grade;
    const result = await generating.run({
      question: "generate",
      kind,
      size: size || null,
      difficulty,
    });
    if (result?.puzzle) await openContent(result.puzzle);
  };
  return section(
    "Generate",
    choices("Difficulty", ["any", ...kit.grades], form.grade, (grade) => (form.grade = grade)),
    el(
      ".row",
      select("Kind and size", recipes, form.recipe, (recipe) => (form.recipe = recipe)),
      button("Generate", generate, { disabled: generating.isRunning }),
    ),
    generating.view("Generating"),
  );
}

function ownPuzzles() {
  const spare = () => Object.assign(form, { doomed: "", isInUse: false });
  const shown = form.showsAll ? shelf.value : shelf.value.slice(0, FIRST_SHOWN);
  const items = shown.map(({ id, title, kind, updated, isCopy }) => {
    const label = kind ? kit.kinds[kind].label : "Text";
    const name = title || `Untitled ${label}`;
    const when = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const note = [isCopy && "Copy", label, when].filter(Boolean).join(" · ");
    const remove = async () => {
      form.isInUse = (await countUsers(id)) > 0;
      if (form.isInUse) return;
      forget(id);
      await discard(id);
      await refreshShelf();
    };
    return el(
      "li",
      { key: id },
      button([el("strong", name), el("span.note", note)], () => goTo(id)),
      form.doomed === id
        ? button("Really delete", remove, { class: "danger", onBlur: spare })
        : button("✕", () => (form.doomed = id), { class: "quiet", "aria-label": `Delete ${name}` }),
    );
  });
  const more = shelf.value.length - shown.length;
  return section(
    "Your puzzles",
    el("ul.shelf", items),
    more > 0 && button(`Show ${more} more`, () => (form.showsAll = true), { class: "quiet" }),
    form.isInUse && el("p.error", { role: "alert" }, IN_USE),
  );
}
