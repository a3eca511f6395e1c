import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentActor } from "@/app/_server/current-actor";
import { load } from "@/app/_server/load";
import { AddUser } from "@/components/settings/access/add-user";
import { UsersTable } from "@/components/settings/access/users-table";
import { Restricted } from "@/components/shell/restricted";
import { Section } from "@/components/ui/section";
import { listUsers } from "@/lib/access/users/list-users";
import { whyNot } from "@/lib/access/why-not";

export const metadata: Metadata = { title: "Users" };

export default async function UsersPage(): Promise<ReactNode> {
  const reason = whyNot((await currentActor()).role, listUsers.access)?.message;
  return (
    <Section
      title="Users"
      description="The people who can sign in to this console, or to MCP clients."
      actions={<AddUser />}
      flush
    >
      {reason ? <Restricted reason={reason} /> : <UsersTable users={(await load(listUsers, {})).items} />}
    </Section>
  );
}
