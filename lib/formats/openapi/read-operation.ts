import { Unreadable } from "@/lib/formats/folder/unreadable";
import type { Json, JsonObject } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import { storable } from "@/lib/platform/text";
import { stringList } from "@/lib/skills/schemas/schema";
import { HEADER_NAME, matters, mayBeCredential } from "@/lib/skills/steps/http-headers";
import { SchemaCopier } from "./copy-schemas";
import { findBody } from "./find-body";
import { InputFields } from "./input-fields";
import type { ApiOperation } from "./list-operations";
import { flagIn, objectIn, objectsIn, textIn } from "./loose";
import { planBody } from "./plan-body";
import { JSON_TYPE, planParameters, planPath } from "./plan-parameters";
import type { RequestPlan } from "./request-plan";
import { needed, type ResolvedDocument } from "./resolve-document";

export const MAX_PARAMETERS = 1_000;

const PLACES = ["path", "query", "header", "cookie", "body", "formData"];

/** Left as it is, a parameter in an unknown place would never be sent. */
function withPlace(parameter: JsonObject): JsonObject {
  const [name, written] = [textIn(parameter.name), textIn(parameter.in)];
  const place = PLACES.find((each) => each.toLowerCase() === written.toLowerCase());
  if (!written || (!name && place !== "body")) throw new Unreadable("openapi.incomplete_parameter");
  if (place) return { ...parameter, in: place };
  throw new Unreadable("openapi.bad_place", {
    name: storable(shorten(name, 100)),
    place: storable(shorten(written, 30)),
  });
}

/** An operation's own parameter replaces its path's. */
function parametersOf(document: ResolvedDocument, { pathItem, operation }: ApiOperation): JsonObject[] {
  const listed = [...objectsIn(pathItem.parameters), ...objectsIn(operation.parameters)];
  if (listed.length > MAX_PARAMETERS)
    throw new Unreadable("openapi.too_many_parameters", { max: MAX_PARAMETERS });
  const byPlace = new Map<string, JsonObject>();
  for (const parameter of listed.map(document.original).map(withPlace)) {
    const name = textIn(parameter.name);
    byPlace.set(
      `${textIn(parameter.in)} ${parameter.in === "header" ? name.toLowerCase() : name}`,
      parameter,
    );
  }
  return [...byPlace.values()];
}

function successesOf({ responses }: JsonObject): JsonObject[] {
  return Object.entries(objectIn(responses)).flatMap(([status, response]) =>
    status.startsWith("2") ? [objectIn(response)] : [],
  );
}

/** The headers that its answers declare, beyond those that every result has. */
function declaredHeaders(operation: JsonObject): string[] {
  const successes = successesOf(operation);
  const answers = successes.length > 0 ? successes : [objectIn(objectIn(operation.responses).default)];
  const names = answers.flatMap(({ headers }) =>
    Object.keys(objectIn(headers)).map((name) => name.toLowerCase()),
  );
  return [...new Set(names)].filter(
    (name) => HEADER_NAME.test(name) && name !== "content-type" && !matters(name) && !mayBeCredential(name),
  );
}

/** JSON is asked for where the service offers a choice. */
function acceptedType({ resolved }: ResolvedDocument, operation: JsonObject): string | undefined {
  const offered = successesOf(operation).flatMap(({ content }) => Object.keys(objectIn(content)));
  return [...offered, ...stringList(operation.produces ?? resolved.produces)].find(
    (type) => JSON_TYPE.test(type) && !/[{*]/.test(type),
  );
}

function describe({ method, path, pathItem, operation }: ApiOperation, warnings: string[]): string {
  const [summary, details] = [textIn(operation.summary), textIn(operation.description)];
  // A summary is a heading, and would run into the details wherever they share a line.
  const heading = details ? summary.replace(/(?<=[a-z\d])$/i, ".") : summary;
  const own = details.startsWith(summary) ? details : [heading, details].filter(Boolean).join("\n\n");
  const text = own || textIn(pathItem.summary) || textIn(pathItem.description);
  if (!text) warnings.push(inWords("tool.no_description"));
  const mark = flagIn(operation.deprecated) === true ? "Deprecated. " : "";
  return storable(shorten(mark + (text || `${method} ${path}`), 20_000));
}

const unlessEmpty = (key: string, fields: JsonObject): JsonObject =>
  Object.keys(fields).length > 0 ? { [key]: fields } : {};

export function tagsOf({ operation }: ApiOperation): string[] {
  const tags = stringList(operation.tags).map((tag) => storable(shorten(tag.trim(), 64)));
  return [...new Set(tags)].filter(Boolean).slice(0, 50);
}

/** One operation as a skill document. Throws Unreadable. */
export function readOperation(
  document: ResolvedDocument,
  found: ApiOperation,
  connection: string,
): { skill: JsonObject; warnings: string[] } {
  const { method, name, operation } = found;
  if (method === "TRACE" || method === "QUERY") throw new Unreadable("openapi.bad_method", { method });
  needed(operation);
  const plan: RequestPlan = {
    schemas: new SchemaCopier(document.written),
    input: new InputFields(),
    query: {},
    headers: {},
    styles: {},
    reserved: [],
    partTypes: {},
    warnings: [],
  };
  const { schemas, input, query, headers, styles, warnings } = plan;
  const parameters = parametersOf(document, found);
  const path = planPath(plan, found.path, parameters);
  planParameters(plan, parameters);

  let body: Json | undefined;
  const described = findBody(document, operation, parameters);
  if (described && (method === "GET" || method === "HEAD"))
    warnings.push(inWords("openapi.body_left_out", { method }));
  else if (described) body = planBody(plan, described);
  const accept = acceptedType(document, operation);
  if (accept) headers.accept = accept;

  const input_schema = input.toSchema(schemas.definitions());
  if (schemas.wasCut) warnings.push(inWords("openapi.input_cut"));

  const result_headers = declaredHeaders(operation);
  const params = {
    method,
    path,
    ...unlessEmpty("query", query),
    ...unlessEmpty("headers", headers),
    ...(body !== undefined && { body }),
    ...unlessEmpty("styles", styles),
    ...(plan.reserved.length > 0 && { allow_reserved: plan.reserved }),
    ...unlessEmpty("part_types", plan.partTypes),
    ...(result_headers.length > 0 && { result_headers }),
  };
  const skill = {
    name,
    description: describe(found, warnings),
    tags: tagsOf(found),
    input_schema,
    steps: [{ id: "request", action: "http", connection, params }],
    result: "{{ steps.request.body }}",
  };
  return { skill, warnings };
}
