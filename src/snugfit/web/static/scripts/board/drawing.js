// Cells as SVG. Those that look alike are one path, so that a large board stays light.
import { h } from "vue";
import { middleOf } from "../solid/vectors.js";
import { bounds } from "./grid.js";
import { bordersOf, isBall, pathOf, roomIn } from "./shapes.js";

const MOST_LABELLED = 4000;
const LETTER_WIDTH = 0.62; // of its height

/**
 * @param {Cell[]} cells
 * @param {Point[][]} [walls] More bold lines.
 * @param {Set<string>} [tinted]
 */
export function drawCells(cells, walls = [], tinted = new Set()) {
  const alike = Map.groupBy(cells, ({ look, fill }) => `${look} ${fill}`);
  const fills = [...alike.values()].map((some) => {
    const { look, fill } = some[0];
    const classes = ["cells", look, { painted: fill }];
    return h("path", { d: areaOf(some), class: classes, style: { fill } });
  });
  const pieces = cells.filter(({ look }) => look === "piece");
  return [
    ...fills,
    h("path", { d: areaOf(cells.filter(({ key }) => tinted.has(key))), class: "tint" }),
    lines([...bordersOf(cells, "group"), ...walls], cells.some(isBall) ? "links" : "borders"),
    lines(cells.some(isBall) ? [] : bordersOf(pieces, "group"), "piece-borders"),
    lines(bordersOf(cells, "zone"), "zones"),
    ...cells.flatMap(({ figure, outline }) => (figure ? figureOf(figure, bounds(outline)[0]) : [])),
    ...(cells.length > MOST_LABELLED ? [] : cells.flatMap(labelsOf)),
  ];
}

/**
 * @param {Figure} figure
 * @param {number[]} corner Of its cell, at the top left.
 */
export function figureOf(figure, [x, y]) {
  return figure.map(({ points, look }) => {
    const d = pathOf(points) + (look === "line" ? "" : "Z");
    return h("path", { d, transform: `translate(${x} ${y})`, class: ["figure", look] });
  });
}

/** @param {Cell} cell */
export function ring({ outline, key, ring: radius }) {
  const [cx, cy] = middleOf(outline);
  const circle = { cx, cy, r: radius ?? 0.41 * roomIn(outline) };
  return [
    h("circle", { ...circle, class: "halo" }), // or it would be lost on a piece of its own colour
    h("circle", { ...circle, class: "ring", "data-key": key }),
  ];
}

/** @param {Cell[]} cells */
export function areaOf(cells) {
  return cells.map(({ outline }) => `${pathOf(outline)}Z`).join("");
}

/**
 * @param {Point[][]} sides
 * @param {string} look
 */
function lines(sides, look) {
  return h("path", { d: sides.map(pathOf).join(""), class: look });
}

/** @param {Cell} cell */
function labelsOf({ outline, text, corner, ink, fill }) {
  if (!text && !corner) return [];
  const [[x, y], room] = [middleOf(outline), roomIn(outline)];
  const colour = fill?.startsWith("#") && (isDark(fill) ? "on-dark" : "on-light");
  const labels = [];
  if (text) {
    const tallest = ink === "faint" || (ink === "on-peg" && text.length > 2) ? 0.36 : 0.5;
    const size = room * Math.min(tallest, 0.86 / (LETTER_WIDTH * text.length));
    labels.push(label(text, [x, y], size, [colour, ink]));
  }
  if (corner) {
    labels.push(label(corner, [x + 0.29 * room, y + 0.3 * room], 0.24 * room, [colour, "corner"]));
  }
  return labels;
}

/**
 * Browsers set very small type badly, so it is set large and then shrunk.
 * @param {string} text
 * @param {Point} at
 * @param {number} size
 * @param {unknown[]} classes
 */
export function label(text, [x, y], size, classes) {
  return h("text", { transform: `translate(${x} ${y}) scale(${size / 20})`, class: classes }, text);
}

/** @param {string} colour */
function isDark(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 110;
}
