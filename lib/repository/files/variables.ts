import { type Json, mapStrings } from "@/lib/platform/json";

const VARIABLE = /\$(\$?)\{([A-Za-z_]\w*)\}/g;
/** It passes every check of a secret's form, and looks like one wherever secrets are told by their look. */
const MARK = /skillyard0variable0(\d+)end/g;

/** What a file says of one secret. `text` is as it was written. */
export type Secret = { text: string; variables: string[] };

export function fill(text: string, lookUp: (name: string) => string): string {
  return text.replace(VARIABLE, (whole, isEscaped, name) => (isEscaped ? whole.slice(1) : lookUp(name)));
}

export function escapeVariables(text: string, except: string[] = []): string {
  return text.replace(/\$\{([A-Za-z_]\w*)\}/g, (whole, name) =>
    except.includes(name) ? whole : `$${whole}`,
  );
}

export function secretOf(text: string): Secret {
  const variables = [...text.matchAll(VARIABLE)].flatMap(([, isEscaped, name = ""]) =>
    isEscaped ? [] : name,
  );
  return { text, variables };
}

/** The variable that a pulled file names for a secret, as `CRM_AUTHORIZATION`. */
export function variableFor(name: string, path: string): string {
  const words = `${name}_${path.replace(/^(headers|env|auth)\./, "")}`;
  return `\${${words
    .replace(/\W/g, "_")
    .replace(/^(?=\d|skillyard_)/i, "_")
    .toUpperCase()}}`;
}

/** Stands in for texts while settings go through their schema, or through a URL. */
export class Marks {
  readonly #texts: string[] = [];

  static areIn(value: Json): boolean {
    return JSON.stringify(value).search(MARK) >= 0;
  }

  for(text: string): string {
    return `skillyard0variable0${this.#texts.push(text) - 1}end`;
  }

  restore<Value extends Json>(value: Value): Value {
    return mapStrings(value, (text) => text.replace(MARK, (whole, at) => this.#texts[at] ?? whole)) as Value;
  }
}
