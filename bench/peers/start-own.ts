import { setUpSkill } from "@/bench/calls/set-up-skill";
import { startScript } from "@/bench/calls/start-script";
import { benchLibrary } from "@/bench/dashboards/library";
import { startSkillyard } from "@/e2e/support/start-skillyard";
import { testEnvironment } from "@/test/platform";
import { type Contender, mcpWay } from "./contender";

const restBody = (order_id: string): object => ({ input: { order_id } });

export async function startProxy(upstreamPort: string): Promise<Contender> {
  const { url, pid, stop } = await startScript("bare-proxy.ts", upstreamPort);
  return {
    name: "Bare proxy",
    pid,
    stop: async () => stop(),
    rest: { url: `${url}/orders/A-1`, headers: {}, body: restBody },
  };
}

export type OwnContender = Contender & { recorded(): Promise<number> };

/** Skillyard on a database of its own, with `skills` in its library. */
export async function startOwn(
  postgresUrl: string,
  upstreamUrl: string,
  skills: number,
): Promise<OwnContender> {
  const { DATABASE_URL = "" } = (await testEnvironment(postgresUrl)).env;
  const skillyard = await startSkillyard({
    env: { DATABASE_URL, SKILLYARD_LOG_LEVEL: "info" },
    console: false,
  });
  const { url, key } = await setUpSkill(skillyard, upstreamUrl);
  if (skills > 1) {
    const { body } = await skillyard.api("POST", "/import?filename=a.json&allowed_agents=*", {
      body: benchLibrary(skills - 1),
    });
    if (body.imported.length !== skills - 1) throw new Error("The library was not imported whole.");
  }
  return {
    name: skills > 1 ? `Skillyard, ${skills.toLocaleString("en")} skills` : "Skillyard",
    pid: skillyard.pid(),
    stop: skillyard.close,
    rest: { url, headers: { authorization: `Bearer ${key}` }, body: restBody },
    mcp: mcpWay(`${skillyard.url}/api/mcp`, key, "get_order"),
    recorded: async () => (await skillyard.api("GET", "/stats/skills")).body.items[0].calls,
  };
}
