// The sizes that parts to print or cut are made to.
import { checkbox, el, field, labelled } from "../dom.js";

const PRINTED = ["stl", "3mf"];
export const FOR_PARTS = [...PRINTED, "laser"];

/**
 * @param {App["measures"]} typed
 * @param {string[]} formats Those on offer.
 */
export function measuresForm(typed, formats) {
  const own = FOR_PARTS.filter((format) => formats.includes(format));
  if (!own.length) return null;
  /** @type {(key: "unit" | "clearance" | "bed", name: string, attributes: Values) => Child} */
  const measure = (key, name, attributes) =>
    labelled(field(name, typed[key], (to) => (typed[key] = to.trim()), attributes));
  const length = { type: "number", step: "any", min: 0 };
  return el(
    "details.measures",
    el("summary", `Sizes in mm, for ${own.join(", ")}`),
    measure("unit", "Unit", { ...length, placeholder: "10" }),
    measure("clearance", "Clearance", { ...length, placeholder: "0.2" }),
    measure("bed", "Bed", { placeholder: "such as 220x220" }),
    checkbox("Split pieces that would need supports", typed.split, (to) => (typed.split = to)),
  );
}

/**
 * Those left blank are the library's.
 * @param {App["measures"]} typed
 * @param {string} format
 */
export function measuresFor({ split, ...typed }, format) {
  const given = Object.entries(typed).filter(([, text]) => text && FOR_PARTS.includes(format));
  const sizes = Object.fromEntries(
    given.map(([key, text]) => [key, key === "bed" ? text : Number(text)]),
  );
  return split && PRINTED.includes(format) ? { ...sizes, split } : sizes;
}
