import { Lock } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentActor } from "@/app/_server/current-actor";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { EmptyState } from "@/components/ui/empty-state";
import { LinkButton } from "@/components/ui/link-button";
import { PERMISSIONS, type Permission } from "@/lib/access/permissions";
import { whyNot } from "@/lib/access/why-not";

export const metadata: Metadata = { title: "No access" };

export default async function NoAccessPage(props: { searchParams: SearchParams }): Promise<ReactNode> {
  const { role } = await currentActor();
  const { needs = "" } = await readParams(props.searchParams);
  const reason = Object.hasOwn(PERMISSIONS, needs) ? whyNot(role, needs as Permission)?.message : undefined;
  return (
    <EmptyState
      as="h1"
      icon={<Lock />}
      title="You don't have access to that page"
      description={`${reason ?? ""} Your role is ${role}. An admin can change it under Settings.`}
      action={<LinkButton href="/">Go to the overview</LinkButton>}
    />
  );
}
