import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { loadChoices } from "@/app/(console)/skills/load-choices";
import { SkillEditor } from "@/components/skills/editor/skill-editor";
import { PageHeader } from "@/components/ui/page-header";
import { openSkill } from "@/lib/authoring/open-skill";
import { draftFromDemand } from "@/lib/insights/demand/draft-from-demand";
import { pluralize } from "@/lib/platform/pluralize";
import { commaList } from "@/lib/platform/text";
import { documentSchema, type SkillDocument } from "@/lib/skills/document";
import { describeVerdict } from "@/lib/skills/lineage/verdict";

export const metadata: Metadata = { title: "New skill" };

const DEFAULTS = documentSchema.omit({ name: true, description: true }).parse({});
const BLANK: SkillDocument = {
  name: "",
  description: "",
  ...DEFAULTS,
  allowed_agents: [],
  allowed_roles: [],
};

type Start = { initial: SkillDocument; note: string };

async function copyOf(name: string): Promise<Start> {
  const { shown, verdict } = await load(openSkill, { name });
  const fate = verdict ? `, which was ${describeVerdict(verdict)}` : "";
  return {
    initial: { ...shown, name: `${shown.name.slice(0, 59)}_copy`, allowed_agents: [] },
    note: `A copy of ${shown.name} ${shown.version}${fate}. No agent has it until you grant it under Access.`,
  };
}

async function draftFor(requests: string): Promise<Start> {
  const { document, agents, left_out } = await load(draftFromDemand, { requests: commaList(requests) });
  const erased = left_out > 0 ? ` (${left_out} more had been erased)` : "";
  return {
    initial: { ...BLANK, ...document, trigger: { ...BLANK.trigger, ...document.trigger } },
    note:
      `Drafted from ${pluralize(document.trigger.examples.length, "unmet request")}${erased}, in users' own words. ` +
      `Say what it does, add its steps, and grant it to ${agents.join(" and ")} under Access.`,
  };
}

export default async function NewSkillPage(props: { searchParams: SearchParams }): Promise<ReactNode> {
  const { from, requests } = await readParams(props.searchParams);
  let start: Start = {
    initial: BLANK,
    note: "A name and a description are enough to save it. Then give it steps, or code in TypeScript or Python.",
  };
  if (from) start = await copyOf(from);
  else if (requests) start = await draftFor(requests);
  return (
    <>
      <PageHeader
        title="New skill"
        breadcrumb={[{ label: "Skills", href: "/skills" }]}
        description={start.note}
      />
      <SkillEditor key={from ?? requests} initial={start.initial} choices={await loadChoices()} />
    </>
  );
}
