export type Documented = { about: string; type?: string };

/** `description` is what stands above the first section. */
export type Docstring = { description: string; parameters: Map<string, Documented> };

const ARGUMENTS =
  "args|arguments|parameters|params|keyword args|keyword arguments|other parameters|attributes|参数";
const OTHERS =
  "returns?|yields?|raises|examples?|notes?|see also|warnings?|references|todo|返回值?|异常|示例";
const HEADING = new RegExp(`^(?:(${ARGUMENTS})|${OTHERS})(\\s*[:：])?$`, "i");
const INLINE_HEADING = /^(returns?|yields?|raises|返回值?)[:：]/i;
const FIELD = /^[:@](\w+)(?: +([^:]*))?:\s*(.*)/;
const GOOGLE_ITEM = /^(?:[-*] +)?[*`]*(\p{ID_Continue}+)[*`]*\s*(?:\((.*?)\))?\s*(?:[:：]|--? )\s*(.*)/u;

const indentOf = (line: string): number => line.search(/\S/);

/** Without the margin that its lines share. The first may stand right after the quotes. */
export function dedent(text: string): string {
  const [first = "", ...rest] = text.replaceAll("\t", "    ").split("\n");
  const margin = rest
    .map(indentOf)
    .reduce((least, indent) => (indent < 0 ? least : Math.min(least, indent)), text.length * 4);
  return [first, ...rest.map((line) => line.slice(margin).trimEnd())].join("\n").trim();
}

/** Reads the styles of Google, NumPy and Sphinx. */
export function readDocstring(text: string): Docstring {
  const lines = dedent(text).split("\n");
  const parameters = new Map<string, Documented>();
  const entry = (name: string): Documented =>
    parameters.get(name) ?? (parameters.set(name, { about: "" }).get(name) as Documented);
  const description: string[] = [];
  let section: "description" | "google" | "numpy" | "other" = "description";
  let open: { entries: Documented[]; indent: number } | undefined;

  for (const [index, line] of lines.entries()) {
    const [words, indent] = [line.trim(), indentOf(line)];
    const isUnderlined = /^\s*-{3,}$/.test(lines[index + 1] ?? "");
    const heading = indent === 0 ? HEADING.exec(words) : null;
    const field = FIELD.exec(words);
    if (
      (heading && (heading[2] || isUnderlined)) ||
      (indent === 0 && index > 0 && INLINE_HEADING.test(words))
    ) {
      section = heading?.[1] ? (isUnderlined ? "numpy" : "google") : "other";
      open = undefined;
    } else if (field) {
      const [, kind = "", subject = "", rest = ""] = field;
      const named = subject.trim().split(/\s+/);
      const name = named.pop() ?? "";
      section = "other";
      open = undefined;
      if (kind === "type") entry(name).type = rest;
      if (!/^(param|parameter|arg|argument|key|keyword|ivar)$/.test(kind)) continue;
      open = {
        entries: [Object.assign(entry(name), { about: rest }, named.length > 0 && { type: named.join(" ") })],
        indent,
      };
    } else if (section === "description") description.push(line);
    else if (!words || /^-{3,}$/.test(words)) continue;
    else if (open && indent > open.indent)
      for (const each of open.entries) each.about = `${each.about} ${words}`.trim();
    else if (section === "numpy") {
      const [names = "", type] = words.split(/\s*:\s*/, 2);
      open = { entries: names.split(/,\s*/).map((name) => Object.assign(entry(name), { type })), indent };
    } else {
      const [, name, type, about] = (section === "google" && GOOGLE_ITEM.exec(words)) || [];
      open = name ? { entries: [Object.assign(entry(name), { about, type })], indent } : undefined;
    }
  }
  return { description: description.join("\n").trim(), parameters };
}
