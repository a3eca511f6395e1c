import { z } from "zod";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { newCredential } from "@/lib/access/credentials";
import { verb } from "@/lib/access/verb";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { agentsOpenTo, requireRequest, type SignInServices } from "./consent-request";
import { endSignIns } from "./end-sign-ins";
import { limitRate } from "./limit-rate";
import { LIFETIMES, MAX_SIGN_INS_OF_PERSON, RATES } from "./limits";
import { answerAddress } from "./redirect-address";
import { signInEntry, withParties } from "./sign-in";

async function endOldest(change: Change): Promise<void> {
  const oldest = await change.tx.clientSignIn.findMany({
    where: { session: { userId: change.actor.id } },
    orderBy: { id: "desc" },
    skip: MAX_SIGN_INS_OF_PERSON,
  });
  await endSignIns(change, { id: { in: oldest.map(({ id }) => id) } }, "too many sign-ins");
}

/** Gives the address that takes the answer back to the client. With no `agent`, the answer is no. */
export const answerConsent = verb({
  access: "account:edit",
  scope: "own",
  input: z.strictObject({ request: z.string(), agent: nameSchema.optional() }),
  run: async (services: SignInServices, actor, { request, agent: name }): Promise<{ url: string }> => {
    await limitRate(services, RATES.consent, actor.id);
    return commitChange(services, actor, "access", async (change) => {
      const { tx, at, audit } = change;
      const asked = await requireRequest(services, tx, request);
      const { sessionId, agents } = await agentsOpenTo(services.keyring, tx, actor, asked);
      await tx.consentRequest.deleteMany({ where: { id: request } });
      if (!name) return { url: answerAddress(asked, { error: "access_denied" }) };
      const agent = agents.find((open) => open.name === name);
      if (!agent) throw new Refusal(403, "consent.closed", { name });
      const code = newCredential("code");
      const { client, resource, redirectUri, challenge } = asked;
      const row = await tx.clientSignIn.create({
        data: {
          clientId: client.id,
          sessionId,
          agentId: agent.id,
          resource,
          redirectUri,
          challenge,
          codeHash: code.hash,
          createdAt: at,
          expiresAt: new Date(at.getTime() + LIFETIMES.code),
        },
        include: withParties,
      });
      audit({ action: "user.client_allowed", subject: actor.name, after: signInEntry(row) });
      await endOldest(change);
      return { url: answerAddress(asked, { code: code.secret }) };
    });
  },
});
