import type { JsonObject } from "@/lib/platform/json";
import { stringList } from "@/lib/skills/schemas/schema";
import { flagIn, objectIn, textIn } from "./loose";
import { JSON_TYPE, rulesOf, schemaOf } from "./plan-parameters";
import { needed, type ResolvedDocument } from "./resolve-document";

export const MERGE_PATCH_TYPE = /^application\/merge-patch\+json/i;
export const FORM_TYPE = "application/x-www-form-urlencoded";
export const MULTIPART_TYPE = "multipart/form-data";

/** A request body, whichever version described it. */
export type Body = {
  mediaType: string;
  schema: JsonObject;
  /** How each field of a form is written. */
  encoding: JsonObject;
  isRequired: boolean;
  description: string;
};

function preferred(mediaTypes: string[]): string | undefined {
  const tests = [
    MERGE_PATCH_TYPE,
    /^application\/json/i,
    JSON_TYPE,
    new RegExp(FORM_TYPE, "i"),
    new RegExp(MULTIPART_TYPE, "i"),
    /./,
  ];
  return tests.map((test) => mediaTypes.find((type) => test.test(type))).find(Boolean);
}

function swaggerForm(fields: JsonObject[], consumes: string[]): Body {
  const isMultipart =
    fields.some(({ type }) => type === "file") ||
    (consumes.includes(MULTIPART_TYPE) && !consumes.includes(FORM_TYPE));
  const byName = (read: (field: JsonObject) => JsonObject): JsonObject =>
    Object.fromEntries(fields.map((field) => [textIn(field.name), read(field)]));
  const required = fields.filter((field) => flagIn(field.required) === true).map(({ name }) => textIn(name));
  return {
    mediaType: isMultipart ? MULTIPART_TYPE : FORM_TYPE,
    schema: { type: "object", properties: byName(schemaOf), required },
    encoding: byName(rulesOf),
    isRequired: true,
    description: "",
  };
}

export function findBody(
  document: ResolvedDocument,
  operation: JsonObject,
  parameters: JsonObject[],
): Body | undefined {
  const consumes = stringList(operation.consumes ?? document.resolved.consumes);
  const fields = parameters.filter((parameter) => parameter.in === "formData");
  if (fields.length > 0) return swaggerForm(fields, consumes);

  const parameter = parameters.find((each) => each.in === "body");
  const holder = parameter ?? needed(operation.requestBody);
  const content = objectIn(holder.content);
  const mediaType = parameter ? (preferred(consumes) ?? "application/json") : preferred(Object.keys(content));
  if (mediaType === undefined) return undefined;
  const { schema, encoding } = parameter ?? document.original(content[mediaType]);
  return {
    mediaType,
    schema: objectIn(schema),
    encoding: objectIn(encoding),
    isRequired: flagIn(holder.required) === true,
    description: textIn(holder.description),
  };
}
