import { expect, test } from "vitest";
import { readSubject } from "@/bench/gate/subjects/read-subject";
import { planSteps, stepsAfter } from "@/lib/skills/steps/plan-steps";
import { reorderedSteps } from "./rewrite-steps";

function orderOf(document) {
  const plan = planSteps(document);
  return Object.fromEntries(plan.map(({ id }) => [id, stepsAfter(plan, id)]));
}

test.each(["place_order", "refund_order", "transfer_credit", "send_invoice", "schedule_interview"])(
  "reversing the steps of %s changes no wait",
  async (name) => {
    const document = await readSubject(name);
    expect(orderOf(reorderedSteps(document))).toEqual(orderOf(document));
  },
);
