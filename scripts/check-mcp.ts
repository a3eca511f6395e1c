// Runs the official MCP conformance suite: against Skillyard with a server behind it, and against Skillyard's client.
// Arguments name the scenarios to run. With none, it runs all but those that are left out on purpose.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { startSkillyard } from "@/e2e/support/start-skillyard";
import { root } from "@/tooling/build/locations";
import { runProgram } from "@/tooling/run-program";
import { startFixtureServer } from "./conformance/fixture-server";
import { LEFT_OUT, type Side, scenariosIn } from "./conformance/scenarios";

const SUITE = fileURLToPath(import.meta.resolve("@modelcontextprotocol/conformance/dist/index.js"));

function runSuite(
  args: string[],
  env: Record<string, string> = {},
): Promise<{ passed: boolean; output: string }> {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [SUITE, ...args],
      { cwd: root, env: { ...process.env, ...env } },
      (error, out, err) => resolve({ passed: !error, output: out + err }),
    );
  });
}

/** The suite sends no key, so this adds one and changes nothing else. */
function keyedProxy(target: () => { url: string; key: string }): Server {
  return createServer((incoming, outgoing) => {
    const { url, key } = target();
    const headers = { ...incoming.headers, authorization: `Bearer ${key}` };
    const onward = request(`${url}/api/mcp`, { method: incoming.method, headers }, (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      answer.pipe(outgoing);
    });
    onward.on("error", () => outgoing.destroy());
    incoming.pipe(onward);
  });
}

if (Number.parseInt(process.versions.node, 10) < 22) {
  console.error(
    `The MCP conformance suite needs Node 22 or later, and this is ${process.versions.node}. Run it with a newer one.`,
  );
  process.exit(1);
}
const { output: listing } = await runSuite(["list"]);
const named = process.argv.slice(2);
const all = (["server", "client"] as const).flatMap((side) =>
  scenariosIn(listing, side).map((name) => ({ side, name })),
);
const unknown = named.filter((name) => !all.some((scenario) => scenario.name === name));
if (unknown.length > 0) {
  console.error(`The suite has no scenario named ${unknown.join(" or ")}.\n\n${listing}`);
  process.exit(1);
}
if (!(await runProgram("tsx", ["scripts/build.ts", "--no-console"]))) process.exit(1);

let key = "";
const fixture = await startFixtureServer();
const proxy = keyedProxy(() => ({ url: skillyard.url, key }));
await once(proxy.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
const skillyard = await startSkillyard({
  console: false,
  env: { DATABASE_URL: "", SKILLYARD_SKILLS_DIR: "", SKILLYARD_PUBLIC_URL: origin },
});
try {
  key = (
    await skillyard.api("POST", "/agents", {
      body: { name: "conformance", return_url: `${origin}/signed-in` },
    })
  ).body.key;
  await skillyard.api("PUT", "/connections/fixture", { body: { type: "mcp", url: fixture.url } });
  const reading = fixture.tools.map(({ name }) => name);
  const { body: report } = await skillyard.api("POST", "/connections/fixture/import", {
    body: { reading, resources: true, prompts: true, allowed_agents: ["conformance"] },
  });
  if (report.rejected?.length !== 0) throw new Error(`The import failed: ${JSON.stringify(report)}`);

  const env = {
    SKILLYARD_URL: skillyard.url,
    SKILLYARD_TOKEN: skillyard.adminToken,
    SKILLYARD_AGENT_KEY: key,
  };
  const against: Record<Side, string[]> = {
    server: ["--url", `${origin}/api/mcp`],
    client: ["--command", "node --import tsx scripts/conformance/run-client.ts"],
  };
  const chosen = all.filter(({ side, name }) =>
    named.length > 0 ? named.includes(name) : !LEFT_OUT[side].test(name),
  );
  let failures = 0;
  for (const { side, name } of chosen) {
    const { passed, output } = await runSuite([side, ...against[side], "--scenario", name], env);
    console.log(passed ? `passed  ${side} ${name}` : `FAILED  ${side} ${name}\n${output}`);
    if (!passed) failures++;
  }
  console.log(
    `\n${chosen.length - failures} passed, ${failures} failed, ${all.length - chosen.length} left out.`,
  );
  process.exitCode = failures === 0 ? 0 : 1;
} finally {
  proxy.close().closeAllConnections();
  await skillyard.close();
  await fixture.close();
}
