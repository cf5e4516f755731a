// What was typed in a form, in a shape that can go back in after its rows have moved.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */
/**
 * The fields of one formset row, or of the form outside its rows.
 * @typedef {{formset: string, identity: string, values: Record<string, string[]>, words: string[],
 *   labels?: Record<string, string>}} Change
 */

const IN_ROW = /^(.+)-(\d+)-(.+)$/;
const IDS = ["row", "id"];
// They go back in too, so that the server notices what others have changed meanwhile.
const REVISIONS = ["revision", "seen"];

/** @param {HTMLFormElement} form */
function rowsOf(form) {
  /** @type {Map<string, {formset: string, fields: Map<string, Control[]>}>} */
  const rows = new Map();
  for (const control of /** @type {Control[]} */ ([...form.elements])) {
    if (!control.name || ["file", "submit", "button", "fieldset"].includes(control.type)) continue;
    const [, formset = "", number = "", name = control.name] = IN_ROW.exec(control.name) ?? [];
    const row = rows.get(`${formset}-${number}`) ?? { formset, fields: new Map() };
    row.fields.set(name, [...(row.fields.get(name) ?? []), control]);
    rows.set(`${formset}-${number}`, row);
  }
  return [...rows.values()];
}

/** @param {Control} control */
function isBox(control) {
  return control.type === "checkbox" || control.type === "radio";
}

/** As they are now, or as the server sent them. @param {Control[]} controls */
function valuesOf(controls, asSent = false) {
  return controls.flatMap((control) => {
    if (control instanceof HTMLSelectElement) {
      const options = [...control.options];
      const chosen = options.filter((each) => (asSent ? each.defaultSelected : each.selected));
      return (chosen.length || control.multiple ? chosen : options.slice(0, 1)).map((o) => o.value);
    }
    const field = /** @type {HTMLInputElement} */ (control);
    if (!isBox(control)) return [asSent ? field.defaultValue : field.value];
    return (asSent ? field.defaultChecked : field.checked) ? [field.value] : [];
  });
}

/** @param {Control[]} controls */
function isChanged(controls) {
  return JSON.stringify(valuesOf(controls)) !== JSON.stringify(valuesOf(controls, true));
}

/** @param {Control[]} controls */
function isWords([control]) {
  return (control?.type === "text" || control?.type === "textarea") && !control.hidden;
}

/** Of the ticked boxes that a search may have found, by value. @param {Control[]} controls */
function labelsOf(controls) {
  const ticked = controls.filter((control) => control.matches(".set-list :checked"));
  return Object.fromEntries(
    ticked.map((box) => [box.value, box.labels?.[0]?.textContent?.trim() ?? box.value]),
  );
}

/** A row's id, or else the words that it came with. A new row has neither. @param {Map<string, Control[]>} fields */
function identityOf(fields) {
  const id = IDS.map((name) => fields.get(name)).find(Boolean);
  return valuesOf(id ?? [...fields.values()].filter(isWords).flat(), true).join("");
}

/**
 * A refused form comes back with the typing as its defaults, so all of it counts.
 * @param {HTMLFormElement} form @param {boolean} isRefused @returns {Change[]}
 */
export function changesIn(form, isRefused) {
  return rowsOf(form).flatMap(({ formset, fields }) => {
    const shown = [...fields].filter(([, [control]]) => control?.type !== "hidden");
    const changed = shown.filter(([, controls]) => isRefused || isChanged(controls));
    if (!changed.length) return [];
    const kept = [...shown, ...[...fields].filter(([name]) => REVISIONS.includes(name))];
    return {
      formset,
      identity: formset && identityOf(fields),
      values: Object.fromEntries(kept.map(([name, controls]) => [name, valuesOf(controls)])),
      words: changed.flatMap(([, each]) => (isWords(each) ? valuesOf(each) : [])).filter(Boolean),
      labels: labelsOf(shown.flatMap(([, controls]) => controls)),
    };
  });
}

/** Answers the changes that found no place. @param {HTMLFormElement} form @param {Change[]} changes */
export function putBack(form, changes) {
  return changes.filter(({ formset, identity, values, labels = {} }) => {
    /** @param {string} wanted */
    const find = (wanted) =>
      rowsOf(form).find(({ formset: its, fields }) => {
        if (its !== formset || !formset) return its === formset;
        return identityOf(fields) === wanted && (wanted || ![...fields.values()].some(isChanged));
      });
    if (!find(identity) && !find("")) {
      const add = form.querySelector(`[data-rows="${formset}"] [data-add]`);
      if (add instanceof HTMLElement) add.click();
    }
    const row = find(identity) ?? find("");
    for (const [name, controls] of row?.fields ?? []) {
      const wanted = values[name];
      const isNew = formset && row && !identityOf(row.fields);
      if (wanted && !(isNew && REVISIONS.includes(name))) fill(controls, wanted, labels);
    }
    return !row;
  });
}

/** @param {Control[]} controls @param {string[]} values @param {Record<string, string>} labels */
function fill(controls, values, labels) {
  if (JSON.stringify(valuesOf(controls)) === JSON.stringify(values)) return;
  // A list that shows only some of its choices adds those that it lacks.
  const detail = values.map((value) => [value, labels[value] ?? value]);
  controls[0]?.dispatchEvent(new CustomEvent("putback", { bubbles: true, detail }));
  for (const control of controls) {
    if (control instanceof HTMLSelectElement) {
      for (const option of control.options) option.selected = values.includes(option.value);
    } else if (isBox(control)) {
      Object.assign(control, { checked: values.includes(control.value) });
    } else {
      control.value = values[0] ?? "";
    }
  }
  for (const type of ["input", "change"]) {
    controls[0]?.dispatchEvent(new Event(type, { bubbles: true }));
  }
}
