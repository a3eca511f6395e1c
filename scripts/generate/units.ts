import { z } from "zod";

export const n = (value: number): string => value.toLocaleString("en-US");

/** Some limits count in thousands of bytes, and some in 1,024s. */
export function size(bytes: number): string {
  const kilo = bytes % 1_000 === 0 ? 1_000 : 1_024;
  return bytes < kilo ** 2 ? `${bytes / kilo} KB` : `${bytes / kilo ** 2} MB`;
}

export function time(ms: number): string {
  if (ms < 1_000) return `${ms} ms`;
  return ms < 120_000 ? `${ms / 1_000} s` : `${ms / 60_000} minutes`;
}

/** The longest text or list that a schema takes. */
export function most(schema: z.ZodType): string {
  const { maxLength, maxItems } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return n((maxLength ?? maxItems) as number);
}
