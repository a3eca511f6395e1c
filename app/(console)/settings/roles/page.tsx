import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RolesTable } from "@/components/settings/access/roles-table";
import { Section } from "@/components/ui/section";

export const metadata: Metadata = { title: "Roles" };

export default function RolesPage(): ReactNode {
  return (
    <Section title="Roles" description="What each role may do, in the console and through the API." flush>
      <RolesTable />
    </Section>
  );
}
