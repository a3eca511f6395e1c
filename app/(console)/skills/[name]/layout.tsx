import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { OpenRequests } from "@/app/(console)/requests/open-requests";
import { ExecutorNotice } from "@/app/(console)/skills/executor-notice";
import { DeprecationBanner } from "@/components/releases/deprecation/deprecation-banner";
import { ManagedMarks } from "@/components/repository/managed-marks";
import { ManagedNotice } from "@/components/repository/managed-notice";
import { ServedNotice } from "@/components/skills/served-notice";
import { SkillHeader } from "@/components/skills/skill-header";
import { OwnedBy } from "@/components/teams/owned-by";
import { getDeprecation } from "@/lib/releases/get-deprecation";
import { listRollouts } from "@/lib/releases/views/list-rollouts";
import { listManaged } from "@/lib/repository/list-managed";
import { getSkill } from "@/lib/skills/get-skill";
import { isAnotherTeams, loadOutline } from "./load-outline";
import { Outline } from "./outline";

type Props = { params: Promise<{ name: string }>; children: ReactNode };

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).name };
}

export default async function SkillLayout({ params, children }: Props): Promise<ReactNode> {
  const outline = await loadOutline((await params).name);
  if (await isAnotherTeams(outline.name)) return <Outline skill={outline} />;
  const { document, state, channels } = await load(getSkill, await params);
  const [rollouts, deprecation] = await Promise.all([
    load(listRollouts, { skill: document.name }),
    load(getDeprecation, { name: document.name }),
  ]);
  const managed = await load(listManaged, { kind: "skill", names: [document.name] });
  return (
    <OwnedBy thing={{ name: outline.name, team: outline.team }}>
      <ManagedMarks marks={managed.items}>
        <SkillHeader
          name={document.name}
          kind={document.serve_as?.kind}
          team={outline.team}
          state={state}
          channels={channels}
          rollouts={rollouts.items}
          isMerged={deprecation.redirect?.merged}
        />
        <ManagedNotice name={document.name} />
        <DeprecationBanner name={document.name} {...deprecation} />
        {document.serve_as && <ServedNotice {...document.serve_as} />}
        <ExecutorNotice name={document.name} />
        <OpenRequests skill={document.name} />
        {children}
      </ManagedMarks>
    </OwnedBy>
  );
}
