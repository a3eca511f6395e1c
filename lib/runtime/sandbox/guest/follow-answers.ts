import type { Runtime } from "./bridge";

type Source = { request: number; from: string[] };

/** Wraps `call`, so that the host can be told which answers a function returns as they are. See CodeAsides. */
export function followAnswers(plainCall: Runtime["call"]): {
  call: Runtime["call"];
  /** Gives `output` back. */
  report: (output: unknown) => unknown;
} {
  const sources = new WeakMap<object, Source>();
  const { then } = Promise.prototype;
  let requests = 0;

  const call: Runtime["call"] = (method, args) => {
    const answering = plainCall(method, args);
    if (method !== "http" && method !== "mcp" && method !== "skill") return answering;
    const request = requests++;
    const note = (answer: { body?: unknown }): void => {
      if (Object(answer) !== answer) return;
      sources.set(answer, { request, from: [] });
      if (Object(answer.body) === answer.body)
        sources.set(answer.body as object, { request, from: ["body"] });
    };
    // The promise's own `then` would count as the code having looked at it.
    then.call(answering, note, () => {});
    return answering;
  };

  const report = (output: unknown): unknown => {
    if (requests === 0 || Object(output) !== output) return output;
    const placed = (value: unknown, to: string[]): object[] => {
      const source = sources.get(value as object);
      return source ? [{ ...source, to }] : [];
    };
    const places = sources.has(output as object)
      ? placed(output, [])
      : Object.entries(Array.isArray(output) ? output.slice(0, requests) : (output as object)).flatMap(
          ([key, value]) => placed(value, [key]),
        );
    if (places.length > 0) void plainCall("passOn", [places]);
    return output;
  };

  return { call, report };
}
