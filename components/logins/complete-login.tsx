"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { completeMyLoginAction } from "@/app/logins/actions";
import { EntryPage } from "@/components/sign-in/entry-page";
import type { ActionResult } from "@/components/ui/action-result";
import { LinkButton } from "@/components/ui/link-button";
import { UNREACHABLE } from "@/components/ui/use-action";
import type { Login } from "@/lib/connectors/logins/list-logins";
import { LoginAdded } from "./login-added";

export function CompleteLogin({ id, email }: { id: string; email: string }): ReactNode {
  const [result, setResult] = useState<ActionResult<Login>>();
  // An id works once, and React may run an effect twice.
  const sent = useRef<string>(undefined);
  useEffect(() => {
    if (sent.current === id) return;
    sent.current = id;
    completeMyLoginAction({ id }).then(setResult, () => setResult(UNREACHABLE));
  }, [id]);

  if (!result) return <EntryPage title="Signing you in" description="This takes a moment." />;
  if (result.ok) return <LoginAdded login={result.value} email={email} />;
  return (
    <EntryPage
      title="Nothing was granted"
      description={result.message}
      footer={`Signed in to Skillyard as ${email}`}
    >
      <LinkButton href="/account">See your logins</LinkButton>
    </EntryPage>
  );
}
