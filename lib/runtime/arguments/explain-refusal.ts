import { distance } from "fastest-levenshtein";
import { isJsonObject } from "@/lib/platform/json";
import { isNumber } from "@/lib/platform/long-number";
import { inWords, type Message, say, sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import { fieldSchemas, itemSchemas } from "@/lib/skills/schemas/child-schemas";
import {
  admitsType,
  declaredBy,
  membersOf,
  requiredBy,
  type Schema,
  stringList,
  typeOf,
} from "@/lib/skills/schemas/schema";
import { describeShapes, listOf, TYPE_WORDS } from "./describe-shape";
import { type Container, type Mended, mendContainer } from "./mend-container";
import type { Repairer } from "./repairer";
import { spellsNumber } from "./scalar-readings";
import type { Sent } from "./sent";
import type { Shape } from "./shapes";

export const MAX_PROBLEMS = 20;
const MAX_KEY_LENGTH = 100;

type Fault = { key: string; sent: Sent; schemas: Schema[] };
type Attempt = Mended & { faults: Fault[]; missing: string[]; wrongTag: Fault | undefined; cost: number };

/** Why a value has no reading, by field. Parts that could be repaired are not blamed, and no value is quoted. */
export function explainRefusal(
  repairer: Repairer,
  schemas: Schema[],
  sent: Sent,
  path: string,
): FieldProblem[] {
  const shapes = repairer.shapes(schemas);
  if (repairer.repair(schemas, sent) === "ambiguous") {
    return [sayAt(path, "argument.ambiguous", { expected: describeShapes(shapes) })];
  }
  const container = repairer.container(sent);
  const attempts = container ? attemptShapes(repairer, shapes, container) : [];
  const problems = explainParts(repairer, attempts, path);
  if (problems.length > 0) return problems;

  const fitsSeveral = shapes.some((shape) => shape.some((node) => node.oneOf)) && attempts[1]?.cost === 0;
  const message = fitsSeveral
    ? say("argument.fits_several", { forms: describeShapes(shapes) })
    : say("argument.wrong_type", {
        expected: describeShapes(shapes),
        remark: remark(repairer, shapes, sent),
      });
  return [sayAt(path, message)];
}

/** The container under each shape of its type, the closest first. */
function attemptShapes(repairer: Repairer, shapes: Shape[], container: Container): Attempt[] {
  return shapes
    .filter((shape) => admitsType(shape, Array.isArray(container) ? "array" : "object"))
    .map((shape) => attempt(repairer, mendContainer(repairer, shape, container)))
    .sort(
      (one, other) =>
        Number(Boolean(one.wrongTag)) - Number(Boolean(other.wrongTag)) || one.cost - other.cost,
    );
}

function attempt(repairer: Repairer, mended: Mended): Attempt {
  const { shape, value } = mended;
  const isList = Array.isArray(value);
  const faults = Object.entries(value)
    .map(([key, sent]) => ({
      key,
      sent,
      schemas: isList ? itemSchemas(shape, Number(key)) : fieldSchemas(shape, key),
    }))
    .filter(({ schemas, sent }) => typeof repairer.repair(schemas, sent) === "string");
  const dependent = shape
    .flatMap((node) => (isJsonObject(node.dependentRequired) ? Object.entries(node.dependentRequired) : []))
    .flatMap(([key, names]) => (Object.hasOwn(value, key) ? stringList(names) : []));
  const needed = isList ? [] : [...new Set([...requiredBy(shape), ...dependent])];
  const missing = needed.filter((key) => !Object.hasOwn(value, key));
  const wrongTag = faults.find(({ schemas }) =>
    repairer.shapes(schemas).some((nodes) => nodes.some((node) => membersOf(node)?.length === 1)),
  );
  // A field that is there but wrong says more about which form was meant than one that is absent.
  return { ...mended, faults, missing, wrongTag, cost: faults.length + 2 * missing.length };
}

function explainParts(repairer: Repairer, attempts: Attempt[], path: string): FieldProblem[] {
  const [best, ...others] = attempts;
  if (!best) return [];
  const pathTo = (key: string): string => (path === "" ? "" : `${path}.`) + key.slice(0, MAX_KEY_LENGTH);

  const tag = best.wrongTag?.key;
  if (tag !== undefined && others.length > 0 && others.every(({ wrongTag }) => wrongTag?.key === tag)) {
    const allowed = attempts.flatMap(({ wrongTag }) => repairer.shapes(wrongTag?.schemas ?? []));
    return [sayAt(pathTo(tag), "argument.wrong_tag", { expected: describeShapes(allowed) })];
  }

  const declared = new Set(declaredBy(best.shape));
  const strangers = Object.keys(best.value).filter((key) => !declared.has(key));
  const rivals = others.filter(({ cost, wrongTag }) => cost === best.cost && !wrongTag);
  const problems = best.missing.slice(0, MAX_PROBLEMS).map((key) => {
    const forms = [best, ...rivals].filter(({ missing }) => missing.includes(key));
    const expected = describeShapes(forms.flatMap(({ shape }) => repairer.shapes(fieldSchemas(shape, key))));
    const misspelt = nearest(key, strangers);
    const instead = [
      ...new Set(
        rivals.filter((rival) => !forms.includes(rival)).map(({ missing }) => missing.join(" and ")),
      ),
    ].filter(Boolean);
    const given = {
      expected,
      isMisspelt: Boolean(misspelt),
      misspelt,
      hasInstead: instead.length > 0,
      instead: listOf(instead),
    };
    const problem: FieldProblem = sayAt(pathTo(key), "argument.missing", given);
    if (misspelt)
      problem.general = inWords("argument.missing", { ...given, isMisspelt: false, hasInstead: false });
    return problem;
  });

  for (const { key, sent, schemas } of best.faults) {
    if (problems.length >= MAX_PROBLEMS) break;
    if (!schemas.includes(false)) problems.push(...explainRefusal(repairer, schemas, sent, pathTo(key)));
    else problems.push(sayAt(pathTo(key), notAllowed(key, best)));
  }
  return problems.slice(0, MAX_PROBLEMS);
}

function notAllowed(key: string, { shape, value }: Attempt): Message {
  if (Array.isArray(value)) return say("argument.extra_item");
  const allowed = declaredBy(shape).filter((name) => !fieldSchemas(shape, name).includes(false));
  const meant = nearest(
    key,
    allowed.filter((name) => !Object.hasOwn(value, name)),
  );
  if (meant) return say("argument.misspelt", { meant });
  return say("argument.unknown", { hasAllowed: allowed.length > 0, allowed: listOf(allowed) });
}

function nearest(name: string, candidates: string[]): string | undefined {
  const fold = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  const reach = name.length > 5 ? 2 : name.length > 2 ? 1 : 0;
  if (name.length > MAX_KEY_LENGTH) return undefined;
  return candidates
    .filter((candidate) => candidate.length <= MAX_KEY_LENGTH)
    .map((candidate) => ({ candidate, apart: distance(fold(name), fold(candidate)) }))
    .filter(({ apart }) => apart <= reach)
    .sort((one, other) => one.apart - other.apart)[0]?.candidate;
}

function remark(repairer: Repairer, shapes: Shape[], sent: Sent): string {
  const value = repairer.plain(sent);
  const admits = (type: string): boolean => shapes.some((shape) => admitsType(shape, type));
  const isNumeric = isNumber(value) || (typeof value === "string" && spellsNumber(value));
  if (
    isNumeric &&
    admits("integer") &&
    Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER &&
    (typeof value === "number" || /e/i.test(String(value)))
  ) {
    return inWords("remark.long_number", { max: Number.MAX_SAFE_INTEGER });
  }
  if (admits(typeOf(repairer.plain(repairer.container(sent) ?? sent))) || admits(typeOf(value))) return "";
  if (typeof value === "string" && admits("integer")) return isNumeric ? "" : inWords("remark.plain_digits");
  if (typeof value === "string" && (admits("array") || admits("object")))
    return inWords("remark.not_in_a_string");
  return inWords("remark.got", {
    isFraction: typeOf(value) === "number" && admits("integer"),
    type: TYPE_WORDS[typeOf(value)],
  });
}
