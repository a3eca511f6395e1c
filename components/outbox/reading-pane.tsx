"use client";

import { type ReactNode, useState } from "react";
import { DefinitionList } from "@/components/ui/definition-list";
import { Link } from "@/components/ui/link";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Time } from "@/components/ui/time";
import type { OutboxMessage } from "@/lib/connectors/outbox/outbox-message";
import { AttachmentButton } from "./attachment-button";
import { HtmlBody } from "./html-body";

const FORMATS = [
  { value: "html", label: "HTML" },
  { value: "text", label: "Plain text" },
] as const;

function Origin({ skill, connection, call_id }: OutboxMessage): ReactNode {
  return (
    <>
      <Link href={skill ? `/skills/${skill}` : "/settings/alerts"} className="link">
        {skill || "Alerts"}
      </Link>{" "}
      through{" "}
      <Link href={`/connections?connection=${connection}`} className="link">
        {connection}
      </Link>
      {call_id && (
        <>
          {" · "}
          <Link href={`/calls/${call_id}`} className="link">
            See the call
          </Link>
        </>
      )}
    </>
  );
}

export function ReadingPane({ message }: { message: OutboxMessage }): ReactNode {
  const { id, subject, text, html, attachments } = message;
  const [format, setFormat] = useState<"html" | "text">("html");
  const addresses = Object.entries({
    From: [message.from],
    To: message.to,
    Cc: message.cc,
    "Reply to": message.reply_to,
  });
  return (
    <article aria-label="Message" className="flex flex-col gap-4 p-5">
      <h2 className="wrap-anywhere font-semibold text-lg">{subject || "No subject"}</h2>
      <DefinitionList
        className="gap-y-1 border-b pb-4"
        items={[
          ...addresses.flatMap(([term, list]) => (list.length > 0 ? { term, value: list.join(", ") } : [])),
          { term: "Date", value: <Time exact value={message.at} /> },
          { term: "Sent by", value: <Origin {...message} /> },
        ]}
      />
      {attachments.length > 0 && (
        <ul aria-label="Attachments" className="flex flex-wrap gap-2">
          {[...attachments.entries()].map(([index, { filename, size }]) => (
            <li key={index} className="max-w-full">
              <AttachmentButton id={id} index={index} filename={filename} size={size} />
            </li>
          ))}
        </ul>
      )}
      {html && text && (
        <SegmentedControl label="Format" options={FORMATS} value={format} onChange={setFormat} />
      )}
      {html && format === "html" ? (
        <HtmlBody html={html} />
      ) : (
        <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>
      )}
    </article>
  );
}
