import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { loadChoices } from "@/app/(console)/skills/load-choices";
import { SkillEditor } from "@/components/skills/editor/skill-editor";
import { openSkill } from "@/lib/authoring/open-skill";
import { isAnotherTeams } from "./load-outline";

type Props = { params: Promise<{ name: string }>; searchParams: SearchParams };

export default async function EditSkillPage({ params, searchParams }: Props): Promise<ReactNode> {
  if (await isAnotherTeams((await params).name)) return null;
  const { version } = await readParams(searchParams);
  const [opened, choices] = await Promise.all([
    load(openSkill, { ...(await params), version }),
    loadChoices(),
  ]);
  return <SkillEditor key={opened.shown.name} opened={opened} initial={opened.shown} choices={choices} />;
}
