import type { Json, JsonObject } from "@/lib/platform/json";
import { parseTemplate } from "@/lib/skills/templates/parse-template";

const MAX_LENGTH = 56;

/** Whether providers accept it as a field's name, and a template reads it with no JavaScript. */
export function isPlainName(name: string): boolean {
  if (!/^\w+(-[a-z]\w*)*$/i.test(name) || name.length > MAX_LENGTH || name === "__proto__") return false;
  try {
    const [expression] = parseTemplate(`{{ input.${name} }}`);
    return typeof expression === "object" && expression.path !== undefined;
  } catch {
    return false;
  }
}

/** The input of one skill, as it is gathered from an operation. */
export class InputFields {
  readonly #schemas = new Map<string, Json>();
  readonly #required: string[] = [];

  has(name: string): boolean {
    return this.#schemas.has(name);
  }

  /** Returns the field's name, which is the wanted one if that is plain and free. */
  add(wanted: string, place: string, schema: JsonObject, isRequired: boolean): string {
    const words = wanted.split(/[^a-z0-9]+/i).filter(Boolean);
    const plain = isPlainName(wanted) ? wanted : words.join("_").slice(0, MAX_LENGTH - 8) || place;
    let name = this.has(plain) ? `${plain}_${place}` : plain;
    if (this.has(name)) name = `${name}_${this.#schemas.size}`;
    this.#schemas.set(name, schema);
    if (isRequired) this.#required.push(name);
    return name;
  }

  toSchema(definitions: JsonObject): JsonObject {
    return {
      type: "object",
      properties: Object.fromEntries(this.#schemas),
      ...(this.#required.length > 0 && { required: this.#required }),
      // A field that the request has no place for would otherwise be dropped without a word.
      additionalProperties: false,
      ...(Object.keys(definitions).length > 0 && { $defs: definitions }),
    };
  }
}
