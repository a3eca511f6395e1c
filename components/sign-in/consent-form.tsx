"use client";

import { type ReactNode, useState } from "react";
import { answerConsentAction } from "@/app/consent/actions";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DefinitionList } from "@/components/ui/definition-list";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { useAction } from "@/components/ui/use-action";
import type { Consent } from "@/lib/access/clients/get-consent";
import { signOutTo } from "./sign-out";

type Props = { request: string; email: string; consent: Consent };

export function ConsentForm({ request, email, consent }: Props): ReactNode {
  const { client, publisher, returnsTo, isLocal, named, agents } = consent;
  const [chosen, setChosen] = useState<string>();
  const [leaving, setLeaving] = useState(false);
  const agent = agents.find(({ name }) => name === chosen) ?? agents[0];
  const answer = useAction(answerConsentAction, {
    quiet: true,
    refresh: false,
    onSuccess: ({ url }) => {
      setLeaving(true);
      location.assign(url);
    },
  });
  const isBusy = answer.pending || leaving;
  const you = (
    <>
      {email}{" "}
      <button
        type="button"
        className="whitespace-nowrap text-accent underline"
        onClick={() => signOutTo(location.pathname + location.search)}
      >
        Not you?
      </button>
    </>
  );
  const app = (
    <>
      <bdi className="font-medium">{client}</bdi>
      <span className="block text-muted text-xs">
        {publisher ? `Named so by ${publisher}` : "It chose this name itself."}
      </span>
    </>
  );
  return (
    <>
      <DefinitionList
        items={[
          { term: "App", value: app },
          { term: "Returns to", value: <span className="font-medium font-mono">{returnsTo}</span> },
          { term: "Acts as", value: you },
        ]}
      />
      {agent ? (
        <>
          <Field label="Agent" hint={agent.description}>
            <Select
              value={agent.name}
              disabled={agents.length === 1}
              onChange={({ target }) => setChosen(target.value)}
            >
              {agents.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          </Field>
          <p className="wrap-anywhere">
            The app can then use this agent's skills in your name, also those that change things
            {agent.roles.length > 0 && `, with your roles: ${agent.roles.join(", ")}`}.
          </p>
          {isLocal && (
            <Callout tone="warning">
              It runs on your own computer, where any program can take its name.
            </Callout>
          )}
        </>
      ) : (
        <Callout
          tone="warning"
          title={named ? `The agent ${named} is not open to you` : "No agent is open to you"}
        >
          Ask whoever gave you this address to open it, and start again from your app.
        </Callout>
      )}
      {answer.failure && !isBusy && <Callout tone="danger">{answer.failure.message}</Callout>}
      <div className="flex gap-2 *:h-9 *:flex-1">
        <Button disabled={isBusy} onClick={() => answer.run({ request })}>
          {agent ? "Deny" : "Go back to the app"}
        </Button>
        {agent && (
          <Button
            variant="primary"
            pending={isBusy}
            onClick={() => answer.run({ request, agent: agent.name })}
          >
            Allow
          </Button>
        )}
      </div>
    </>
  );
}
