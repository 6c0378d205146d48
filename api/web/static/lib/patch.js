// The two kinds of patch that the API speaks.

export const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

export const same = (a, b) =>
  isObject(a) && isObject(b)
    ? Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]))
    : JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

export const steps = (pointer) =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));

export const valueAt = (value, path) => path.reduce((part, step) => part?.[step], value);

/** A copy of the document with a JSON Patch (RFC 6902) applied. */
export function applyPatch(document, changes) {
  const result = structuredClone(document);
  for (const { op, path, value } of structuredClone(changes)) {
    const route = steps(path);
    const last = route.pop();
    const parent = valueAt(result, route);
    if (Array.isArray(parent)) {
      parent.splice(
        last === "-" ? parent.length : Number(last),
        op === "add" ? 0 : 1,
        ...(op === "remove" ? [] : [value]),
      );
    } else if (op === "remove") delete parent[last];
    else parent[last] = value;
  }
  return result;
}

/** The JSON Merge Patch (RFC 7396) that turns one object into another. */
export function mergePatch(before, after) {
  const changed = Object.keys({ ...before, ...after }).filter((key) => !same(before[key], after[key]));
  const change = (key) =>
    isObject(before[key]) && isObject(after[key]) ? mergePatch(before[key], after[key]) : after[key];
  return Object.fromEntries(changed.map((key) => [key, change(key) ?? null]));
}
