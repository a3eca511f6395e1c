import { mapValues } from "es-toolkit";
import { z } from "zod";
import { splitWords, withoutCmd } from "@/lib/connectors/mcp/command/read-command";
import { isJsonContainer, type Json, type JsonObject } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { parseInput, Refusal } from "@/lib/platform/refusal";

const PLACEHOLDER = /\$\{([^${}]{1,200})\}/g;
const NEVER_SECRET = /^(workspace\w+(:.*)?|userHome|cwd|(env:)?(HOME|PWD|USERPROFILE))$/;

const scalar = z.preprocess(
  (value) =>
    value === null || value === undefined || isJsonContainer(value as Json) ? value : String(value),
  z.string(),
);
const values = z.record(z.string(), scalar.nullable()).nullish();

const entrySchema = z.object({
  type: z.string().nullish(),
  command: z.string().nullish(),
  args: z.array(scalar).or(z.string().transform(splitWords)).nullish(),
  env: values,
  envFile: z.string().nullish(),
  cwd: z.string().nullish(),
  url: z.string().nullish(),
  serverUrl: z.string().nullish(),
  httpUrl: z.string().nullish(),
  headers: values,
  disabled: z.boolean().nullish(),
});

export type Entry = {
  /** As `PUT /connections/{name}` takes them, and not checked yet. */
  settings: JsonObject;
  /** The placeholders in it, without their `${}`. One that has no value is left as it is. */
  placeholders: string[];
  notes: string[];
  isDisabled: boolean;
};

export function isSecretPlaceholder(id: string, inputs: JsonObject[]): boolean {
  const input = inputs.find((each) => `input:${each.id}` === id);
  return input ? input.password === true || /key|token|secret|password/i.test(id) : !NEVER_SECRET.test(id);
}

function present(fields: z.output<typeof values>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(fields ?? {}).filter((field): field is [string, string] => field[1] !== null),
  );
}

/** One server of a client's settings. Placeholders are filled from `given` alone. Throws a `Refusal`. */
export function readEntry(raw: Json, inputs: JsonObject[], given: Record<string, string>): Entry {
  const entry = parseInput(entrySchema, raw);
  const placeholders = new Set<string>();
  const fill = (text: string, instead?: (id: string, value: string) => string | undefined): string =>
    text.replace(PLACEHOLDER, (whole, id: string) => {
      if (id === "pathSeparator" || id === "/") return "/";
      const [name = "", fallback] = id.split(":-");
      const value = (Object.hasOwn(given, name) ? given[name] : undefined) ?? fallback;
      const replaced = instead?.(name, value ?? whole);
      if (replaced !== whole && fallback === undefined) placeholders.add(name);
      return replaced ?? value ?? whole;
    });
  const filled = (fields: z.output<typeof values>): Record<string, string> =>
    mapValues(present(fields), (value) => fill(value));
  const notes = entry.envFile ? [inWords("paste.env_file")] : [];
  const isDisabled = entry.disabled === true;

  const address = entry.url ?? entry.serverUrl ?? entry.httpUrl;
  if (!entry.command) {
    if (!address) throw new Refusal(422, "mcp.no_address");
    if (entry.type === "sse" || /\/sse\/?(\?|$)/.test(address)) notes.push(inWords("paste.sse"));
    const [written = "", search] = address.split(/\?(.*)/s);
    const [url = "", more] = fill(written).split(/\?(.*)/s);
    if ([...placeholders].some((id) => isSecretPlaceholder(id, inputs)))
      notes.push(inWords("paste.shown_address"));
    const query = {
      ...Object.fromEntries(new URLSearchParams(more)),
      ...filled(Object.fromEntries(new URLSearchParams(search))),
    };
    const settings = { type: "mcp", url, headers: filled(entry.headers), query };
    return { settings, placeholders: [...placeholders], notes, isDisabled };
  }

  const env = filled(entry.env);
  const own = new Set(Object.keys(env));
  // Arguments are shown, so a secret goes into a variable, which the argument then names.
  const asVariable = (id: string, value: string): string | undefined => {
    if (own.has(id)) return `\${${id}}`;
    if (!isSecretPlaceholder(id, inputs)) return undefined;
    const name = `${id
      .replace(/\W/g, "_")
      .replace(/^(?=\d)/, "_")
      .toUpperCase()}_SECRET`;
    env[name] = value;
    return `\${${name}}`;
  };
  const isOnePath = /^(?!.* -)(\/|[a-z]:\\)/i.test(entry.command) && entry.args;
  const words = withoutCmd([
    ...(isOnePath ? [entry.command] : splitWords(entry.command)),
    ...(entry.args ?? []),
  ]);
  const [command = "", ...args] = words.map((word, index) => fill(word, index > 0 ? asVariable : undefined));
  const settings = { type: "mcp", command, args, env, ...(entry.cwd && { cwd: fill(entry.cwd) }) };
  return { settings, placeholders: [...placeholders], notes, isDisabled };
}
