import type { ProgressList } from "@/lib/authoring/packages/list-progress";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import { showingProgress } from "@/lib/cli/terminal/showing-progress";
import { readJson, writeJson } from "@/lib/platform/exact-json";
import { messageOf } from "@/lib/platform/failure";
import type { FieldProblem } from "@/lib/platform/refusal";
import { codeOf } from "@/lib/platform/startup-error";
import type { Progress } from "@/lib/processes/packages/work";

export const DEFAULT_URL = "http://127.0.0.1:3000";
const HEALTH_PATIENCE_MS = 15_000;

export type ServerOptions = { url?: string; token?: string };

type Sent = { query?: Record<string, string | undefined>; body?: object };

export type Server = {
  url: string;
  /** Gives only a success. A body that is not FormData is sent as JSON. */
  send(method: string, path: string, sent?: Sent): Promise<{ bytes: Uint8Array }>;
  /** While anything but a read waits for packages, their progress is shown. */
  ask<Answer>(method: string, path: string, sent?: Sent): Promise<Answer>;
};

/** The flags, else the variables. What is empty counts as unset. */
export function givenServer({ url, token }: ServerOptions): ServerOptions {
  return {
    url: url?.trim() || process.env.SKILLYARD_URL?.trim() || undefined,
    token: token?.trim() || process.env.SKILLYARD_ADMIN_TOKEN?.trim() || undefined,
  };
}

function baseOf(address: string): string {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    const message = `--url and SKILLYARD_URL take an address such as ${DEFAULT_URL}, with no user or password.`;
    throw new CommandError(EXIT.usage, message);
  }
  return url.origin + url.pathname.replace(/(\/api\/v1)?\/?$/, "");
}

function causeOf(error: unknown): string {
  if (error instanceof Error && error.name === "TimeoutError") return "it timed out";
  const cause = error instanceof Error ? (error.cause ?? error) : error;
  return codeOf(cause) ?? messageOf(cause);
}

function parsed<Value>(bytes: Uint8Array): Value | undefined {
  try {
    return (readJson(new TextDecoder().decode(bytes)) ?? undefined) as Value | undefined;
  } catch {
    return undefined;
  }
}

type Answered = { response: Response; bytes: Uint8Array };

/** Redirects are not followed, so that the token goes only where it was sent. */
async function exchange(address: string, init: RequestInit): Promise<Answered> {
  const response = await fetch(address, { ...init, redirect: "manual" });
  return { response, bytes: new Uint8Array(await response.arrayBuffer()) };
}

function refusalOf(url: string, { response: { status, headers }, bytes }: Answered): CommandError {
  const { detail, errors } = parsed<{ detail?: string; errors?: FieldProblem[] }>(bytes) ?? {};
  const location = headers.get("location");
  const said = detail ?? (location ? `It redirects to ${location}. Use that server's address.` : "");
  if (detail && status < 500 && status !== 401 && status !== 403)
    return new CommandError(EXIT.failed, detail, { status, errors });
  const advice = status === 401 ? " Check --token or SKILLYARD_ADMIN_TOKEN." : "";
  return new CommandError(EXIT.server, `${url} answered ${status}. ${said}${advice}`.trim(), { status });
}

async function requireSkillyard(url: string, hint: string): Promise<void> {
  const signal = AbortSignal.timeout(HEALTH_PATIENCE_MS);
  const answered = await exchange(`${url}/api/v1/health`, { signal }).catch((error: unknown) => {
    const next = `Start one with "skillyard start", or name another with --url or SKILLYARD_URL. ${hint}`;
    throw new CommandError(EXIT.server, `No server answers at ${url} (${causeOf(error)}). ${next}`.trim());
  });
  const { status, headers } = answered.response;
  if (status >= 500 || headers.has("location")) throw refusalOf(url, answered);
  if (!parsed<{ search?: object }>(answered.bytes)?.search)
    throw new CommandError(
      EXIT.server,
      `What answers at ${url} is not Skillyard. Check --url or SKILLYARD_URL.`,
    );
}

/** Sends nothing that matters until Skillyard has answered. `hint` says what works with no server. */
export async function connect(options: ServerOptions, hint = ""): Promise<Server> {
  const { url: address = DEFAULT_URL, token } = givenServer(options);
  const url = baseOf(address);
  await requireSkillyard(url, hint);
  if (!token || !/^[!-~]+$/.test(token)) {
    const cause = token ? "The token holds a character that no token has." : `${url} needs an API token.`;
    const next = "Make one in the console's settings, and give it as SKILLYARD_ADMIN_TOKEN or --token.";
    throw new CommandError(EXIT.server, `${cause} ${next} ${hint}`.trim());
  }

  async function send(method: string, path: string, { query = {}, body }: Sent = {}): Promise<Answered> {
    const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
    const isJson = body !== undefined && !(body instanceof FormData);
    const answered = await exchange(`${url}/api/v1${path}?${new URLSearchParams(given)}`, {
      method,
      headers: { authorization: `Bearer ${token}`, ...(isJson && { "content-type": "application/json" }) },
      body: isJson ? writeJson(body) : body,
    }).catch((error: unknown) => {
      const message = `${url} stopped answering (${causeOf(error)}). It may have done what was asked, so look before you repeat it.`;
      throw new CommandError(EXIT.server, message);
    });
    if (!answered.response.ok) throw refusalOf(url, answered);
    return answered;
  }

  async function ask<Answer>(method: string, path: string, sent?: Sent): Promise<Answer> {
    const answer = parsed<Answer>((await send(method, path, sent)).bytes);
    if (answer) return answer;
    throw new CommandError(EXIT.server, `${url} did not answer with JSON. Check the proxy in front of it.`);
  }

  const progress = async (): Promise<Progress[]> =>
    (await ask<ProgressList>("GET", "/packages/progress")).work;

  return {
    url,
    send,
    ask: (method, path, sent) =>
      method === "GET" ? ask(method, path, sent) : showingProgress(ask(method, path, sent), progress),
  };
}
