import { pickBy, uniq } from "es-toolkit";
import type { Json, JsonObject } from "@/lib/platform/json";
import { ancestryOf, type ScopedClass } from "./classes";
import { maybeConstant } from "./constant";
import { type Documented, readDocstring } from "./docstring";
import { argumentOf, type Call, type Expression, lastName } from "./expression";
import { resolve, type Scope, shortName } from "./project";
import type { Parameter } from "./read-bindings";
import { parseHint } from "./read-module";

export type Field = { name: string; schema: JsonObject; isRequired: boolean };

const named = (names: string, schema: JsonObject): [string, JsonObject][] =>
  names.split(" ").map((name) => [name, schema]);

const PLAIN = new Map([
  ...named("str Text AnyStr LiteralString StrictStr Path", { type: "string" }),
  ...named("int StrictInt", { type: "integer" }),
  ...named("PositiveInt", { type: "integer", minimum: 1 }),
  ...named("NonNegativeInt", { type: "integer", minimum: 0 }),
  ...named("float Decimal StrictFloat", { type: "number" }),
  ...named("PositiveFloat", { type: "number", exclusiveMinimum: 0 }),
  ...named("bool StrictBool", { type: "boolean" }),
  ...named("date", { type: "string", format: "date" }),
  ...named("datetime AwareDatetime", { type: "string", format: "date-time" }),
  ...named("time", { type: "string", pattern: "^\\d\\d:\\d\\d" }),
  ...named("UUID", { type: "string", format: "uuid" }),
  ...named("EmailStr", { type: "string", format: "email" }),
  ...named("HttpUrl AnyUrl AnyHttpUrl", { type: "string", format: "uri" }),
  ...named("list List Sequence MutableSequence Iterable Collection tuple Tuple set Set frozenset FrozenSet", {
    type: "array",
  }),
  ...named("dict Dict Mapping MutableMapping", { type: "object" }),
  ...named("Any object", {}),
]);
const WRAPPERS = ["Required", "NotRequired", "ReadOnly", "Final"];
const BOUNDS = {
  ge: "minimum",
  gt: "exclusiveMinimum",
  le: "maximum",
  lt: "exclusiveMaximum",
  multiple_of: "multipleOf",
  pattern: "pattern",
  description: "description",
};
const MAX_HINTS = 5_000;
const MAX_DEPTH = 60;

function typeOf(value: Json): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : Number.isInteger(value) ? "integer" : typeof value;
}

function choiceOf(values: Json[]): JsonObject {
  const [type = "string", ...others] = uniq(values.map(typeOf));
  return { type: others.length > 0 ? [type, ...others] : type, enum: values };
}

function unionOf(members: JsonObject[]): JsonObject {
  if (members.some((member) => Object.keys(member).length === 0)) return {};
  const [only, ...others] = members.filter(({ type }) => type !== "null");
  const type = uniq(members.flatMap((member) => member.type ?? []));
  if (only?.type && others.length === 0)
    return { ...only, type, ...(Array.isArray(only.enum) && { enum: uniq([...only.enum, null]) }) };
  if (members.every((member) => member.type && Object.keys(member).length === 1)) return { type };
  return { anyOf: members.flatMap((member) => member.anyOf ?? member) };
}

export function objectOf(fields: Field[]): JsonObject {
  const required = fields.filter(({ isRequired }) => isRequired).map(({ name }) => name);
  const properties = Object.fromEntries(fields.map(({ name, schema }) => [name, schema]));
  return { type: "object", properties, ...(required.length > 0 && { required }) };
}

/** pydantic's `Field(…)`, or a dataclass's `field(…)`. */
function fieldCall(scope: Scope, expression: Expression | undefined): Call | undefined {
  return expression?.kind === "call" && /^[Ff]ield$/.test(shortName(scope, expression.callee))
    ? expression
    : undefined;
}

function boundsOf(scope: Scope, call: Call, { type }: JsonObject): JsonObject {
  const unit = [type].flat().includes("array") ? "Items" : "Length";
  const keywords = Object.entries({ ...BOUNDS, min_length: `min${unit}`, max_length: `max${unit}` });
  const values = Object.fromEntries(
    keywords.map(([name, keyword]) => [keyword, maybeConstant(scope, argumentOf(call, name))]),
  );
  return pickBy(values, (value) => value !== undefined && value !== null) as JsonObject;
}

