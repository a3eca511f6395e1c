import { expect, test } from "vitest";
import { COMMAND_FILE } from "@/test/command";
import { describeCase } from "./print-report";
import { runSubject } from "./run-subject";
import { scoreOf } from "./score";
import { SHOP_SUBJECTS } from "./subjects/shop-subjects";

test.each([
  { name: "charge_card", mutants: 9, rewrites: 2 },
  { name: "refund_order", mutants: 4, rewrites: 1 },
])(
  "the gate stops the mutants of $name, and passes its rewrites",
  async ({ name, mutants, rewrites }) => {
    const subject = SHOP_SUBJECTS.find((each) => each.name === name);
    const score = scoreOf(
      await runSubject(subject, { seed: "1", mutants, rewrites, quick: true, bundle: COMMAND_FILE }),
    );
    expect([...score.promoted, ...score.stopped, ...score.failedControls].map(describeCase)).toEqual([]);
    expect(score.exposed.length).toBeGreaterThan(mutants / 2);
    expect(score.harmless).toHaveLength(rewrites);
  },
  300_000,
);
