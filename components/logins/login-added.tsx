import type { ReactNode } from "react";
import { EntryPage } from "@/components/sign-in/entry-page";
import { LinkButton } from "@/components/ui/link-button";
import type { Login } from "@/lib/connectors/logins/list-logins";

export function LoginAdded({
  login: { connection, agent },
  email,
}: {
  login: Login;
  email: string;
}): ReactNode {
  const user = agent ? `The agent ${agent}` : "The console";
  return (
    <EntryPage
      title="You are signed in"
      description={`${user} can now use ${connection} for you. Close this tab, and try again where you were.`}
      footer={`Signed in to Skillyard as ${email}`}
    >
      <LinkButton href="/account">See your logins</LinkButton>
    </EntryPage>
  );
}
