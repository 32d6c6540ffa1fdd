// Building the page from plain functions. Strings become text nodes, and never markup.
import { defineComponent, h } from "vue";

const MOST_TABBED = 5; // buttons in a row. The arrow keys move along a longer one.

/**
 * An element, such as `el("p.note", "Text")` or `el("input", { value })`.
 * @param {string} selector A tag and any classes.
 * @param {...(Child | Values)} contents Attributes, if any, and then children.
 */
export function el(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  const [first] = contents;
  const hasAttributes = first?.constructor === Object && !("__v_isVNode" in Object(first));
  const attributes = /** @type {Values} */ (hasAttributes ? first : {});
  const children = /** @type {Child[]} */ (hasAttributes ? contents.slice(1) : contents);
  return h(tag || "div", { ...attributes, class: [classes, attributes.class] }, children);
}

/** @param {Child} words */
export const note = (words) => el("p.note", words);

/** @param {...Child} contents */
export const row = (...contents) => el(".row", ...contents);

/**
 * @param {Child} label
 * @param {() => unknown} onClick
 * @param {Values} [attributes]
 */
export function button(label, onClick, attributes = {}) {
  return el("button", { type: "button", onClick: () => onClick(), ...attributes }, label);
}

/**
 * For what nobody wants by accident. It ignores the second click of a double click.
 * @type {typeof button}
 */
export function carefulButton(label, onClick, attributes = {}) {
  const once = (/** @type {MouseEvent} */ event) => event.detail < 2 && onClick();
  return button(label, onClick, { ...attributes, onClick: once });
}

/**
 * @param {string} name
 * @param {() => unknown} onClick
 */
export function closeButton(name, onClick) {
  return button("✕", onClick, { class: "quiet", "aria-label": name });
}

/** @type {<T extends string | number>(options: (T | [T, Child])[]) => [T, Child][]} */
const withLabels = (options) => options.map((each) => (Array.isArray(each) ? each : [each, each]));

/**
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} use
 */
export function fileButton(label, use) {
  const onChange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const [file] = input.files ?? [];
    if (file) void use(file).finally(() => (input.value = "")); // So it can be chosen again.
  };
  return el("label.button", label, el("input.unseen", { type: "file", onChange }));
}

/**
 * A row of buttons, of which one is pressed.
 * @template {string | number} T
 * @param {string} name
 * @param {(T | [T, Child])[]} options Values, each perhaps with a label.
 * @param {T | null} chosen
 * @param {(value: T) => unknown} onChoose
 */
export function choices(name, options, chosen, onChoose) {
  const buttons = withLabels(options).map(([value, label]) =>
    button(label, () => onChoose(value), { "aria-pressed": value === chosen }),
  );
  return group(".choices", name, buttons);
}

/**
 * @param {string} selector
 * @param {string} name
 * @param {Child[]} buttons
 */
export function group(selector, name, buttons) {
  const role = buttons.length > MOST_TABBED ? "toolbar" : "group";
  return el(selector, { role, "aria-label": name }, buttons);
}

/**
 * A whole number, with buttons for a finger.
 * @param {string} name
 * @param {number} value
 * @param {[number, number]} range
 * @param {(value: number) => unknown} onChange
 */
export function stepper(name, value, [least, most], onChange) {
  const change = (/** @type {number} */ wanted) => {
    const allowed = Math.min(most, Math.max(least, Math.round(wanted)));
    if (allowed !== value && !Number.isNaN(allowed)) onChange(allowed);
    return Number.isNaN(allowed) ? value : allowed;
  };
  const typed = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    input.value = String(change(input.valueAsNumber));
  };
  return el(
    ".stepper",
    el("span", { "aria-hidden": true }, name),
    button("−", () => change(value - 1), { "aria-label": `${name}: less`, tabindex: -1 }),
    h(Field, { type: "number", value, min: least, max: most, "aria-label": name, onChange: typed }),
    button("+", () => change(value + 1), { "aria-label": `${name}: more`, tabindex: -1 }),
  );
}

/**
 * An input. As a component it is left alone, with what is being typed, until its `value` changes.
 */
const Field = defineComponent({
  props: { value: [String, Number], tag: { type: String, default: "input" } },
  setup(props) {
    /** @type {unknown} */
    let shown;
    const show = (/** @type {import("vue").VNode} */ node) => {
      if (!node.el || shown === props.value) return;
      shown = props.value;
      // Half a date has the value "", and writing that would wipe it.
      if (node.el.value !== shown) node.el.value = shown;
    };
    return () => h(props.tag, { onVnodeMounted: show, onVnodeUpdated: show });
  },
});

/**
 * A box of text, which reports when the typing is done.
 * @param {string} name
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 * @param {Values} [attributes] With `tag: "textarea"` it has many lines.
 */
export function field(name, value, onChange, attributes = {}) {
  return h(Field, {
    value,
    "aria-label": name,
    spellcheck: false,
    onChange: withValue(onChange),
    ...attributes,
  });
}

/**
 * @template {string} T
 * @param {string} name
 * @param {(T | [T, string])[]} options Values, each perhaps with a label.
 * @param {T} chosen
 * @param {(value: T) => unknown} onChoose
 */
export function select(name, options, chosen, onChoose) {
  const items = withLabels(options).map(([value, label]) => el("option", { value }, label));
  const onChange = withValue((value) => onChoose(/** @type {T} */ (value)));
  // Left closed, it would act on each option that the arrows passed.
  const onKeydown = (/** @type {KeyboardEvent} */ event) => {
    const list = /** @type {HTMLSelectElement} */ (event.target);
    if (!event.key.startsWith("Arrow") || event.altKey || !list.showPicker) return;
    event.preventDefault();
    list.showPicker();
  };
  return el("select", { "aria-label": name, value: chosen, onChange, onKeydown }, items);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function checkbox(label, checked, onChange) {
  return el(
    "label.checkbox",
    el("input", { type: "checkbox", checked, onChange: () => onChange(!checked) }),
    el("span", label),
  );
}

/**
 * Show a field's or a list's name beside it.
 * @param {import("vue").VNode} control
 */
export function labelled(control, label = String(control.props?.["aria-label"])) {
  return el("label.labelled", el("span", label), control);
}

/**
 * @param {string} title
 * @param {...Child} contents
 */
export function section(title, ...contents) {
  return el("section", { key: title, "aria-label": title }, el("h2", title), ...contents);
}

/**
 * A listener for an input, which passes on only its value.
 * @type {(use: (value: string) => unknown) => (event: Event) => unknown}
 */
export const withValue = (use) => (event) =>
  use(/** @type {HTMLInputElement} */ (event.target).value);

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
