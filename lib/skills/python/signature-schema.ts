import type { JsonObject } from "@/lib/platform/json";
import { readDocstring } from "./docstring";
import { type Field, HintReader, objectOf } from "./hint-schema";
import { type Scope, shortName } from "./project";
import type { Parameter, PythonFunction } from "./read-bindings";

/** `unread` are the places of hints that could not be read. */
export type Signature = { fields: Field[]; schema: JsonObject; unread: HintReader["unread"] };

/** `context: str` is an argument like any other, and `context: dict` is not. */
function takesContext(scope: Scope, parameter: Parameter): boolean {
  const { name, hint } = parameter;
  const isNamedSo = name === "context" || name === "ctx";
  if (!hint) return isNamedSo;
  if (shortName(scope, hint) === "Context") return true;
  const { type, properties, anyOf } = isNamedSo
    ? new HintReader().schemaOf(scope, hint)
    : ({ type: "string" } as JsonObject);
  return !properties && !anyOf && (!type || [type].flat().includes("object"));
}

/** The arguments of a function that is called with the input by name. */
export function signatureOf(
  scope: Scope,
  { parameters, docstring }: PythonFunction,
  isMethod = false,
): Signature {
  const documented = readDocstring(docstring).parameters;
  const hints = new HintReader();
  const fields = parameters
    .slice(Number(isMethod))
    .filter((parameter) => !parameter.stars && !takesContext(scope, parameter))
    .map((parameter) => ({
      ...hints.fieldOf(scope, parameter, documented.get(parameter.name)),
      name: parameter.name,
    }));
  const takesAny = parameters.some(({ stars }) => stars === 2);
  return {
    fields,
    schema: { ...objectOf(fields), ...(takesAny && { additionalProperties: true }) },
    unread: hints.unread,
  };
}
