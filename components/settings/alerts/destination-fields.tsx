"use client";

import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { Select } from "@/components/ui/select";
import { ALERT_TYPES, type AlertType } from "@/lib/alerts/alert-types";
import type { Destination } from "@/lib/alerts/destinations/destination";
import { EVENT_LABELS } from "./alert-labels";

export type Draft = {
  type: Destination["type"];
  url: string;
  connection: string;
  to: string;
  events: AlertType[];
};

/** The fields of its own type. An empty URL keeps the stored one. */
export function inputOf({ type, url, connection, to, events }: Draft): Partial<Omit<Draft, "type">> {
  return type === "webhook"
    ? { events, url: url || undefined }
    : { events, connection: connection || undefined, to };
}

type Props = {
  draft: Draft;
  onChange: (changes: Partial<Draft>) => void;
  errorAt: (path: string) => string | undefined;
  /** The names of the email connections. */
  mailers: string[];
  storedHost?: string | null;
};

function WebhookFields({ draft, onChange, errorAt, storedHost }: Props): ReactNode {
  const hint = storedHost
    ? `Leave it empty to keep the one at ${storedHost}.`
    : "A Slack incoming webhook, or your own receiver. It is stored encrypted, and not shown again.";
  return (
    <Field label="URL" hint={hint} error={errorAt("url")}>
      <Input
        type="url"
        autoComplete="off"
        spellCheck={false}
        placeholder={storedHost ? "Unchanged" : "https://hooks.slack.com/services/…"}
        value={draft.url}
        onChange={({ target }) => onChange({ url: target.value })}
      />
    </Field>
  );
}

function EmailFields({ draft, onChange, errorAt, mailers }: Props): ReactNode {
  return (
    <>
      {mailers.length === 0 && (
        <Callout tone="warning">
          There is no email connection yet. Add one under{" "}
          <Link href="/connections" className="link">
            Connections
          </Link>{" "}
          first.
        </Callout>
      )}
      <Field label="Email connection" error={errorAt("connection")}>
        <Select value={draft.connection} onChange={({ target }) => onChange({ connection: target.value })}>
          {!mailers.includes(draft.connection) && <option value={draft.connection}>Pick one</option>}
          {mailers.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </Field>
      <Field label="To" hint="With commas between several addresses." error={errorAt("to")}>
        <Input
          autoComplete="off"
          placeholder="on-call@example.com"
          value={draft.to}
          onChange={({ target }) => onChange({ to: target.value })}
        />
      </Field>
    </>
  );
}

export function DestinationFields(props: Props): ReactNode {
  const { draft, onChange, errorAt } = props;
  const toggle = (type: AlertType, isOn: boolean): void =>
    onChange({ events: isOn ? [...draft.events, type] : draft.events.filter((other) => other !== type) });
  return (
    <>
      {draft.type === "webhook" ? <WebhookFields {...props} /> : <EmailFields {...props} />}
      <fieldset>
        <legend className="mb-2 font-medium">Events</legend>
        <div className="grid gap-2 sm:grid-cols-2">
          {ALERT_TYPES.map((type) => (
            <Checkbox
              key={type}
              label={EVENT_LABELS[type]}
              checked={draft.events.includes(type)}
              onCheckedChange={(isOn) => toggle(type, isOn)}
            />
          ))}
        </div>
        {errorAt("events") && (
          <p role="alert" className="mt-1.5 text-danger text-xs">
            {errorAt("events")}
          </p>
        )}
      </fieldset>
    </>
  );
}
