"use client";

import { signIn } from "next-auth/react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";

const PROBLEMS = new Map([
  ["NoEmail", "Your provider did not give an email address. Ask an admin to allow the email scope."],
  ["UnverifiedEmail", "Your provider has not verified your email address. Verify it there, and try again."],
  ["NoAccount", "No user here has your email address. Ask an admin to add you."],
]);
const OTHER_PROBLEM =
  "Single sign-on did not finish. Try again. If it keeps failing, the server's log has the cause.";

export function ProviderSignIn({ next, error }: { next: string; error?: string }): ReactNode {
  const [leaving, setLeaving] = useState(false);
  const start = (): void => {
    setLeaving(true);
    signIn("oidc", { callbackUrl: next }).catch(() => setLeaving(false));
  };
  return (
    <>
      {error && <Callout tone="danger">{PROBLEMS.get(error) ?? OTHER_PROBLEM}</Callout>}
      <Button pending={leaving} onClick={start}>
        Use single sign-on
      </Button>
      <p className="text-center text-muted text-xs">or</p>
    </>
  );
}
