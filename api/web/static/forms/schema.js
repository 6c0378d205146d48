// Reading the JSON Schemas that the API publishes.

/** The schema with its reference followed and "or null" taken out. What is said beside either wins. */
export function resolve(schema, root) {
  if (schema === true || !schema) return {};
  const { $ref, anyOf, oneOf, ...beside } = schema;
  if ($ref) return { ...resolve(root.$defs[$ref.split("/").pop()], root), ...beside };
  const all = anyOf ?? oneOf;
  if (!all) return schema;
  const variants = all.filter(({ type }) => type !== "null").map((variant) => resolve(variant, root));
  const nullable = variants.length < all.length;
  return variants.length === 1 ? { ...variants[0], ...beside, nullable } : { ...beside, variants, nullable };
}

export function accepts({ type }, value) {
  if (Array.isArray(value)) return type === "array";
  return type === typeof value || (type === "integer" && typeof value === "number");
}

export const humanize = (key) =>
  String(key)
    .replaceAll("_", " ")
    .replace(/^./, (first) => first.toUpperCase());

export const labelOf = (schema, value) => schema["x-labels"]?.[value] ?? humanize(value);

export const fieldsWhere = (schema, test) =>
  Object.keys(schema.properties).filter((name) => test(schema.properties[name], name));
