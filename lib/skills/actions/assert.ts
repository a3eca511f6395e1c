import { z } from "zod";
import { Failure } from "@/lib/platform/failure";
import { anyJson } from "@/lib/skills/document";
import { textOf } from "@/lib/skills/text-of";
import { defineAction } from "./define-action";

export const assertAction = defineAction({
  name: "assert",
  label: "Check",
  position: 9,
  icon: "shield",
  summary: "Gives true, or fails the call with a business error. In code it needs no await.",
  params: {
    that: {
      schema: anyJson,
      label: "Condition",
      kind: "condition",
      placeholder: "steps.lookup.row_count > 0",
      hint: "The call fails unless this holds.",
    },
    message: {
      schema: z.string().optional(),
      label: "Message",
      kind: "line",
      optional: true,
      hint: "The model reads it, so say what to do next.",
    },
  },
  unrendered: true,
  run: async (host, params) => {
    host.trace(params);
    if (await host.holds(params.that ?? false)) return true;
    const message = textOf((await host.render(params.message ?? null)) ?? "");
    throw message
      ? new Failure("business", "skill.refused", { text: message })
      : new Failure("business", "check.failed", { step: host.stepId });
  },
  code: {
    signatures: ["(that: unknown, message: string): asserts that", "(params: AssertParams): void"],
    python: { name: "assert_", signatures: ["(self, that: object, message: str | None = None) -> Any"] },
  },
});
