import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { CallActions } from "@/components/calls/call-actions";
import { CallDetails } from "@/components/calls/call-details";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { getCall } from "@/lib/calls/get-call";

export const metadata: Metadata = { title: "Call" };

type Props = { params: Promise<{ id: string }>; searchParams: SearchParams };

export default async function CallPage({ params, searchParams }: Props): Promise<ReactNode> {
  const call = await load(getCall, await params);
  const { step } = await readParams(searchParams);
  return (
    <>
      <PageHeader
        title={`Call to ${call.skill}`}
        breadcrumb={[{ label: "Calls", href: "/calls" }]}
        actions={<CallActions call={call} />}
      />
      <Card className="p-4 sm:p-5">
        <CallDetails call={call} step={step} />
      </Card>
    </>
  );
}
