import type { Metadata } from "next";
import type { ReactNode } from "react";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { EntryPage } from "@/components/sign-in/entry-page";
import { SetupForm } from "@/components/sign-in/setup-form";
import { LinkButton } from "@/components/ui/link-button";
import { SETUP_REFUSALS } from "@/lib/access/users/complete-setup";
import { setupState } from "@/lib/access/users/setup-links";
import { currentServices } from "@/lib/cli/current-services";
import { readStatus } from "@/lib/insights/overview/sample-status";

export const metadata: Metadata = { title: "Set up" };

export default async function SetupPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  const { token = "" } = await readParams(searchParams);
  const { db, now } = currentServices();
  const state = await setupState(db, token);
  if (state === "open") {
    const sample = await readStatus(db, now());
    return (
      <EntryPage
        title="Create the first admin"
        description="This link works once. You can add your team afterwards."
      >
        <SetupForm token={token} offersSample={sample.state === "none"} />
      </EntryPage>
    );
  }
  return (
    <EntryPage
      title={state === "done" ? "Already set up" : "This link is not valid"}
      description={SETUP_REFUSALS[state].message}
    >
      <LinkButton href="/sign-in">Go to sign-in</LinkButton>
    </EntryPage>
  );
}
