import { randomUUID } from "node:crypto";
import { z } from "zod";
import { can } from "@/lib/access/permissions";
import { demand, verb } from "@/lib/access/verb";
import { withDeadline } from "@/lib/platform/deadline";
import { toFailure } from "@/lib/platform/failure";
import { say } from "@/lib/platform/message";
import { parseInput } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { unreadableConnection } from "./choose-connection";
import type { NoteTokens } from "./connector";
import { requireConnection } from "./get-connection";
import { keepSecrets } from "./keep-secrets";
import { type ConnectionSettings, connectionSettingsSchema } from "./kinds";
import { consoleHolder, type Holder } from "./logins/holder";
import { asPersonal } from "./logins/personal";
import { testSignIn } from "./logins/test-sign-in";
import { withRealFolders } from "./mcp/command/check-folders";
import { isCommand } from "./mcp/settings";
import type { OpenConnection } from "./open-connection";
import type { ConnectorServices } from "./services";

export const connectionTestSchema = z.object({
  ok: z.boolean(),
  message: z.string(),
  detail: z.string().optional().describe("What the other side said, when the test failed."),
});

export type ConnectionTest = z.output<typeof connectionTestSchema>;

function isEmbedded(settings: ConnectionSettings): boolean {
  return settings.type === "sql" && settings.embedded === true;
}

/** It goes round the circuit breaker, since a test is how an operator sees that a service is back. */
async function probe(
  services: ConnectorServices,
  connection: string,
  shared: OpenConnection,
  isAdmin: boolean,
  tester?: Holder,
): Promise<ConnectionTest> {
  const { spending, connections } = services;
  const own = await connections.openFor(connection, shared, tester);
  const { client, scrub, settings } = own ?? shared;
  const signedOut = own ? undefined : asPersonal(connection, settings);
  const noteTokens: NoteTokens = (model, reading) =>
    spending.record({
      purpose: "test",
      agent: null,
      user: null,
      skill: null,
      connection,
      settings,
      model,
      ...reading,
    });
  // An embedded database may have to be created first, a local model loaded, and a command's package fetched.
  const ms = isEmbedded(settings) || settings.type === "model" || isCommand(settings) ? 90_000 : 15_000;
  try {
    return {
      ok: true,
      message: scrub(
        await withDeadline({ ms, whyLate: (ms) => say("timeout.connection_test", { ms }) }, (signal) =>
          signedOut ? testSignIn(services, signedOut, signal) : client.test(signal, noteTokens),
        ),
      ),
    };
  } catch (error) {
    const { message, detail = isAdmin ? client.lastPrinted?.() : undefined } = toFailure(error);
    return { ok: false, message: scrub(message), detail: detail ? scrub(detail) : undefined };
  }
}

async function probeUnsaved(
  services: ConnectorServices,
  name: string,
  given: unknown,
): Promise<ConnectionTest> {
  const { connections } = services;
  const settings = keepSecrets(
    await withRealFolders(parseInput(connectionSettingsSchema, given)),
    connections.find(name)?.open?.settings,
  );
  // A seed is tried on a database of its own, so that a test never fills or erases the real one.
  const scratch = isEmbedded(settings);
  const open = connections.open(scratch ? `${name}-test-${randomUUID().slice(0, 8)}` : name, settings);
  try {
    return await probe(services, name, open, true);
  } finally {
    await open.client.erase?.();
    await open.client.close();
  }
}

export const testConnection = verb({
  access: "connections:test",
  scope: { usableConnection: "name" },
  input: z.object({
    name: nameSchema,
    settings: z.unknown().optional().describe("Settings to try in place of the saved ones. For admins."),
  }),
  run: (services: ConnectorServices, actor, { name, settings }): Promise<ConnectionTest> | ConnectionTest => {
    if (settings !== undefined) {
      // Unsaved settings can point at any private address, which only an admin may choose.
      demand(actor, "connections:manage");
      return probeUnsaved(services, name, settings);
    }
    const { open } = requireConnection(services.connections, name);
    if (open) return probe(services, name, open, can(actor.role, "connections:manage"), consoleHolder(actor));
    return { ok: false, message: unreadableConnection(name).message };
  },
});
