import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentUser } from "@/app/_server/current-actor";
import { load } from "@/app/_server/load";
import { LoginsTable } from "@/components/logins/logins-table";
import { ChangePasswordForm } from "@/components/settings/access/change-password-form";
import { RoleBadge } from "@/components/settings/access/role-badge";
import { SignInsTable } from "@/components/settings/access/sign-ins-table";
import { DefinitionList } from "@/components/ui/definition-list";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import { listOwnSignIns } from "@/lib/access/clients/list-sign-ins";
import { listMyLogins } from "@/lib/connectors/logins/own-logins";

export const metadata: Metadata = { title: "Your account" };

export default async function AccountPage(): Promise<ReactNode> {
  const user = await currentUser();
  return (
    <>
      <PageHeader title="Your account" />
      <Section title="Profile" className="max-w-2xl">
        <DefinitionList
          items={[
            { term: "Name", value: user.name },
            { term: "Email", value: user.email },
            { term: "Role", value: <RoleBadge role={user.role} /> },
            { term: "Added", value: <Time value={user.created_at} /> },
          ]}
        />
      </Section>
      <Section
        title="Connected apps"
        description="They use an agent's skills in your name."
        className="max-w-2xl"
        flush
      >
        <SignInsTable isOwn signIns={(await load(listOwnSignIns, {})).items} />
      </Section>
      <Section
        title="Your logins to services"
        description="Skills use them to act for you there."
        className="max-w-2xl"
        flush
      >
        <LoginsTable isOwn logins={(await load(listMyLogins, {})).items} />
      </Section>
      <Section
        title="Password"
        description="Changing it signs you out everywhere else, and disconnects your apps."
        className="max-w-2xl"
      >
        <ChangePasswordForm />
      </Section>
    </>
  );
}
