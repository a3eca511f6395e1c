import { readJson as readExactly } from "@/lib/platform/exact-json";
import { type Json, nestsDeeperThan } from "@/lib/platform/json";

const MAX_DEPTH = 100;

export function readJson(
  text: string,
): { value: Json; error?: undefined } | { value?: undefined; error: string } {
  try {
    const value = readExactly(text.trim());
    return nestsDeeperThan(value, MAX_DEPTH)
      ? { error: `It nests deeper than ${MAX_DEPTH} levels.` }
      : { value };
  } catch (error) {
    return { error: `This is not JSON yet. ${(error as Error).message}.` };
  }
}
