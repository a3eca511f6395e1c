import { randomBytes } from "node:crypto";
import type OAuth2Server from "@node-oauth/oauth2-server";
import type { SignInServices } from "@/lib/access/clients/consent-request";
import { endSignIn } from "@/lib/access/clients/end-sign-ins";
import { LIFETIMES } from "@/lib/access/clients/limits";
import { signedInCaller } from "@/lib/access/clients/signed-in-caller";
import { TRANSACTION_LIMITS } from "@/lib/access/commit-change";
import { hashCredential, newCredential } from "@/lib/access/credentials";
import type { Prisma } from "@/lib/platform/database/db";
import { type Message, say } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { resourceNamed } from "./addresses";
import { authenticateClient } from "./find-client";
import { GRANT_TYPES } from "./metadata";
import { oauthError } from "./oauth-error";
import type { Fields } from "./read-fields";

type Row = Prisma.ClientSignInGetPayload<object>;
type Model = Omit<
  OAuth2Server.AuthorizationCodeModel & OAuth2Server.RefreshTokenModel,
  "getAccessToken" | "saveAuthorizationCode"
>;

/** The library would judge by its own clock. Lifetimes are checked here, by the platform's. */
const NEVER = new Date(8.64e15);

/** What a refresh token shares with the others of its sign-in. */
export function familyOf(refreshToken: string): string {
  return refreshToken.split(".")[0] ?? "";
}

/** Our storage, as the library asks for it during one token request. Its `user` is the sign-in's row. */
export function tokenModel(services: SignInServices, fields: Fields, issuer: string): Model {
  const { db, now } = services;
  const inMs = (ms: number): Date => new Date(now().getTime() + ms);
  let client: OAuth2Server.Client;

  async function findSignIn(where: Prisma.ClientSignInWhereInput, unknown: Message): Promise<Row> {
    const row = await db.clientSignIn.findFirst({
      where: { ...where, clientId: client.id, expiresAt: { gt: now() } },
    });
    const caller = row && (await signedInCaller(services, row.id));
    if (!row || caller === "ended") throw oauthError("invalid_grant", unknown);
    if (caller === "unvouched") throw new Refusal(503, "auth.unvouched", { retryAfterSeconds: 60 });
    if (fields.resource && resourceNamed(fields.resource, issuer)?.path !== row.resource)
      throw oauthError("invalid_target", say("oauth.other_resource", { resource: issuer + row.resource }));
    return row;
  }

  /** Two hold it, and nothing tells which is the thief. */
  async function endForReuse({ id }: Row, what: "code" | "refresh token"): Promise<never> {
    await endSignIn(services, id, `${what} used twice`);
    throw oauthError("invalid_grant", say(what === "code" ? "oauth.code_reused" : "oauth.refresh_reused"));
  }

  /** False if another request has had this turn. The old token ends only as the new ones begin. */
  function rotate(
    { id, clientId, refreshHash }: Row,
    accessToken: string,
    refreshToken: string,
  ): Promise<boolean> {
    return db.$transaction(async (tx) => {
      const { count } = await tx.clientSignIn.updateMany({
        where: { id, refreshHash },
        data: {
          familyHash: hashCredential(familyOf(refreshToken)),
          refreshHash: hashCredential(refreshToken),
          refreshedAt: now(),
          expiresAt: inMs(LIFETIMES.signIn),
        },
      });
      if (count === 0) return false;
      const token = { hash: hashCredential(accessToken), signInId: id, expiresAt: inMs(LIFETIMES.access) };
      await tx.accessToken.create({ data: token });
      await tx.mcpClient.update({ where: { id: clientId }, data: { keptUntil: inMs(LIFETIMES.client) } });
      return true;
    }, TRANSACTION_LIMITS);
  }

  return {
    async getClient(id, secret) {
      client = { id: (await authenticateClient(services, id, secret)).id, grants: GRANT_TYPES };
      return client;
    },
    async getAuthorizationCode(code) {
      // Once it has expired, a code that someone finds in a browser's history ends nothing.
      const where = { codeHash: hashCredential(code), createdAt: { gt: inMs(-LIFETIMES.code) } };
      const row = await findSignIn(where, say("oauth.bad_code"));
      // OAuth 2.1 lets a client with PKCE leave it out, and the library does not.
      if (fields.redirect_uri && fields.redirect_uri !== row.redirectUri)
        throw oauthError("invalid_grant", say("oauth.other_redirect_uri"));
      const pkce = { codeChallenge: row.challenge, codeChallengeMethod: "S256" };
      return { authorizationCode: code, expiresAt: NEVER, redirectUri: "", client, user: row, ...pkce };
    },
    async revokeAuthorizationCode({ user }) {
      const where = { id: user.id, isCodeUsed: false };
      const { count } = await db.clientSignIn.updateMany({ where, data: { isCodeUsed: true } });
      return count === 1 || endForReuse(user as Row, "code");
    },
    async getRefreshToken(refreshToken) {
      const where = { familyHash: hashCredential(familyOf(refreshToken)) };
      const row = await findSignIn(where, say("oauth.bad_refresh_token"));
      if (row.refreshHash !== hashCredential(refreshToken)) await endForReuse(row, "refresh token");
      return { refreshToken, client, user: row };
    },
    // `saveToken` does it, in the commit that stores the next one.
    revokeToken: () => Promise.resolve(true),
    generateAccessToken: () => Promise.resolve(newCredential("access").secret),
    generateRefreshToken(_client, row) {
      const family = row.refreshHash ? familyOf(fields.refresh_token ?? "") : newCredential("refresh").secret;
      return Promise.resolve(`${family}.${randomBytes(24).toString("hex")}`);
    },
    async saveToken(token, _client, user) {
      const row = user as Row;
      if (!(await rotate(row, token.accessToken, token.refreshToken as string)))
        await endForReuse(row, row.refreshHash ? "refresh token" : "code");
      return { ...token, accessToken: token.accessToken, client, user };
    },
  };
}
