import type { Json, JsonObject } from "@/lib/platform/json";
import { stringList } from "@/lib/skills/schemas/schema";
import { FILE_SCHEMA } from "@/lib/skills/steps/http-styles";
import { bodyFields } from "./body-fields";
import { chooseStyle } from "./choose-style";
import { type Body, FORM_TYPE, MERGE_PATCH_TYPE, MULTIPART_TYPE } from "./find-body";
import { isPlainName } from "./input-fields";
import { flagIn, objectIn, objectsIn, textIn } from "./loose";
import { JSON_TYPE } from "./plan-parameters";
import type { RequestPlan } from "./request-plan";

const TEXT_TYPE = /^text\/|xml|yaml|ndjson|jsonl|graphql/i;

function isFile(schema: JsonObject): boolean {
  const hasBytes = schema.contentMediaType !== undefined && schema.contentEncoding === undefined;
  return (
    schema.type === "file" || schema.format === "binary" || schema.contentEncoding === "binary" || hasBytes
  );
}

/** Generators wrap a schema to describe it, or to let it be null. */
function unwrapped(plan: RequestPlan, written: Json | undefined): JsonObject {
  const schema = plan.schemas.follow(written);
  const branches = [schema.allOf, schema.anyOf, schema.oneOf]
    .flatMap(objectsIn)
    .filter(({ type }) => type !== "null");
  return branches.length === 1 ? { ...plan.schemas.follow(branches[0]), ...schema } : schema;
}

function fileSchema(description: string): JsonObject {
  return { ...FILE_SCHEMA, description: `${description} ${FILE_SCHEMA.description}`.trim() };
}

/** The whole body as one field. */
function addWhole(plan: RequestPlan, body: Body, schema: JsonObject): string {
  const described = { ...(body.description && { description: body.description }), ...schema };
  return `{{ input.${plan.input.add("body", "content", described, body.isRequired)} }}`;
}

function copyField(plan: RequestPlan, each: Json[]): JsonObject {
  return plan.schemas.copyField(each.length === 1 ? each[0] : { allOf: each });
}

/** Sets how a field of a form is written. Returns its schema, if it holds files. */
function planFormField(
  plan: RequestPlan,
  body: Body,
  name: string,
  written: Json | undefined,
): JsonObject | undefined {
  const schema = unwrapped(plan, written);
  const rules = objectIn(body.encoding[name]);
  const isMultipart = body.mediaType.toLowerCase().startsWith(MULTIPART_TYPE);
  const partType = (
    textIn(rules.contentType) || textIn(schema.contentEncoding ? "" : schema.contentMediaType)
  ).replace(/[^ -z]/g, "");
  if (isMultipart && partType) plan.partTypes[name] = partType;
  if (isMultipart && (isFile(schema) || isFile(unwrapped(plan, schema.items)))) {
    plan.styles[`body.${name}`] = "file";
    const file = fileSchema(textIn(schema.description));
    return isFile(schema) ? file : { type: "array", items: file };
  }
  if (!isMultipart && flagIn(rules.allowReserved) === true) plan.reserved.push(`body.${name}`);
  const hasStyle = ["style", "explode", "collectionFormat"].some((key) => key in rules);
  if (JSON_TYPE.test(textIn(rules.contentType))) plan.styles[`body.${name}`] = "json";
  else if (hasStyle || !isMultipart) {
    const style = chooseStyle(rules, schema, plan.schemas);
    if (style && (hasStyle || style !== "fields")) plan.styles[`body.${name}`] = style;
  }
  return undefined;
}

/** A body's fields stand beside the parameters where nothing is lost by that, and otherwise under `body`. */
function planStructure(plan: RequestPlan, body: Body, isForm: boolean): Json {
  const { fields, required, isComplete } = bodyFields(body.schema, plan.schemas);
  const files = new Map<string, JsonObject | undefined>();
  if (isForm)
    for (const [name, [written]] of fields) files.set(name, planFormField(plan, body, name, written));
  const schemaFor = (name: string): JsonObject => files.get(name) ?? copyField(plan, fields.get(name) ?? []);
  const names = [...fields.keys()];

  const isFlat =
    isComplete &&
    (body.isRequired || required.size === 0) &&
    names.every((name) => isPlainName(name) && !plan.input.has(name));
  if (isFlat) {
    for (const name of names) plan.input.add(name, "body", schemaFor(name), required.has(name));
    return Object.fromEntries(names.map((name) => [name, `{{ input.${name} }}`]));
  }
  if (isComplete || [...files.values()].some(Boolean)) {
    const properties = Object.fromEntries(names.map((name) => [name, schemaFor(name)]));
    return addWhole(plan, body, { type: "object", properties, required: [...required] });
  }
  const { type } = plan.schemas.follow(body.schema);
  // The step would send a string as it is, and null as no body.
  if (!isForm && (!type || stringList(type).some((name) => name !== "object" && name !== "array")))
    plan.styles.body = "json";
  return addWhole(plan, body, plan.schemas.copy(body.schema));
}

/** The step's `body`. */
export function planBody(plan: RequestPlan, body: Body): Json {
  const schema = unwrapped(plan, body.schema);
  const isBytes = isFile(schema) || Object.keys(schema).length === 0;
  const anyType = isBytes ? "application/octet-stream" : "application/json";
  const mediaType = body.mediaType.includes("*") ? anyType : body.mediaType.replaceAll("{", "");
  plan.headers["content-type"] = mediaType;
  plan.schemas.isMergePatch = MERGE_PATCH_TYPE.test(mediaType);

  const isForm = [FORM_TYPE, MULTIPART_TYPE].some((type) => mediaType.toLowerCase().startsWith(type));
  if (isForm || (JSON_TYPE.test(mediaType) && !isFile(schema))) return planStructure(plan, body, isForm);
  if (TEXT_TYPE.test(mediaType) && !isFile(schema))
    return addWhole(plan, body, {
      type: "string",
      description: `${body.description} Written as ${mediaType}.`.trim(),
    });
  plan.styles.body = "file";
  return addWhole(plan, body, fileSchema(body.description));
}
