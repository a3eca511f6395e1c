import { Unreadable } from "@/lib/formats/folder/unreadable";
import type { Json, JsonObject } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { asDeclared } from "@/lib/skills/schemas/as-declared";
import { HEADER_NAME, RESERVED_HEADER } from "@/lib/skills/steps/http-headers";
import { chooseStyle, mayBe } from "./choose-style";
import { flagIn, objectIn, textIn } from "./loose";
import type { RequestPlan } from "./request-plan";

export const JSON_TYPE = /^[^;]*[/+]json\s*(;|$)/i;

/** The specification says to ignore parameters of these names. */
const NOT_A_PARAMETER = /^(accept|content-type|authorization)$/i;
const SECRET_NAME = /(api.?key|token|secret|password|session)$/i;
const PAGING_NAME = /page|next|continu|sync|cursor/i;

/** Swagger 2.0 writes a parameter's schema into the parameter itself. */
export function schemaOf(parameter: JsonObject): JsonObject {
  const [media] = Object.values(objectIn(parameter.content));
  const schema = objectIn(parameter.schema ?? objectIn(media).schema ?? parameter);
  const description = textIn(parameter.description);
  return { ...schema, ...(description && { description }) };
}

/** In Swagger 2.0 a list is joined by commas unless it says otherwise. */
export function rulesOf(parameter: JsonObject): JsonObject {
  return parameter.type === "array" ? { collectionFormat: "csv", ...parameter } : parameter;
}

function addField(plan: RequestPlan, parameter: JsonObject): string {
  const [name, place] = [textIn(parameter.name), textIn(parameter.in)];
  const written = schemaOf(parameter);
  const schema = plan.schemas.copy(written);
  if (SECRET_NAME.test(name) && !PAGING_NAME.test(name)) schema["x-sensitive"] = true;
  const isRequired = flagIn(parameter.required) === true || place === "path";
  const followed = plan.schemas.follow(written);
  const byDefault = followed.default;
  // The service insists on a value, so here the default is sent.
  if (isRequired && byDefault !== undefined)
    schema.default = followed.enum ? asDeclared(byDefault, followed) : byDefault;
  return plan.input.add(name, place, schema, isRequired && byDefault === undefined);
}

function pathPiece(plan: RequestPlan, parameter: JsonObject): string {
  const field = addField(plan, parameter);
  const schema = plan.schemas.follow(schemaOf(parameter));
  const isObject = !parameter.content && mayBe("object", schema, plan.schemas);
  const isList = mayBe("array", schema, plan.schemas);
  const style = textIn(parameter.style) || "simple";
  const isCommaSeparated = rulesOf(parameter).collectionFormat === "csv" || !parameter.collectionFormat;
  if (
    (flagIn(parameter.explode) === true && (isObject || (isList && style !== "simple"))) ||
    (isList && !isCommaSeparated)
  ) {
    throw new Unreadable("openapi.bad_path_style", { name: textIn(parameter.name) });
  }
  const value = isObject
    ? `{{ Object.entries(input[${JSON.stringify(field)}]).flat() }}`
    : `{{ input.${field} }}`;
  if (style === "matrix") return `;${encodeURIComponent(textIn(parameter.name).toWellFormed())}=${value}`;
  return style === "label" ? `.${value}` : value;
}

/** The step's `path`. A placeholder that no parameter declares still needs a value. */
export function planPath(plan: RequestPlan, path: string, parameters: JsonObject[]): string {
  const declared = new Map(
    parameters.filter((each) => each.in === "path").map((each) => [textIn(each.name), each]),
  );
  const pieces = new Map<string, string>();
  // Some documents tell two operations on one path apart by a fragment.
  const address = path.trim().replace(/#.*/s, "").replace(/^\/?/, "/");
  return address.replace(/\{([^{}]+)\}|[{}]/g, (brace, placeholder?: string) => {
    if (placeholder === undefined) return encodeURIComponent(brace);
    const name = placeholder.trim();
    const piece =
      pieces.get(name) ?? pathPiece(plan, declared.get(name) ?? { name, in: "path", type: "string" });
    pieces.set(name, piece);
    return piece;
  });
}

function planHeader(plan: RequestPlan, parameter: JsonObject): void {
  const name = textIn(parameter.name);
  if (/^authorization$/i.test(name)) plan.warnings.push(inWords("openapi.authorization"));
  if (NOT_A_PARAMETER.test(name) || RESERVED_HEADER.test(name)) return;
  if (!HEADER_NAME.test(name)) throw new Unreadable("openapi.bad_header", { name });
  plan.headers[name] = `{{ input.${addField(plan, parameter)} }}`;
  const schema = plan.schemas.follow(schemaOf(parameter));
  const style = chooseStyle({ style: "simple", ...rulesOf(parameter) }, schema, plan.schemas);
  if (parameter.content) plan.styles[`headers.${name}`] = "json";
  else if (style || mayBe("array", schema, plan.schemas)) plan.styles[`headers.${name}`] = style ?? "comma";
}

function cookieValue(plan: RequestPlan, parameter: JsonObject): string {
  const value = `input.${addField(plan, parameter)}`;
  const isJson = Object.keys(objectIn(parameter.content)).some((type) => JSON_TYPE.test(type));
  return isJson ? `{{ JSON.stringify(${value}) }}` : `{{ ${value} }}`;
}

/** Adds the parameters of the query, the headers and the cookies. */
export function planParameters(plan: RequestPlan, parameters: JsonObject[]): void {
  const cookies: [string, Json][] = [];
  for (const parameter of parameters) {
    const name = textIn(parameter.name);
    if (parameter.in === "header") planHeader(plan, parameter);
    if (parameter.in === "cookie") cookies.push([name, cookieValue(plan, parameter)]);
    if (parameter.in !== "query") continue;
    plan.query[name] = `{{ input.${addField(plan, parameter)} }}`;
    const schema = plan.schemas.follow(schemaOf(parameter));
    const style = parameter.content ? "json" : chooseStyle(rulesOf(parameter), schema, plan.schemas);
    if (style) plan.styles[`query.${name}`] = style;
    if (flagIn(parameter.allowReserved) === true && !parameter.content) plan.reserved.push(`query.${name}`);
  }
  if (cookies.length === 0) return;
  plan.headers.cookie = Object.fromEntries(cookies);
  plan.styles["headers.cookie"] = "cookies";
}
