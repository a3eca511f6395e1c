import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentUser } from "@/app/_server/current-actor";
import { perform } from "@/app/_server/perform";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { ConsentForm } from "@/components/sign-in/consent-form";
import { EntryPage } from "@/components/sign-in/entry-page";
import { getConsent } from "@/lib/access/clients/get-consent";

export const metadata: Metadata = { title: "Connect an app" };

export default async function ConsentPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  const { email } = await currentUser();
  const { request = "" } = await readParams(searchParams);
  const consent = await perform(getConsent, { request });
  if (!consent.ok) return <EntryPage title="Nothing to connect" description={consent.message} />;
  return (
    <EntryPage
      title="Connect an app"
      description="Go on only if you have just started this in that app yourself."
      footer={
        <>
          You can disconnect it at any time, under{" "}
          <a href="/account" className="underline">
            your account
          </a>
          .
        </>
      }
    >
      <ConsentForm request={request} email={email} consent={consent.value} />
    </EntryPage>
  );
}
