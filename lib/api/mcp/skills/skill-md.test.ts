import { skillEntry } from "@modelcontextprotocol/server/ext/skills";
import fc from "fast-check";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { definitionSchema } from "@/lib/skills/document";
import { portableName, skillMd } from "./skill-md";

const plain = definitionSchema.parse({ name: "plain", description: "Plain." });
const text = fc.oneof(
  fc.string(),
  fc.string({ unit: "binary", maxLength: 1_500, size: "max" }),
  fc.constantFrom("---", "true", "1e3", "~", "- a", "a: b", "'\"", "#", "a\n---\nb", "\uffff"),
);

test("any skill gives a SKILL.md that the SDK accepts, and reads as a full YAML parser does", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.stringMatching(/^[a-zA-Z0-9_-]{1,64}$/),
      text,
      text,
      async (name, description, other) => {
        const definition = {
          ...plain,
          name,
          description,
          instructions: other,
          metadata: { compatibility: other },
        };
        const written = skillMd({ version: "1.0.0", definition });
        const { frontmatter } = await skillEntry(portableName(name), { "SKILL.md": written });
        expect(frontmatter).toEqual(load(written.split(/^---$/m)[1]));
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
