import { expect, test } from "vitest";
import { COMMAND_FILE } from "@/test/command";
import { describeCase } from "./print-report";
import { runSubject } from "./run-subject";
import { scoreOf } from "./score";
import { SHOP_SUBJECTS } from "./subjects/shop-subjects";

test("the gate stops exposed mutants, and passes harmless rewrites", async () => {
  const subject = SHOP_SUBJECTS.find(({ name }) => name === "charge_card");
  const plan = { seed: "1", mutants: 9, rewrites: 2, quick: true, bundle: COMMAND_FILE };
  const { exposed, promoted, harmless, stopped, failedControls } = scoreOf(await runSubject(subject, plan));
  expect([...promoted, ...stopped, ...failedControls].map(describeCase)).toEqual([]);
  expect(exposed.length).toBeGreaterThan(4);
  expect(harmless).toHaveLength(2);
}, 300_000);