/** What one of the notes in `Annotated[type, …]` adds to the type's schema. */
function noteOf(scope: Scope, note: Expression, schema: JsonObject): JsonObject {
  const call = fieldCall(scope, note);
  if (call) return boundsOf(scope, call, schema);
  const isDoc = note.kind === "call" && lastName(note.callee) === "Doc";
  const description = maybeConstant(scope, isDoc ? note.args[0]?.value : note);
  return typeof description === "string" ? { description } : {};
}

/** Turns type hints into JSON Schema. A hint that it cannot read allows any value, and is listed in `unread`. */
export class HintReader {
  readonly unread: { path: string; line: number }[] = [];
  readonly #open: object[] = [];
  #hints = 0;

  schemaOf(scope: Scope, hint: Expression): JsonObject {
    // A type that holds itself is left open there.
    if (this.#open.includes(hint)) return {};
    this.#open.push(hint);
    const schema =
      ++this.#hints > MAX_HINTS || this.#open.length > MAX_DEPTH ? undefined : this.#read(scope, hint);
    this.#open.pop();
    if (!schema) this.unread.push({ path: scope.path, line: hint.line });
    return schema ?? {};
  }

  fieldOf(scope: Scope, { name, hint, initial, about }: Parameter, documented?: Documented): Field {
    const notes = hint?.kind === "index" && shortName(scope, hint.of) === "Annotated" ? hint.items : [];
    const calls = [initial, ...notes].flatMap((each) => fieldCall(scope, each) ?? []);
    const inCalls = (key: string, position?: number): Expression | undefined =>
      calls.map((call) => argumentOf(call, key, position)).find((each) => each && each.kind !== "ellipsis");
    const own = fieldCall(scope, initial);
    const given = initial && !own ? initial : inCalls("default", 0);
    const value = maybeConstant(scope, given) ?? null;
    const typed = hint ? this.schemaOf(scope, hint) : guessType(scope, value, documented);
    const description = about?.trim() || documented?.about;
    const schema = { ...typed, ...(description && { description }), ...(own && boundsOf(scope, own, typed)) };
    return {
      name: String(maybeConstant(scope, inCalls("validation_alias") ?? inCalls("alias")) ?? name),
      schema: value === null ? schema : { ...schema, default: value },
      isRequired: !given && !inCalls("default_factory"),
    };
  }

  #read(scope: Scope, hint: Expression): JsonObject | undefined {
    if (hint.kind === "value") {
      if (hint.value === null) return { type: "null" };
      return typeof hint.value === "string"
        ? this.schemaOf(scope, parseHint(hint.value, hint.line))
        : undefined;
    }
    if (hint.kind === "operation" && hint.operator === "|")
      return unionOf([hint.left, hint.right].map((side) => this.schemaOf(scope, side)));
    if (hint.kind === "index") return this.#generic(scope, hint.of, hint.items);
    if (hint.kind === "call") {
      const maker = shortName(scope, hint.callee);
      const base = maker === "NewType" && argumentOf(hint, "tp", 1);
      if (base) return this.schemaOf(scope, base);
      const plain = PLAIN.get(maker === "TypedDict" ? "dict" : maker.replace(/^con/, ""));
      return plain && /^(con|TypedDict)/.test(maker)
        ? { ...plain, ...boundsOf(scope, hint, plain) }
        : undefined;
    }
    const found = resolve(scope, hint);
    if (!found || !("binding" in found)) return PLAIN.get(shortName(scope, hint));
    const { binding } = found;
    if (binding.kind === "class") return this.#class({ definition: binding, scope: found.scope });
    const isAlias = binding.kind === "variable" && binding.initial && binding.initial.kind !== "value";
    return isAlias ? this.schemaOf(found.scope, binding.initial as Expression) : undefined;
  }

