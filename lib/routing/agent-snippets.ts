import { z } from "zod";
import { curlSnippet } from "@/lib/access/agents/snippets/curl-snippet";
import { pythonSnippet } from "@/lib/access/agents/snippets/python-snippet";
import type { SnippetRequest } from "@/lib/access/agents/snippets/snippet-request";
import { typescriptSnippet } from "@/lib/access/agents/snippets/typescript-snippet";
import { verb } from "@/lib/access/verb";
import { consoleOrigin } from "@/lib/platform/console-origin";
import { rule } from "@/lib/platform/message";
import { nameSchema } from "@/lib/platform/text";
import { requiredBy } from "@/lib/skills/schemas/schema";
import { agentCaller } from "./agent-caller";
import type { Catalogue } from "./catalogue";
import type { PublishedSkill } from "./catalogue-skill";
import { authoredInput, placeholderInput } from "./example-input";
import type { RoutingServices } from "./services";
import { findVisible, visibleSkills } from "./visibility";

export const agentSnippetsSchema = z.object({
  skill: z.string().nullable().describe("The skill that they call. Null when the agent has none."),
  skills: z.array(z.string()).describe("The skills that they could call."),
  dry_run: z.boolean().describe("True when the skill writes, so the snippets ask for a dry run."),
  placeholders: z.boolean().describe("True when the input was made from the schema, for lack of an example."),
  curl: z.string(),
  typescript: z.string(),
  python: z.string(),
});

export type AgentSnippets = z.infer<typeof agentSnippetsSchema>;

function needsPlaceholders({ stable: { definition } }: PublishedSkill): boolean {
  return !authoredInput(definition) && requiredBy([definition.input_schema]).length > 0;
}

/** A first call should just work: no earlier call needed, a real input, no write and nothing outside. */
function easiest(catalogue: Catalogue, skills: PublishedSkill[]): PublishedSkill | undefined {
  const wishes: ((skill: PublishedSkill) => boolean)[] = [
    ({ stable }) => stable.definition.depends_on.length === 0,
    (skill) => !needsPlaceholders(skill),
    ({ stable }) => !catalogue.writes(stable.definition),
    ({ stable }) => !stable.definition.capabilities.network?.length,
  ];
  return wishes.reduce((left, wish) => (left.some(wish) ? left.filter(wish) : left), skills)[0];
}

export const getAgentSnippets = verb({
  access: "library:read",
  scope: { agent: "name" },
  input: z.object({
    name: nameSchema,
    skill: nameSchema.optional().describe("If the agent does not have it, another is picked."),
    origin: z
      .url({ protocol: /^https?$/, ...rule("snippet.bad_address") })
      .optional()
      .describe("Where the agent reaches Skillyard."),
  }),
  run: ({ keyring, catalogue, config }: RoutingServices, _actor, input): AgentSnippets => {
    const caller = agentCaller(keyring, input.name, "all");
    const skills = visibleSkills(catalogue, caller);
    const skill = findVisible(catalogue, input.skill ?? "", caller) ?? easiest(catalogue, skills);
    const origin = input.origin ?? consoleOrigin(config);
    const request: SnippetRequest = { api: new URL("/api/v1", origin).href, roles: "" };
    const dryRun = Boolean(skill && catalogue.writes(skill.stable.definition));
    if (skill) {
      const { definition } = skill.stable;
      const example = authoredInput(definition) ?? placeholderInput(definition.input_schema);
      request.call = { skill: skill.name, body: { input: example, ...(dryRun && { dry_run: true }) } };
      const asking = [skill, ...catalogue.bindingOf(definition).restricted];
      const needed = caller.roles.filter((role) =>
        asking.some(({ allowedRoles }) => allowedRoles.includes(role)),
      );
      request.roles = needed.join(",");
    }
    return {
      skill: skill?.name ?? null,
      skills: skills.map(({ name }) => name),
      dry_run: dryRun,
      placeholders: Boolean(skill && needsPlaceholders(skill)),
      curl: curlSnippet(request),
      typescript: typescriptSnippet(request),
      python: pythonSnippet(request),
    };
  },
});
