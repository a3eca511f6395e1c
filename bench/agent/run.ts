import { partition } from "es-toolkit";
import { z } from "zod";
import { type DataSet, sample } from "@/bench/search/data-set";
import { loadSkills } from "@/bench/search/load-skills";
import { withServer } from "@/bench/search/run";
import { printTable, type Row } from "@/bench/search/table";
import { CHAT_MODES } from "@/lib/access/agents/chat-mode";
import { AGENT, measureMode } from "./measure-mode";
import { measureProposals } from "./measure-proposals";

type Options = Record<"url" | "model" | "requests" | "none" | "modes" | "half", string> & {
  improve?: string;
  verbose: boolean;
};

export function benchAgent(dataDir: string, set: DataSet, options: Options): Promise<void> {
  const modes = z.array(z.enum(CHAT_MODES)).parse(options.modes.split(","));
  return withServer(dataDir, async ({ services, url }) => {
    const send = async (method: string, path: string, body: object): Promise<void> => {
      const headers = { authorization: `Bearer ${services.config.adminToken}` };
      const answer = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
      if (!answer.ok && answer.status !== 409) throw new Error(await answer.text());
    };
    const { OPENAI_API_KEY: api_key } = process.env;
    const model = {
      base_url: options.url,
      model: options.model,
      api_key,
      temperature: 0,
      timeout_ms: 300_000,
    };
    await send("PUT", "/connections/model", { type: "model", ...model });
    await send("POST", "/agents", { name: AGENT });
    const names = await loadSkills(services, set.skills, { result: { done: true } });
    const nameOf = new Map(set.skills.map(({ name }, at) => [name, names[at] as string]));
    const all = set.queries.map(({ query, relevant }) => ({
      query,
      relevant: relevant.map((name) => nameOf.get(name) ?? name),
    }));
    const [known, unseen] = partition(all, (_query, at) => at % 2 === 0);
    if (options.improve) {
      await send("PATCH", `/agents/${AGENT}`, { chat_mode: modes[0] });
      const asked = { known, unseen, count: Number(options.improve), log: options.verbose };
      return printTable(
        `${options.model}'s proposals on ${set.name}`,
        await measureProposals(services, asked),
      );
    }
    const half = options.half === "tuning" ? known : unseen;
    const withLabels = (count: number): typeof half =>
      half.filter(({ relevant }) => relevant.length === count);
    const queries = [
      ...sample(withLabels(1), Number(options.requests)),
      ...sample(withLabels(0), Number(options.none)),
    ];
    const rows: Row[] = [];
    for (const mode of modes) rows.push(await measureMode(services, mode, queries, options.verbose));
    printTable(`${options.model} on ${set.name}, with ${names.length} skills`, rows);
  });
}