  #generic(scope: Scope, base: Expression, items: Expression[]): JsonObject | undefined {
    const name = shortName(scope, base);
    if (name === "Literal") {
      const values = items.map((item) => maybeConstant(scope, item));
      return values.every((value) => value !== undefined) ? choiceOf(values) : undefined;
    }
    const types = name === "Annotated" ? items.slice(0, 1) : items.filter(({ kind }) => kind !== "ellipsis");
    const schemas = types.map((item) => this.schemaOf(scope, item));
    const [first = {}, second = {}] = schemas;
    if (name === "Union") return unionOf(schemas);
    if (name === "Optional") return unionOf([first, { type: "null" }]);
    if (WRAPPERS.includes(name)) return first;
    if (name === "Annotated")
      return Object.assign({}, first, ...items.slice(1).map((note) => noteOf(scope, note, first)));
    const plain = this.#read(scope, base);
    const says = (schema: JsonObject): boolean => Object.keys(schema).length > 0;
    if (!name || !plain) return plain;
    if (plain.type === "object") return { ...plain, ...(says(second) && { additionalProperties: second }) };
    if (/^tuple$/i.test(name) && types.length === items.length)
      return { ...plain, prefixItems: schemas, minItems: items.length, maxItems: items.length };
    return { ...plain, ...(says(first) && { items: first }) };
  }

  #class(start: ScopedClass): JsonObject | undefined {
    if (this.#open.includes(start.definition)) return { type: "object" };
    const { own, outside } = ancestryOf(start);
    if (outside.some((name) => name.endsWith("Enum"))) return enumOf(start, outside.includes("StrEnum"));
    const isDataclass = own.some(({ definition, scope }) =>
      definition.decorators.some(
        (each) => shortName(scope, each.kind === "call" ? each.callee : each) === "dataclass",
      ),
    );
    if (!isDataclass && !outside.includes("TypedDict") && !outside.includes("BaseModel")) return undefined;
    this.#open.push(start.definition);
    const fields = new Map(
      own
        .toReversed()
        .flatMap((each) => this.#fieldsOf(each, outside.includes("BaseModel")))
        .map((field) => [field.name, field]),
    );
    this.#open.pop();
    const { description } = readDocstring(start.definition.docstring);
    return { ...objectOf([...fields.values()]), ...(description && { description }) };
  }

  #fieldsOf({ definition, scope }: ScopedClass, hidesPrivate: boolean): Field[] {
    const documented = readDocstring(definition.docstring).parameters;
    const isTotal =
      maybeConstant(scope, definition.bases.find(({ name }) => name === "total")?.value) !== false;
    return [...definition.members.values()].flatMap((member) => {
      if (member.kind !== "variable" || !member.hint || (hidesPrivate && member.name.startsWith("_")))
        return [];
      const wrapper = shortName(scope, member.hint.kind === "index" ? member.hint.of : member.hint);
      const call = fieldCall(scope, member.initial);
      const isComputed = call && maybeConstant(scope, argumentOf(call, "init")) === false;
      if (isComputed || ["ClassVar", "KW_ONLY", "ConfigDict"].includes(wrapper)) return [];
      const field = this.fieldOf(scope, member, documented.get(member.name));
      return {
        ...field,
        isRequired: wrapper === "Required" || (field.isRequired && isTotal && wrapper !== "NotRequired"),
      };
    });
  }
}

function enumOf({ definition, scope }: ScopedClass, isText: boolean): JsonObject | undefined {
  const values: Json[] = [];
  for (const member of definition.members.values()) {
    if (member.kind !== "variable" || !member.initial || member.name.startsWith("_")) continue;
    const isAuto = member.initial.kind === "call" && shortName(scope, member.initial.callee) === "auto";
    const next = isText ? member.name.toLowerCase() : Number(values.at(-1) ?? 0) + 1;
    const value = isAuto ? next : maybeConstant(scope, member.initial);
    if (value === undefined || Number.isNaN(value)) return undefined;
    values.push(value);
  }
  return values.length > 0 ? choiceOf(uniq(values)) : undefined;
}

/** With no hint, the docstring may name a type. Else a default shows one, though a number need not stay whole. */
function guessType(scope: Scope, initial: Json, documented: Documented | undefined): JsonObject {
  const written = documented?.type?.replace(/,\s*(optional|default.*)$/, "");
  const schema = written ? new HintReader().schemaOf(scope, parseHint(written, 1)) : {};
  if (schema.type || initial === null) return schema;
  return { type: typeOf(initial).replace("integer", "number") };
}
