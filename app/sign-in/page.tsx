import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { signedInUser } from "@/app/_server/current-actor";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { returnPath } from "@/app/_server/return-path";
import { EntryPage } from "@/components/sign-in/entry-page";
import { ProviderSignIn } from "@/components/sign-in/provider-sign-in";
import { SignInForm } from "@/components/sign-in/sign-in-form";
import { Callout } from "@/components/ui/callout";
import { setupState } from "@/lib/access/users/setup-links";
import { currentServices } from "@/lib/cli/current-services";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  const params = await readParams(searchParams);
  const next = returnPath(params.next);
  if (await signedInUser()) redirect(next);
  const hasUsers = (await setupState(currentServices().db, "")) === "done";
  return (
    <EntryPage
      title="Sign in"
      description={
        next.startsWith("/consent?")
          ? "An app asks to connect to your account."
          : "Manage what your agents can do."
      }
      footer="Forgot your password? An admin can reset it."
    >
      {!hasUsers && (
        <Callout title="There are no users yet">
          Open the set-up link that Skillyard printed in the terminal.
        </Callout>
      )}
      {currentServices().config.oidc && <ProviderSignIn next={next} error={params.error} />}
      <SignInForm next={next} />
    </EntryPage>
  );
}
