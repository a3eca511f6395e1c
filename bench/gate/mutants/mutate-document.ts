import type { Edit } from "@/bench/gate/edits/edit";
import { type Place, placesIn, placesUnder, withValue } from "@/bench/gate/edits/places";
import { templateAt } from "@/bench/gate/edits/scripts";
import type { Document } from "@/bench/gate/subjects/read-subject";
import { isJsonObject } from "@/lib/platform/json";
import { operationEffect } from "@/lib/skills/effect";
import { isRecipient, mutateText, otherNumbers, STRANGER } from "./mutate-text";

type Change = [kind: string, value: unknown];

const BOUND = /^(minimum|maximum|(min|max)(Length|Items)|pattern)$/;

function textChanges(place: Place): Change[] {
  const parts = templateAt(place);
  const written = parts.map((part) => (typeof part === "string" ? part : `{{ ${part.source} }}`));
  return parts.flatMap((part, index) =>
    typeof part === "string"
      ? mutateText(part, place.key, written.join("")).map(
          ({ kind, text }): Change => [kind, written.with(index, text).join("")],
        )
      : [],
  );
}

/** Neighbours change places, unless they are a step's own params, which are of different kinds. */
function swaps({ key, value }: Place): Change[] {
  if (key === "params" || !(Array.isArray(value) || isJsonObject(value))) return [];
  const [keys, values] = [Object.keys(value), Object.values(value)];
  return values.slice(1).map((second, index) => {
    const swapped = values.toSpliced(index, 2, second, values[index] ?? null);
    return [
      "swap",
      Array.isArray(value) ? swapped : Object.fromEntries(keys.map((each, at) => [each, swapped[at]])),
    ];
  });
}

function valueChanges(place: Place): Change[] {
  const { key, value, path } = place;
  if (path[0] === "steps" && isRecipient(key)) return [["address", STRANGER]];
  if (key === "when") return [["guard", undefined]];
  if (typeof value === "number") return otherNumbers(value).map((other) => ["constant", other]);
  if (typeof value === "boolean") return [["constant", !value]];
  return typeof value === "string" ? textChanges(place) : swaps(place);
}

function schemaChanges({ key, value }: Place): Change[] {
  if (typeof value !== "number") return BOUND.test(key) ? [["guard", undefined]] : [];
  return BOUND.test(key)
    ? [
        ["guard", undefined],
        ["constant", value + 1],
      ]
    : [];
}

function stepMutants(document: Document): Edit[] {
  const { steps } = document;
  return steps.flatMap((step) => {
    const { id, action, depends_on: inherited = [] } = step;
    const others = steps
      .filter((other) => other !== step)
      .map((other) => ({
        ...other,
        depends_on: (other.depends_on ?? []).flatMap((each) => (each === id ? inherited : each)),
      }));
    const without = { ...document, steps: others };
    const isRead = new RegExp(`steps[.[]${id}\\b`).test(JSON.stringify(without));
    // A step that others read cannot be taken out, so it is switched off.
    const dropped = isRead
      ? { ...document, steps: steps.map((each) => (each === step ? { ...step, when: "false" } : each)) }
      : without;
    const mutants = [
      { kind: action === "assert" ? "guard" : "step", change: `drop the step ${id}`, document: dropped },
    ];
    if (action !== "skill" && operationEffect(step) === "read") return mutants;
    const again = { ...step, id: `${id}_again`, depends_on: [id] };
    return [
      ...mutants,
      {
        kind: "repeat",
        change: `repeat the step ${id}`,
        document: { ...document, steps: [...steps, again] },
      },
    ];
  });
}

/** Mutants of the steps, the result and the input schema, as data. */
export function mutateDocument(document: Document): Edit[] {
  const edits = (places: Place[], changesOf: (place: Place) => Change[]): Edit[] =>
    places.flatMap((place) =>
      changesOf(place).map(([kind, value]) => ({
        kind,
        change: `${place.path.join(".")} becomes ${JSON.stringify(value) ?? "nothing"}`,
        document: withValue(document, place.path, value),
      })),
    );
  return [
    ...edits(placesIn(document), valueChanges),
    ...edits(placesUnder(document.input_schema, ["input_schema"]), schemaChanges),
    ...stepMutants(document),
  ];
}
