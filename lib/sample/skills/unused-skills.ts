import type { Named } from "@/lib/sample/story/choose-names";
import type { SkillDocumentInput } from "@/lib/skills/document";
import { orderStatus } from "./order-skills";
import { query } from "./parts";

/** One zombie of each kind: no agent may use it; never offered; offered, but another is chosen. */
export function unusedSkills(named: Named): SkillDocumentInput[] {
  return [
    {
      name: named("export_ledger"),
      description: "Exports the ledger for the old accounting system.",
      owner: "Finance",
      tags: ["reports"],
      steps: [query(named, "ledger", "SELECT id, total FROM orders ORDER BY id DESC LIMIT 20")],
    },
    {
      name: named("office_holidays"),
      description: "Lists public holidays, when headquarters closes.",
      owner: "People",
      tags: ["policies"],
      allowed_agents: [named("back_office")],
      trigger: { examples: ["Upcoming public holidays", "Headquarters closing dates"] },
      result: { closed: ["1 January", "1 May", "25 December"] },
    },
    {
      ...orderStatus(named),
      name: named("order_lookup"),
      description: "Looks up an order and its status in the old shop system.",
      owner: "Platform",
      trigger: { examples: ["Look up my order", "Any news on my order?"] },
      examples: [],
      tests: [],
    },
  ];
}
