import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { type CallView, viewOf } from "@/lib/calls/get-call";
import { requireCall } from "@/lib/calls/require-call";
import type { JsonObject } from "@/lib/platform/json";
import { Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDefinition } from "@/lib/skills/document";
import { etagOf, requireSkill } from "@/lib/skills/find-skill";
import { PIN_KINDS, whyNotPinnable } from "./pinning/pinnable";
import { testFromCall } from "./pinning/test-from-call";
import { saveSkill } from "./save-skill";
import { startEdit } from "./start-edit";

export const pinnedSchema = z.object({
  name: z.string(),
  version: z.string().describe("The new draft."),
  left_out: z
    .array(z.string())
    .describe("Parts of the answer that differ between runs, which the test ignores."),
});

function exampleOf(
  { input, output, error }: CallView,
  request: string | undefined,
): SkillDefinition["examples"][number] {
  return {
    ...(request && { request }),
    input: input as JsonObject,
    ...(error ? { error: { kind: error.kind, message: error.message } } : { output }),
  };
}

function withNew<Item>(items: Item[], added: Item, sameness: (item: Item) => unknown): Item[] {
  if (items.some((item) => isDeepStrictEqual(sameness(item), sameness(added)))) {
    throw new Refusal(409, "pin.exists");
  }
  return [...items, added];
}

/** Adds a real call to its skill as a test or an example, in a new draft. */
export const pinCall = verb({
  access: "skills:edit",
  scope: { call: "id" },
  input: z.object({
    id: z.string(),
    as: z.enum(PIN_KINDS),
    name: plainText(200).optional().describe("For a test."),
    request: plainText(2_000)
      .optional()
      .describe("For an example: what a user would ask. The user's own words are never copied."),
  }),
  run: async (services: RuntimeServices, actor, given): Promise<z.output<typeof pinnedSchema>> => {
    const call = await viewOf(services, await requireCall(services, given.id));
    const reason = whyNotPinnable(call, given.as);
    if (reason) throw new Refusal(422, reason);

    const skill = await requireSkill(services.db, call.skill);
    const { lineage, ...base } = await startEdit(services.db, skill);
    const document = { ...base.definition };
    let leftOut: string[] = [];
    if (given.as === "example") {
      document.examples = withNew(document.examples, exampleOf(call, given.request), (example) => example);
    } else {
      const name = given.name || `Call of ${call.started_at}`;
      const made = await testFromCall(services, actor, { call, base, name });
      document.tests = withNew(document.tests, made.test, ({ input, expect }) => [input, expect]);
      leftOut = made.leftOut;
    }
    const { version } = await saveSkill(services, actor, {
      name: skill.name,
      document,
      lineage,
      if_match: etagOf(skill),
    });
    return { name: skill.name, version, left_out: leftOut };
  },
});
