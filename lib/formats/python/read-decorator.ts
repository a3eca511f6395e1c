import { fieldNamed } from "@/lib/formats/folder/field-names";
import { unreadableAt, type Warn } from "@/lib/formats/folder/unreadable";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { inWords, say } from "@/lib/platform/message";
import { constantOf, NotConstant, type Otherwise } from "@/lib/skills/python/constant";
import { readDocstring } from "@/lib/skills/python/docstring";
import { type Expression, lastName } from "@/lib/skills/python/expression";
import { HintReader } from "@/lib/skills/python/hint-schema";
import { resolve, type Scope } from "@/lib/skills/python/project";
import type { PythonFunction } from "@/lib/skills/python/read-bindings";
import { type Signature, signatureOf } from "@/lib/skills/python/signature-schema";
import { expandShorthand } from "@/lib/skills/schemas/expand-shorthand";

const POSITIONS = ["name", "description", "parameters"];
const SCHEMAS = /^(parameters|(in|out)put(_schema)?)$/;
/** The function decides these. */
const FIXED = ["entry", "files", "steps", "result", "needs_executor"];

function isType(scope: Scope, expression: Expression): boolean {
  if (expression.kind === "operation") return expression.operator === "|" && isType(scope, expression.left);
  const found = resolve(scope, expression.kind === "index" ? expression.of : expression);
  return (
    found !== undefined && ("outside" in found || ("binding" in found && found.binding.kind === "class"))
  );
}

/** In a schema, a type stands for its own: `{"city": str}`, `Order`, or `Order.model_json_schema()`. */
const typeAsSchema: Otherwise = (scope, given) => {
  const asksSchema = given.kind === "call" && /^(model_json_schema|schema)$/.test(lastName(given.callee));
  const expression = asksSchema && given.callee.kind === "member" ? given.callee.of : given;
  if (!isType(scope, expression)) return undefined;
  const hints = new HintReader();
  const schema = hints.schemaOf(scope, expression);
  if (hints.unread.length > 0 && !schema.type) return undefined;
  return typeof schema.type === "string" && Object.keys(schema).length === 1 ? schema.type : schema;
};

function readArguments(scope: Scope, decorator: Expression): Map<string, Json> {
  const fields = new Map<string, Json>();
  for (const [index, { name = POSITIONS[index] ?? "*", value }] of (decorator.kind === "call"
    ? decorator.args
    : []
  ).entries()) {
    try {
      const read = constantOf(scope, value, SCHEMAS.test(name) ? typeAsSchema : undefined);
      if (name.startsWith("*") && !(name === "**" && isJsonObject(read))) throw new NotConstant(scope, value);
      for (const [key, item] of name === "**" ? Object.entries(read as JsonObject) : [[name, read] as const])
        if (item !== null) fields.set(key, item);
    } catch (error) {
      if (!(error instanceof NotConstant)) throw error;
      throw unreadableAt(error.path, error.line, say("python_code.not_constant", { field: name }));
    }
  }
  const fixed = [...fields.keys()].find((key) => FIXED.includes(fieldNamed(key) ?? ""));
  if (fixed) throw unreadableAt(scope.path, decorator.line, say("python_code.fixed_field", { field: fixed }));
  return fields;
}

/** A JSON Schema stands as it is written. The signature supplies what the shorthand leaves out. */
function completed(given: Json, { fields, schema: own }: Signature): Json {
  if (!isJsonObject(given)) return given;
  if (Object.keys(given).length === 0) return own;
  const schema = expandShorthand(given);
  if (schema === given) return given;
  const properties = new Map(Object.entries(schema.properties as JsonObject));
  const required = new Set((schema.required ?? []) as string[]);
  for (const { name, schema: hinted, isRequired } of fields) {
    const listed = properties.get(name) as JsonObject | undefined;
    if (!listed && !isRequired) continue;
    const { description } = hinted;
    const isTyped = listed && ["type", "enum", "anyOf", "oneOf"].some((key) => key in listed);
    properties.set(name, {
      ...((isTyped ? description && { description } : hinted) as JsonObject),
      ...listed,
    });
    if (isRequired && listed?.default === undefined) required.add(name);
  }
  return {
    ...schema,
    properties: Object.fromEntries(properties),
    ...(required.size > 0 && { required: [...required] }),
  };
}

/** The skill.json that a function under `@skill` stands for. Throws `Unreadable`. */
export function readDecorator(
  scope: Scope,
  definition: PythonFunction,
  decorator: Expression,
  warn: Warn,
): JsonObject {
  const fields = readArguments(scope, decorator);
  const signature = signatureOf(scope, definition);
  const [key, second] = [...fields.keys()].filter((each) => /^(parameters|input(_?schema)?)$/i.test(each));
  if (second)
    throw unreadableAt(scope.path, decorator.line, say("field.two_schemas", { short: key, field: second }));
  const input_schema = completed(fields.get(key ?? "") ?? {}, signature);
  if (key) fields.delete(key);
  else
    for (const { path, line } of signature.unread)
      warn(inWords("python_code.unread_hint", { file: path, line }));

  const description = fields.get("description") || readDocstring(definition.docstring).description;
  if (!description) warn(inWords("python_code.no_description", { name: definition.name }));
  return {
    name: definition.name,
    ...Object.fromEntries(fields),
    description: description || definition.name.replaceAll("_", " ").trim(),
    input_schema,
    entry: `${scope.path}:${definition.name}`,
  };
}
