// What a form's visible fields hold, as lists of values by name.

const VISIBLE = "input:not([type=hidden], [type=password], [type=file], [type=submit]), select, textarea";

const ticks = (field) => field.type === "checkbox" || field.type === "radio";
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function fieldsOf(form) {
  const kept = (field) => field.matches(VISIBLE) && /^[^_]/.test(field.name) && !field.closest("[data-secret]");
  return [...form.elements].filter(kept);
}

/** What a form sends, but for its buttons. Safari 15 would add the one that is being pressed. */
export function entriesOf(form) {
  const buttons = [...form.elements].filter((field) => field.matches("button[name]")).map((button) => [button, button.name]);
  for (const [button] of buttons) button.name = "";
  const entries = [...new FormData(form)];
  for (const [button, name] of buttons) button.name = name;
  return entries;
}

function held(field) {
  if (field.options) return [...field.selectedOptions].map(({ value }) => value);
  return !ticks(field) || field.checked ? [field.value] : [];
}

function drawn(field) {
  if (!field.options) return !ticks(field) ? [field.defaultValue] : field.defaultChecked ? [field.value] : [];
  const chosen = [...field.options].filter((option) => option.defaultSelected);
  return (chosen.length || field.multiple ? chosen : [...field.options].slice(0, 1)).map(({ value }) => value);
}

function byName(form, read) {
  const values = {};
  for (const field of fieldsOf(form)) (values[field.name] ??= []).push(...read(field));
  return values;
}

/** What a form is about, such as a slip's round: its hidden fields, but for the kit's own. */
export function subjectOf(form) {
  const own = [...form.querySelectorAll("input[type=hidden]")].filter(({ name }) => !name.startsWith("_"));
  return JSON.stringify(own.map(({ name, value }) => [name, value]));
}

export const valuesOf = (form) => byName(form, held);
/** As the server drew them. */
export const drawnValuesOf = (form) => byName(form, drawn);

/** Those of `now` that are not as in `before`. */
export function differences(before, now) {
  return Object.fromEntries(Object.entries(now).filter(([name, values]) => !same(before[name], values)));
}

function fillField(field, values) {
  if (ticks(field)) {
    field.checked = values.includes(field.value);
  } else if (field.multiple && field.options) {
    for (const option of field.options) option.selected = values.includes(option.value);
  } else if (values.length && (!field.options || [...field.options].some(({ value }) => value === values[0]))) {
    field.value = values.shift();
  }
}

/** As if they had been typed. Returns those that the form has no place for yet. */
export function fill(form, values) {
  const left = JSON.parse(JSON.stringify(values));
  const fields = fieldsOf(form).filter(({ name }) => name in values);
  const before = fields.map(held);
  for (const field of fields) fillField(field, left[field.name]);
  const unplaced = differences(valuesOf(form), values);
  for (const [index, field] of fields.entries()) {
    if (same(held(field), before[index]) || (field.type === "radio" && !field.checked)) continue;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
  return unplaced;
}

const text = (element) => element?.firstChild && element.textContent.trim().replace(/\s+/g, " ");

/** A field and one of its values in the page's own words, or null if it is not on the page. */
export function inWords(form, name, values) {
  const fields = fieldsOf(form).filter((field) => field.name === name);
  const [first] = fields;
  if (!first) return null;
  const group = first.closest("fieldset, [role=group]");
  const outer = first.type === "radio" ? group?.parentElement.closest("fieldset") : group;
  const about = outer && (outer.getAttribute("aria-label") ?? text(outer.querySelector("legend")));
  const namer = document.getElementById(first.closest("[role=radiogroup]")?.getAttribute("aria-labelledby"));
  const own = first.type === "radio" ? text(namer ?? group?.querySelector("legend")) : text(first.labels[0]);
  const label = about?.startsWith(own) ? about : [about, own].filter(Boolean).join(", ");
  if (first.type === "checkbox") return { label, value: values.length ? "yes" : "no" };
  const choices = first.options ? [...first.options] : first.type === "radio" ? fields : [];
  const worded = (value) => {
    const choice = choices.find((each) => each.value === value);
    const label = choice && (choice.labels?.[0] ?? choice).cloneNode(true);
    label?.querySelector(".hint")?.remove();
    return choice ? text(label) : value;
  };
  return { label, value: values.map(worded).join(", ") || "nothing" };
}
