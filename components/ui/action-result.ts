import type { Fields } from "@/lib/platform/guard-fields";
import type { Code } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";

export type ActionFailure = {
  ok: false;
  status: number;
  /** The server's, if it answered. */
  code?: Code;
  message: string;
  errors: FieldProblem[];
  current?: Fields;
};

export type ActionResult<Value> = { ok: true; value: Value } | ActionFailure;
