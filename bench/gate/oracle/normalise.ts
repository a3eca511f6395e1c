import { sortBy } from "es-toolkit";
import stringify from "safe-stable-stringify";

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/;
/** The subjects write a reading of the clock in these ways, and no fixed time in any of them. */
const ISO_TIME = /\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z/g;
const EPOCH_TIME = /(?<![\w.-])\d{13}(?!\d)/g;
const CALENDAR_TIME = /(?<=DTSTAMP:)\d{8}T\d{6}Z/g;

export type Known = { at: number; input: object; random?: RegExp };

/**
 * A call's answer and effects as text that is the same on every run. A time becomes its distance from the call,
 * and a new id its place among the new ids, so that a wrong deadline or a wrong reference still shows.
 */
export function normalise(
  answer: unknown,
  effects: unknown[],
  { at, input, random }: Known,
): { answer: string; effects: string } {
  const fromNow = (time: number): string => `<now ${Math.round((time - at) / 60_000) || 0} min>`;
  const withoutTimes = (value: unknown): string =>
    (stringify(value) ?? "")
      .replace(EPOCH_TIME, (time) => `${fromNow(Number(time))}ms`)
      .replace(ISO_TIME, (time) => fromNow(Date.parse(time)))
      .replace(CALENDAR_TIME, (time) =>
        fromNow(Date.parse(time.replace(/(....)(..)(.....)(..)/, "$1-$2-$3:$4:"))),
      );

  const anyId = new RegExp(random ? `${UUID.source}|${random.source}` : UUID, "g");
  const given = JSON.stringify(input);
  const seen: string[] = [];
  const numbered = (id: string): string => {
    if (given.includes(id)) return id;
    if (!seen.includes(id)) seen.push(id);
    return `<id ${seen.indexOf(id)}>`;
  };
  // Parallel steps reach the services in any order.
  const texts = effects.map(withoutTimes).map((text) => ({ text, order: text.replace(anyId, "") }));
  const inOrder = sortBy(texts, ["order"]).map(({ text }) => text);
  return {
    effects: inOrder.join("\n").replace(anyId, numbered),
    answer: withoutTimes(answer).replace(anyId, numbered),
  };
}
