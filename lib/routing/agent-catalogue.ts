import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import { verb } from "@/lib/access/verb";
import { inWords } from "@/lib/platform/message";
import { pageOf, pageSchema } from "@/lib/platform/paging";
import { commaList, nameSchema, plainText } from "@/lib/platform/text";
import { APPROVALS, EFFECTS, SKILL_KINDS } from "@/lib/skills/document";
import { agentCaller } from "./agent-caller";
import type { Catalogue } from "./catalogue";
import type { CatalogueSkill } from "./catalogue-skill";
import type { RoutingServices } from "./services";
import { type Hidden, whyHidden } from "./visibility";

const REASONS = {
  archived: inWords("hidden.archived"),
  disabled: inWords("hidden.disabled"),
  unpublished: inWords("hidden.unpublished"),
  not_granted: inWords("hidden.not_granted"),
  across_sample: inWords("hidden.across_sample"),
  successor_hidden: inWords("hidden.successor_hidden"),
};

const entrySchema = z.object({
  name: z.string(),
  team: z.string(),
  description: z.string().describe("Of the published version, like the next four."),
  kind: z.enum(SKILL_KINDS).nullable(),
  version: z.string().nullable(),
  effect: z.enum(EFFECTS).nullable(),
  approval: z.enum(APPROVALS).nullable(),
  hidden: z
    .object({
      reason: z.enum([
        "archived",
        "disabled",
        "unpublished",
        "not_granted",
        "across_sample",
        "missing_role",
        "successor_hidden",
      ]),
      message: z.string(),
      roles: z.array(z.string()).describe("For missing_role: the user needs one of these."),
    })
    .nullable(),
});

export const agentCatalogueSchema = z.object({
  items: z.array(entrySchema),
  total: z.int().describe("How many skills pass the filters."),
  visible: z.int().describe("How many the agent sees, whatever the filters."),
  hidden: z.int(),
  roles: z.array(z.string()).describe("The roles that counted: those that the agent was given."),
  page: z.int(),
  limit: z.int(),
});

export type CatalogueEntry = z.infer<typeof entrySchema>;
export type AgentCatalogue = z.infer<typeof agentCatalogueSchema>;

function explain(hidden: Hidden, name: string, { agent }: Caller): CatalogueEntry["hidden"] {
  if (hidden.reason !== "missing_role") return { ...hidden, message: REASONS[hidden.reason], roles: [] };
  const { reason, skill, roles } = hidden;
  const canClaim = roles.some((role) => agent.roles.includes(role));
  const message = inWords("hidden.missing_role", {
    isOwn: skill === name,
    skill,
    roles: roles.join(" or "),
    canClaim,
  });
  return { reason, roles, message };
}

function mentions({ name, stable }: CatalogueSkill, words: string[]): boolean {
  if (words.length === 0) return true;
  const { description = "", tags = [] } = stable?.definition ?? {};
  const text = [name, description, ...tags].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

function summarise(
  catalogue: Catalogue,
  { name, team, stable }: CatalogueSkill,
): Omit<CatalogueEntry, "hidden"> {
  if (!stable)
    return { name, team, description: "", kind: null, version: null, effect: null, approval: null };
  const { effect, approval } = catalogue.bindingOf(stable.definition);
  const { description, serve_as } = stable.definition;
  return {
    name,
    team,
    description,
    kind: serve_as?.kind ?? "tool",
    version: stable.version,
    effect,
    approval,
  };
}

/** The skills that the agent sees come first, then the others with why they are hidden. */
export const getAgentCatalogue = verb({
  access: "library:read",
  scope: "open",
  input: z.object({
    name: nameSchema,
    roles: z.string().transform(commaList).optional().describe("The user's roles, comma-separated."),
    show: z.enum(["all", "visible", "hidden"]).default("all"),
    q: plainText(200).toLowerCase().optional(),
    limit: z.coerce.number().int().min(1).max(1_000).default(50),
    page: pageSchema,
  }),
  run: (
    { keyring, catalogue }: RoutingServices,
    _actor,
    { name, roles = [], show, q, limit, page },
  ): AgentCatalogue => {
    const caller = agentCaller(keyring, name, roles);
    const judged = catalogue.all().map((skill) => ({ skill, why: whyHidden(catalogue, skill, caller) }));
    const visible = judged.filter(({ why }) => !why);
    const hidden = judged.filter(({ why }) => why);
    const words = q ? q.split(/\s+/) : [];
    const matches = { all: [...visible, ...hidden], visible, hidden }[show].filter(({ skill }) =>
      mentions(skill, words),
    );
    return {
      items: pageOf(matches, { page, limit }).map(({ skill, why }) => ({
        ...summarise(catalogue, skill),
        hidden: why ? explain(why, skill.name, caller) : null,
      })),
      total: matches.length,
      visible: visible.length,
      hidden: hidden.length,
      roles: caller.roles,
      page,
      limit,
    };
  },
});
