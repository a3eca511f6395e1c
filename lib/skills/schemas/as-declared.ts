import type { Json, JsonObject } from "@/lib/platform/json";
import { isNumber } from "@/lib/platform/long-number";
import { stringList } from "./schema";

/** A member of an enum in its schema's type. Authors leave the quotes off a string's, or put them on a number's. */
export function asDeclared(member: Json, { type }: JsonObject): Json {
  const types = stringList(type);
  const isNumeric = types.includes("number") || types.includes("integer");
  if (types.includes("string")) {
    const isUnquoted =
      (isNumber(member) && !isNumeric) || (typeof member === "boolean" && !types.includes("boolean"));
    return isUnquoted ? String(member) : member;
  }
  if (typeof member !== "string") return member;
  if (isNumeric && Number.isFinite(Number(member)) && String(Number(member)) === member)
    return Number(member);
  return types.includes("boolean") && /^(true|false)$/.test(member) ? member === "true" : member;
}
