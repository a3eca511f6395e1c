import fc from "fast-check";
import { expect, test } from "vitest";
import { definitionSchema } from "@/lib/skills/document";
import { addTriggers, removeTriggers } from "./triggers";

const skill = (trigger) => definitionSchema.parse({ name: "a", description: "A skill.", trigger });
const phrases = fc.uniqueArray(fc.constantFrom("a", "A", "b", "c", "d", "e"));
const triggers = fc.record({ patterns: phrases, examples: phrases });
const folded = (texts) => new Set(texts.map((text) => text.toLowerCase()));

test("after any merges, undone in any order, each channel has its own triggers and those of the merges that stand", () => {
  const merges = fc.array(fc.record({ brought: triggers, turn: fc.nat() }), { maxLength: 5 });
  fc.assert(
    fc.property(triggers, fc.option(triggers), merges, (stable, draft, drawn) => {
      const start = { stable: skill(stable), ...(draft && { draft: skill(draft) }) };
      let versions = start;
      const standing = [];
      const claims = () => standing.map((merge) => merge.claims);
      for (const merge of drawn) {
        const added = addTriggers(versions, merge.brought, claims());
        versions = added.versions;
        standing.push({ ...merge, claims: added.claims });
      }
      standing.sort((a, b) => a.turn - b.turn);
      while (standing.length > 0) {
        versions = removeTriggers(versions, standing.pop().claims, claims());
        for (const channel of Object.keys(start)) {
          const expected = [start[channel].trigger, ...standing.map(({ brought }) => brought)];
          expect(folded(versions[channel].trigger.examples)).toEqual(
            folded(expected.flatMap(({ examples }) => examples)),
          );
        }
      }
      expect(versions).toEqual(start);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("what an author had put in a draft stays once that draft is published", () => {
  const before = { stable: skill({}), draft: skill({ patterns: ["mine"] }) };
  const { versions, claims } = addTriggers(before, { patterns: ["mine", "moved"], examples: [] }, []);
  expect(removeTriggers({ stable: versions.draft }, claims, []).stable.trigger.patterns).toEqual(["mine"]);
});
