import { fieldAliases } from "@/lib/formats/tools/field-aliases";
import type { JsonObject } from "@/lib/platform/json";
import { fieldSchemas, itemSchemas } from "@/lib/skills/schemas/child-schemas";
import { admitsType, alternativesOf, declaredBy, flatten, type Schema } from "@/lib/skills/schemas/schema";
import { decodeText } from "./decode-text";
import { inspectSent } from "./inspect-sent";
import { isRepeatedKey, isSentObject, REPEATED_KEY, type Sent } from "./sent";

/** The arguments with each alias that a tool list showed replaced by the field's own name. */
export function restoreNames(schema: JsonObject, sent: Sent): Sent {
  const aliases = fieldAliases(schema);
  if (aliases.size === 0) return sent;
  const names = new Map([...aliases].map(([name, alias]) => [alias, name]));

  const restore = (schemas: Schema[], value: Sent): Sent => {
    if (schemas.length === 0 || isRepeatedKey(value)) return value;
    const nodes = flatten(schemas, alternativesOf);
    if (typeof value === "string") {
      // Text that a repair would parse.
      const mayBeText =
        nodes.some((node) => node.type && admitsType([node], "string")) || !nodes.some((node) => node.type);
      const held = !mayBeText && /^\s*[[{"`]/.test(value) ? decodeText(value)?.value : undefined;
      if (!(Array.isArray(held) || isSentObject(held)) || inspectSent(held).tooDeep) return value;
      const restored = restore(schemas, held);
      return restored === held ? value : restored;
    }
    if (Array.isArray(value)) {
      const items = value.map((item, index) => restore(itemSchemas(nodes, index), item));
      return items.every((item, index) => item === value[index]) ? value : items;
    }
    if (!isSentObject(value)) return value;
    // A repair would put a single item in a list.
    const owners = flatten([...nodes, ...itemSchemas(nodes, 0)], alternativesOf);
    const declared = new Set(declaredBy(owners));
    const fields = new Map<string, unknown>();
    let isChanged = false;
    for (const [key, field] of Object.entries(value)) {
      const meant = names.get(key);
      const name = meant !== undefined && declared.has(meant) ? meant : key;
      const restored = restore(fieldSchemas(owners, name), field);
      const clashes = fields.has(name) && JSON.stringify(fields.get(name)) !== JSON.stringify(restored);
      fields.set(name, clashes ? REPEATED_KEY : restored);
      isChanged ||= name !== key || restored !== field;
    }
    return isChanged ? (Object.fromEntries(fields) as Sent) : value;
  };
  return restore([schema], sent);
}
