import type { Fields } from "@/lib/platform/guard-fields";
import type { FieldProblem } from "@/lib/platform/refusal";

export type ActionFailure = {
  ok: false;
  status: number;
  message: string;
  errors: FieldProblem[];
  current?: Fields;
};

export type ActionResult<Value> = { ok: true; value: Value } | ActionFailure;
