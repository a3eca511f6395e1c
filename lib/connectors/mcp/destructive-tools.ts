import { isJsonObject, type Json } from "@/lib/platform/json";

const KEPT_MS = 60_000;

/** Tells whether a server marks a tool as destructive. Its list is asked for at most once a minute. */
export function destructiveTools(
  list: (signal: AbortSignal) => Promise<Json[]>,
  now: () => Date,
): (tool: string, signal: AbortSignal) => Promise<boolean> {
  let known: { names: unknown[]; until: number } | undefined;
  return async (tool, signal) => {
    if (!known || known.until <= now().getTime()) {
      const names = (await list(signal))
        .filter(isJsonObject)
        .filter(
          ({ annotations: hints }) =>
            isJsonObject(hints) && hints.destructiveHint === true && hints.readOnlyHint !== true,
        )
        .map(({ name }) => name);
      known = { names, until: now().getTime() + KEPT_MS };
    }
    return known.names.includes(tool);
  };
}
