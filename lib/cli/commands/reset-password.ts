import { randomBytes } from "node:crypto";
import type { Command } from "commander";
import type { User } from "@/lib/access/users/user";
import { findUser } from "@/lib/cli/host/find-user";
import { readText } from "@/lib/cli/local/read-text";
import { connect, givenServer, type Server, type ServerOptions } from "@/lib/cli/remote/connect";
import { askHidden } from "@/lib/cli/terminal/ask-hidden";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { Output, Report } from "@/lib/cli/terminal/output";

type Options = ServerOptions & { generate?: true; local?: true };

const HELP = `
The password is asked for, or read from standard input. It is never an argument.

With --token, --url, or both SKILLYARD_URL and SKILLYARD_ADMIN_TOKEN, the server is asked.
Otherwise no token is needed: run it on the server's host, as its user, with its DATABASE_URL or
SKILLYARD_DATA_DIR. The server may be running or stopped.`;

async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) {
    const [password = "", again] = await askHidden(["New password: ", "Again: "]);
    if (password !== again) throw new CommandError(EXIT.failed, "The two differ. Nothing was changed.");
    return password;
  }
  const password = (await readText("-")).replace(/\r?\n$/, "");
  // A sign-in form cannot send a line break.
  if (password && !/[\r\n]/.test(password)) return password;
  throw new CommandError(EXIT.usage, "Send the password as one line on standard input, or use --generate.");
}

async function resetOn(server: Server, email: string, password: string): Promise<User> {
  const { items } = await server.ask<{ items: User[] }>("GET", "/users");
  return server.ask("PUT", `/users/${findUser(items, email).id}/password`, { body: { password } });
}

async function reset(email: string, options: Options): Promise<Report> {
  const { url, token } = givenServer(options);
  const isRemote = !options.local && Boolean(options.url || options.token || (url && token));
  const server = isRemote
    ? await connect(options, "On the server's host, --local needs no token.")
    : undefined;
  const password = options.generate ? randomBytes(18).toString("base64url") : await readPassword();
  const user = server
    ? await resetOn(server, email, password)
    : await (await import("@/lib/cli/host/reset-on-host")).resetOnHost({ email, password });
  return {
    ok: true,
    value: { email: user.email, role: user.role, password: options.generate && password },
    lines: [
      `The password of ${user.email} is reset, and their sessions are ended.`,
      ...(options.generate ? [`New password: ${password}`] : []),
    ],
  };
}

export function addResetPassword(program: Command, output: Output): void {
  program
    .command("reset-password")
    .description("Set a console user's password, even when no admin can sign in")
    .argument("<email>", "The user")
    .option("--generate", "Make a password, and print it")
    .option("--local", "Use this host's database, whatever server is named")
    .addHelpText("after", HELP)
    .action(async (email: string, _options, command: Command) =>
      output.report(await reset(email, command.optsWithGlobals())),
    );
}
