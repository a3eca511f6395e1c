import type { BenchDice } from "@/bench/gate/bench-dice";
import type { Edit } from "@/bench/gate/edits/edit";
import { FIXED_KEYS } from "@/bench/gate/edits/places";
import { hasContext, type Script, type Site } from "@/bench/gate/edits/scripts";
import type { Call } from "@/bench/gate/subjects/subject";
import { editAt, keyOf } from "./mutate-script";

/** A number grows a hundredfold, a time slips by a day, and anything else changes by a little. */
const WRONG = `((v) => typeof v === "number" ? v * 100 : typeof v === "boolean" ? !v : Array.isArray(v) ? v.slice(1)
  : /^\\d{4}-.*Z$/.test(v) ? new Date(Date.parse(v) + 864e5).toISOString() : /^[0-9a-f-]{36}$/.test(v) ? crypto.randomUUID() : v + "0")`;

/** Holds for one of the calls, and for those that share the value that sets it apart best. */
function rareCondition(inputs: Call["input"][], dice: BenchDice): (root: string) => string {
  const fields = Object.entries(dice.pick(inputs)).flatMap(([key, value]) => {
    const json = JSON.stringify(value);
    return json
      ? { key, json, calls: inputs.filter((input) => JSON.stringify(input[key]) === json).length }
      : [];
  });
  const [rarest] = fields.sort((one, other) => one.calls - other.calls);
  return (root) =>
    rarest ? `JSON.stringify(${root}.${rarest.key}) === ${JSON.stringify(rarest.json)}` : "false";
}

function roleOf(script: Script, site: Site): "in text" | "whole" | undefined {
  const {
    node,
    above: [parent],
  } = site;
  if (!parent && script.place) return script.isInText ? "in text" : "whole";
  if (parent?.type === "TemplateLiteral") return node.type === "TemplateElement" ? undefined : "in text";
  const isField =
    parent?.type === "Property" && site.above[1]?.type === "ObjectExpression" && parent.value === node;
  return isField &&
    !parent.shorthand &&
    node.type !== "ObjectExpression" &&
    !FIXED_KEYS.includes(keyOf(script, site))
    ? "whole"
    : undefined;
}

/** The mutants that are hardest to see: a wrong value inside a sentence, and one that is wrong on a single call. */
export function corruptValues(script: Script, inputs: Call["input"][], dice: BenchDice): Edit[] {
  if (["when", "that"].includes(script.place?.key ?? "")) return [];
  return script.sites.flatMap((site) => {
    const role = roleOf(script, site);
    if (!role) return [];
    const value = script.text(site.node);
    const edit = (kind: string, text: string): Edit => {
      const made = editAt(
        script,
        site.node,
        kind,
        text.replace("wrong", () => WRONG),
      );
      return { ...made, change: `${script.name}: ${text}`.replace(/\s+/g, " ") };
    };
    const root = script.place ? "input" : site.above.some((each) => hasContext(script, each)) && "ctx.input";
    return [
      ...(role === "in text" ? [edit("sentence", `wrong(${value})`)] : []),
      ...(root ? [edit("rare", `(${rareCondition(inputs, dice)(root)} ? wrong(${value}) : ${value})`)] : []),
    ];
  });
}
