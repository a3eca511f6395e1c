import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { spawnServer } from "@/test/server-process";
import { root } from "@/tooling/build/locations";

const TOKEN = "an-admin-token-for-the-package-check";
const ADMIN = { email: "admin@example.com", password: "a password for the package check" };

function npm(cwd: string, ...args: string[]): Promise<unknown> {
  return promisify(execFile)("npm", args, { cwd, env: { ...process.env, ONNXRUNTIME_NODE_INSTALL: "skip" } });
}

async function install(folder: string, from: "tarball" | "git"): Promise<void> {
  await writeFile(join(folder, "package.json"), '{ "private": true }');
  if (from === "git") return void (await npm(folder, "install", `git+${pathToFileURL(root)}`));
  await npm(root, "pack", "--pack-destination", folder);
  const tarball = (await readdir(folder)).find((name) => name.endsWith(".tgz"));
  await npm(folder, "install", "--ignore-scripts", "--prefer-offline", "--no-audit", `./${tarball}`);
}

async function signedInPage(url: string, path: string): Promise<string> {
  const cookiesOf = (response: Response): string =>
    response.headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; ");
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const session = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    redirect: "manual",
    headers: { cookie: cookiesOf(csrf) },
    body: new URLSearchParams({ ...ADMIN, ...(await csrf.json()) }),
  });
  return (await fetch(url + path, { headers: { cookie: cookiesOf(session) } })).text();
}

async function checkMainJob(url: string): Promise<void> {
  const post = async (token: string, path: string, body: object): Promise<Record<string, unknown>> => {
    const headers = { authorization: `Bearer ${token}` };
    return (
      await fetch(`${url}/api/v1${path}`, { method: "POST", headers, body: JSON.stringify(body) })
    ).json();
  };
  const files = { "main.ts": "export const run = ({ n }: { n: number }) => n * 2;" };
  await post(TOKEN, "/import?filename=double/skill.json&allowed_agents=*", {
    description: "Doubles a number.",
    files,
  });
  const key = String((await post(TOKEN, "/agents", { name: "check" })).key);
  assert.equal((await post(key, "/skills/double/call", { input: { n: 21 } })).output, 42);
  await post(TOKEN, "/import?filename=halve/skill.json&allowed_agents=*", {
    description: "Halves an amount.",
    files: { "main.py": 'def run(params, context):\n    return params["n"] // 2\n' },
    entry: "main.py",
  });
  assert.equal((await post(key, "/skills/halve/call", { input: { n: 42 } })).output, 21);
  assert.match(
    JSON.stringify(await post(key, "/search", { query: "double a number", limit: 1 })),
    /"name":"double"/,
  );

  const page = await signedInPage(url, "/skills");
  assert.match(page, /Doubles a number/);
  assert.match(page, /query_knowledge_base/);
  const [script] = /\/_next\/static\/[^"]+\.js/.exec(page) ?? [];
  assert.equal((await fetch(url + script)).status, 200);
}

/** Installs Skillyard outside the checkout, as its users would, and does the main job there. Throws if it cannot. */
export async function checkPackage(from: "tarball" | "git"): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "skillyard-package-"));
  try {
    await install(folder, from);
    assert(
      !existsSync(join(root, ".next/node_modules")),
      "The console's build has links, which a tarball drops.",
    );
    const env = {
      PORT: "0",
      SKILLYARD_PACKAGE_CACHE: join(folder, "packages"),
      SKILLYARD_ADMIN_TOKEN: TOKEN,
      SKILLYARD_ADMIN_EMAIL: ADMIN.email,
      SKILLYARD_ADMIN_PASSWORD: ADMIN.password,
      SKILLYARD_EMBEDDING_MODEL: process.env.SKILLYARD_EMBEDDING_MODEL ?? "none",
    };
    const command = join(folder, "node_modules/.bin/skillyard");
    await promisify(execFile)(command, ["init", "greet", "--python"], { cwd: folder });
    assert(existsSync(join(folder, "greet/skillyard.pyi")), "The package lacks Python's type stubs.");
    const server = spawnServer(command, ["start"], env, { cwd: folder });
    await server
      .ready()
      .then(checkMainJob)
      .finally(() => server.stop());
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
