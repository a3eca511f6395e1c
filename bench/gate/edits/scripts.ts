import { type AnyNode, parse, parseExpressionAt } from "acorn";
import { fullAncestor } from "acorn-walk";
import type { Document } from "@/bench/gate/subjects/read-subject";
import { stripTypes } from "@/lib/skills/code/strip-types";
import { textFiles } from "@/lib/skills/steps/actions";
import { asCondition, type Expression, parseTemplate } from "@/lib/skills/templates/parse-template";
import { type Place, placesIn, withValue } from "./places";

/** A node, with its ancestors from the nearest outward. */
export type Site = { node: AnyNode; above: AnyNode[] };

/** A file of code, or one expression of a template. */
export type Script = {
  name: string;
  source: string;
  sites: Site[];
  /** Set for an expression. */
  place?: Place;
  /** Whether an expression has text around it. */
  isInText: boolean;
  text(node: AnyNode): string;
  withSource(source: string): Document;
};

export type Splice = [node: Pick<AnyNode, "start" | "end">, text: string];

/** Of splices that overlap, the outermost wins. */
export function spliced(source: string, splices: Splice[]): string {
  let [result, position] = ["", 0];
  for (const [{ start, end }, text] of splices.toSorted(([a], [b]) => a.start - b.start || b.end - a.end)) {
    if (start < position) continue;
    result += source.slice(position, start) + text;
    position = end;
  }
  return result + source.slice(position);
}

/** A plain path gives no value where a link is missing, and so must its JavaScript. */
export function asJavaScript({ source, path: [root, ...keys] = [] }: Expression): string {
  const link = (key: string): string =>
    /^[a-z_]\w*$/i.test(key) ? `?.${key}` : `?.[${JSON.stringify(key)}]`;
  return root ? root + keys.map(link).join("") : source;
}

export function templateAt({ key, value }: Place): (string | Expression)[] {
  if (typeof value !== "string") return [];
  return parseTemplate(key === "when" || key === "that" ? asCondition(value) : value);
}

function scriptOf(source: string, tree: AnyNode): Pick<Script, "source" | "sites" | "text"> {
  const sites: Site[] = [];
  fullAncestor(tree, (node, _state, ancestors) => {
    sites.push({ node, above: ancestors.slice(0, -1).reverse() });
  });
  return { source, sites, text: ({ start, end }) => source.slice(start, end) };
}

export function modulesIn(document: Document): Script[] {
  const modules = Object.entries(textFiles(document)).filter(([path]) => path.endsWith(".ts"));
  return modules.map(([name, typed]) => {
    const source = stripTypes(typed);
    return {
      ...scriptOf(
        source,
        parse(source, { ecmaVersion: "latest", sourceType: "module", preserveParens: true }),
      ),
      name,
      isInText: false,
      withSource: (next) => withValue(document, ["files", name], next),
    };
  });
}

export function expressionsIn(document: Document): Script[] {
  return placesIn(document).flatMap((place) => {
    const parts = templateAt(place);
    const written = parts.map((part) => (typeof part === "string" ? part : `{{ ${part.source} }}`));
    return parts.flatMap((part, index) => {
      if (typeof part === "string") return [];
      const source = asJavaScript(part);
      return {
        ...scriptOf(source, parseExpressionAt(source, 0, { ecmaVersion: "latest", preserveParens: true })),
        name: place.path.join("."),
        place,
        isInText: parts.length > 1,
        withSource: (next: string) =>
          withValue(document, place.path, written.with(index, `{{ ${next} }}`).join("")),
      };
    });
  });
}

export function scriptsIn(document: Document): Script[] {
  return [...modulesIn(document), ...expressionsIn(document)];
}

export function hasContext(script: Script, node: AnyNode): boolean {
  return node.type === "FunctionDeclaration" && node.params.some((param) => script.text(param) === "ctx");
}

export function isSql(text: string): boolean {
  return /^\W*(SELECT|INSERT|UPDATE)\s/.test(text);
}
