import type { z } from "zod";
import { Failure } from "@/lib/platform/failure";
import type { Json } from "@/lib/platform/json";
import { checkInput, describeProblems } from "@/lib/platform/refusal";

export function readParams<Schema extends z.ZodType>(
  schema: Schema,
  params: Json,
  action: string,
): z.output<Schema> {
  const checked = checkInput(schema, params);
  if (checked.ok) return checked.value;
  throw new Failure("business", "action.bad_params", {
    action,
    problems: describeProblems(checked.problems),
  });
}
