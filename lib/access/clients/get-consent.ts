import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { agentsOpenTo, requireRequest, type SignInServices } from "./consent-request";
import { limitRate } from "./limit-rate";
import { RATES } from "./limits";
import { isLoopback } from "./redirect-address";
import { publisherOf } from "./sign-in";

export type Consent = {
  client: string;
  /** The host that vouches for the name. Without one, the client chose its name freely. */
  publisher: string | null;
  returnsTo: string;
  isLocal: boolean;
  /** The agent that the client's address names. */
  named?: string;
  agents: { name: string; description: string; roles: string[] }[];
};

export const getConsent = verb({
  access: "account:edit",
  scope: "own",
  input: z.object({ request: z.string().default("") }),
  run: async (services: SignInServices, actor, { request }): Promise<Consent> => {
    const { db, keyring } = services;
    await limitRate(services, RATES.consent, actor.id);
    const asked = await requireRequest(services, db, request);
    const { agents } = await agentsOpenTo(keyring, db, actor, asked);
    const rows = await db.agent.findMany({ where: { id: { in: agents.map(({ id }) => id) } } });
    const descriptions = new Map(rows.map(({ id, description }) => [id, description]));
    const back = new URL(asked.redirectUri);
    return {
      client: asked.client.name,
      publisher: publisherOf(asked.client.id),
      returnsTo: back.host,
      isLocal: isLoopback(back),
      named: asked.agent,
      agents: agents.map(({ id, name, roles }) => ({ name, roles, description: descriptions.get(id) ?? "" })),
    };
  },
});
