// Pointing at the fields that a refusal names.

/** The field of a form at a dotted path, whose first steps may be outside the form, as in "sheet.armor.pips". */
function fieldAt(form, path) {
  let found = null;
  let names = [];
  for (const step of path.split(".")) {
    const scope = found ?? form;
    const isIndex = /^\d+$/.test(step);
    const wanted = [...names, step].join(".");
    const next = isIndex
      ? found?.querySelector(".rows")?.children[step]
      : [...scope.querySelectorAll("[data-field]")].find((field) => field.dataset.field === wanted);
    if (next && !isIndex) names = [...names, step];
    found = next ?? found;
  }
  return found?.closest("[data-field]");
}

/** Marks and unfolds the fields at fault, and gives each fault the label that people see on its field. */
export function markFaults(form, faults = []) {
  for (const field of form.querySelectorAll(".faulty")) field.classList.remove("faulty");
  const labelled = faults.map(({ field: path, message }) => {
    const field = fieldAt(form, path);
    field?.classList.add("faulty");
    return { label: field?.dataset.label, message };
  });
  for (const fold of form.querySelectorAll("details")) fold.open ||= Boolean(fold.querySelector(".faulty"));
  form.querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
  return labelled;
}
