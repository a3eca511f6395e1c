import { hash, randomUUID } from "node:crypto";
import { answerConsent } from "@/lib/access/clients/answer-consent";
import { findSessionUser } from "@/lib/access/users/find-session-user";
import { openSession } from "@/lib/access/users/sign-in";
import { actorOf } from "@/lib/access/users/user";
import { postMcp } from "./mcp-clients";
import type { TestServer } from "./server";

export const BACK = "https://app.example/callback";
export const VERIFIER = "v".repeat(43);

export const WHO_AM_I = { name: "who_am_i", result: { id: "{{ user.id }}", roles: "{{ user.roles }}" } };

const given = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

/** Each step of a sign-in by hand. The person's part runs the verb of the consent page. */
export function signInLab(server: Pick<TestServer, "url" | "services">) {
  const answerOf = async (response) => ({
    status: response.status,
    headers: response.headers,
    body: await response.json().catch(() => undefined),
  });
  const post = async (path, fields, headers = {}) =>
    answerOf(await fetch(`${server.url}/oauth/${path}`, { method: "POST", headers, body: given(fields) }));

  const lab = {
    post,
    register: async (fields = {}, headers = {}) => {
      const metadata = { client_name: "App", redirect_uris: [BACK], token_endpoint_auth_method: "none" };
      const body = JSON.stringify({ ...metadata, ...fields });
      return answerOf(await fetch(`${server.url}/oauth/register`, { method: "POST", headers, body }));
    },
    actorIn: async (claim) =>
      actorOf({ ...(await findSessionUser(server.services, claim)), session: claim.session }),
    /** A new user with no console role, in a session that a password opened. */
    person: async (email = `${randomUUID()}@example.com`) => {
      const data = { email, name: "Someone", role: "none", passwordHash: "" };
      const { id } = await server.services.db.user.create({ data });
      return lab.actorIn({ id, epoch: 0, session: await openSession(server.services, id) });
    },
    address: (fields) =>
      `${server.url}/oauth/authorize?${given({
        response_type: "code",
        redirect_uri: BACK,
        code_challenge: hash("sha256", VERIFIER, "base64url"),
        code_challenge_method: "S256",
        ...fields,
      })}`,
    authorize: async (fields) => answerOf(await fetch(lab.address(fields), { redirect: "manual" })),
    requestAt: async (address) => {
      const response = await fetch(address, { redirect: "manual" });
      if (response.status !== 302) throw new Error(await response.text());
      return new URL(response.headers.get("location")).searchParams.get("request");
    },
    consent: async (actor, agent, address) =>
      (await answerConsent(server.services, actor, { request: await lab.requestAt(address), agent })).url,
    /** The fields of a token request that would succeed. */
    code: async (actor, agent, fields = {}) => {
      const client_id = fields.client_id ?? (await lab.register()).body.client_id;
      const back = await lab.consent(actor, agent, lab.address({ client_id, ...fields }));
      const code = new URL(back).searchParams.get("code");
      return {
        grant_type: "authorization_code",
        client_id,
        code,
        code_verifier: VERIFIER,
        redirect_uri: BACK,
      };
    },
    signIn: async (actor, agent, fields = {}) => {
      const exchange = await lab.code(actor, agent, fields);
      return { client_id: exchange.client_id, ...(await post("token", exchange)).body };
    },
    refresh: ({ client_id, refresh_token }, more = {}) =>
      post("token", { grant_type: "refresh_token", client_id, refresh_token, ...more }),
    mcp: async ({ access_token }, method, params, headers = {}) =>
      answerOf(
        await postMcp(server.url, method, params, { authorization: `Bearer ${access_token}`, ...headers }),
      ),
    /** The user as a skill sees them, or else the status of the refusal. */
    whoIs: async (tokens, headers = {}) => {
      const { status, body } = await lab.mcp(
        tokens,
        "tools/call",
        { name: WHO_AM_I.name, arguments: {} },
        headers,
      );
      return status === 200 ? body.result.structuredContent : status;
    },
  };
  return lab;
}
