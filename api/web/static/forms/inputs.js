// One control for one plain value. Each gives {node, read}, and reads undefined while it is empty.

import { fill, h, uniqueId } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const FEW = 6;

export function numberInput(schema, value, { label, required, autofocus }) {
  const input = h("input", {
    type: "number",
    "aria-label": label,
    value: value ?? (required && schema.minimum === 1 ? 1 : null),
    placeholder: schema.default,
    min: schema.minimum,
    max: schema.maximum,
    required,
    autofocus,
    onfocus: () => input.select(),
  });
  const read = () => (input.value === "" ? undefined : Number(input.value));
  function step(by) {
    const next = (read() ?? schema.default ?? 0) + by;
    input.value = Math.min(Math.max(next, schema.minimum ?? -Infinity), schema.maximum ?? Infinity);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  // The arrow keys already do this, so the buttons stay out of the tab order.
  const button = (sign, name, by) => h("button", { "aria-label": name, tabindex: -1, onclick: () => step(by) }, sign);
  return { node: h("div.stepper", button("−", t("One less"), -1), input, button("+", t("One more"), 1)), read };
}

/** The first suggestions are buttons, and all of them a list under the field. */
export function textInput(schema, value, { label, required, autofocus, suggestions = [], compact }) {
  const likely = compact ? [] : suggestions.slice(0, FEW);
  const list = suggestions.length > likely.length ? uniqueId() : null;
  const input = h("input", {
    type: "text",
    "aria-label": label,
    value,
    placeholder: schema.default ?? (compact ? label : null),
    maxlength: schema.maxLength,
    autocomplete: "off",
    required,
    autofocus,
    list,
    onfocus: () => input.select(),
  });
  function take(word) {
    input.value = word;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const offered = [
    h(
      "div.chips.suggestions",
      likely.map((word) => h("button.small", { onclick: () => take(word) }, word)),
    ),
    list &&
      h(
        "datalist",
        { id: list },
        suggestions.map((word) => h("option", { value: word })),
      ),
  ];
  return { node: h("div.text", input, offered), read: () => input.value.trim() || undefined };
}

export function checkbox(label, checked, onchange) {
  const input = h("input", { type: "checkbox", checked: Boolean(checked), onchange });
  return { node: h("label.check", input, h("span", label)), read: () => input.checked };
}

/** `options` are [value, label] pairs. One that is not required is cleared by choosing it again. */
export function oneOf(options, value, { label, required, onchange, spread }) {
  if (options.length > FEW && !spread) return dropdown(options, value, { label, required, onchange });
  const name = uniqueId();
  let chosen = options.some(([option]) => option === value) ? value : undefined;
  const chip = ([option, text]) => {
    function onclick({ target }) {
      chosen = chosen === option && !required ? undefined : option;
      target.checked = chosen !== undefined;
      target.dispatchEvent(new Event("input", { bubbles: true }));
      onchange?.(chosen);
    }
    return h(
      "label.chip",
      h("input", { type: "radio", name, required, checked: option === chosen, onclick }),
      h("span", text),
    );
  };
  return { node: h("div.chips", { role: "radiogroup", "aria-label": label }, options.map(chip)), read: () => chosen };
}

export function dropdown(options, value, { label, required, onchange }) {
  const read = () => options[node.value]?.[0];
  const node = h(
    "select",
    { "aria-label": label, required, onchange: () => onchange?.(read()) },
    !(required && options.some(([option]) => option === value)) && h("option", { value: "" }, "—"),
    options.map(([option, text], index) => h("option", { value: index, selected: option === value }, text)),
  );
  return { node, read };
}

/** Keeps the order in which they were chosen, which can break a tie. */
export function someOf(options, values, { label }) {
  let chosen = [...(values ?? [])];
  const node = h("div.chips", { role: "group", "aria-label": label });
  function chip([option, text]) {
    const onchange = ({ target }) =>
      (chosen = target.checked ? [...chosen, option] : chosen.filter((one) => one !== option));
    return h(
      "label.chip",
      h("input", { type: "checkbox", checked: chosen.includes(option), onchange }),
      h("span", text),
    );
  }
  function toggleAll() {
    chosen = chosen.length === options.length ? [] : options.map(([option]) => option);
    draw();
  }
  const draw = () =>
    fill(node, options.map(chip), options.length > 2 && h("button.link", { onclick: toggleAll }, t("All or none")));
  draw();
  return { node, read: () => (chosen.length ? chosen : undefined) };
}
