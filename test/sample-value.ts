const FORMATS = {
  "date-time": "2026-01-02T03:04:05Z",
  date: "2026-01-02",
  email: "a@example.com",
  uri: "https://example.com/a",
  uuid: "0a1b2c3d-0000-4000-8000-000000000000",
};
/** Below this depth, only required fields are filled. */
const FULL_DEPTH = 2;

/** A value that meets a schema. Its texts differ from each other, so that a mix-up of two fields shows. */
export function sampleValue(root) {
  let counter = 100;

  function flatten(schema, hops = 0) {
    const { $ref, allOf = [], anyOf, oneOf, ...own } = schema;
    const branch = (anyOf ?? oneOf)?.find(({ type }) => type !== "null");
    const parts =
      hops > 10 ? [] : [$ref && root.$defs[$ref.split("/").at(-1)], ...allOf, branch].filter(Boolean);
    const all = [...parts.map((part) => flatten(part, hops + 1)), own];
    const fields = all.map(({ properties }) => properties).filter(Boolean);
    const properties = fields.length > 0 ? Object.assign({}, ...fields) : undefined;
    return Object.assign({}, ...all, { properties, required: all.flatMap(({ required = [] }) => required) });
  }

  function text({ format, pattern, examples = [], minLength = 0, maxLength = 1_000 }) {
    counter += 1;
    const candidates = [
      FORMATS[format],
      `v ${counter}`,
      String(counter),
      ...examples,
      `v${counter}`,
      "a",
    ].filter(Boolean);
    const fitted = candidates.map((each) => String(each).padEnd(minLength, "1").slice(0, maxLength));
    return fitted.find((each) => new RegExp(pattern ?? "").test(each)) ?? fitted[0];
  }

  function sample(written, depth) {
    const schema = flatten(written);
    if (schema.enum?.length) return schema.enum.find((value) => value !== null);
    if ("const" in schema) return schema.const;
    const type =
      [schema.type].flat().find((name) => name !== "null") ?? (schema.properties ? "object" : "string");
    if (type === "boolean") return true;
    if (type === "integer" || type === "number")
      return Math.min(schema.maximum ?? Infinity, Math.max(schema.minimum ?? 0, 7));
    if (type === "array") {
      const length = Math.min(
        schema.maxItems ?? 9,
        Math.max(schema.minItems ?? 0, depth > FULL_DEPTH ? 0 : 1),
      );
      return Array.from({ length }, () => sample(schema.items ?? {}, depth + 1));
    }
    if (type !== "object") return text(schema);
    const names = new Set([
      ...schema.required,
      ...(depth < FULL_DEPTH ? Object.keys(schema.properties ?? {}) : []),
    ]);
    if (names.size < schema.minProperties) names.add(Object.keys(schema.properties ?? {})[0] ?? "0");
    return Object.fromEntries(
      [...names].map((name) => [
        name,
        sample(schema.properties?.[name] ?? schema.additionalProperties ?? {}, depth + 1),
      ]),
    );
  }

  return sample(root, 0);
}
