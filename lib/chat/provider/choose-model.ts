import { unreadableConnection } from "@/lib/connectors/choose-connection";
import type { Connections } from "@/lib/connectors/connections";
import type { ModelSettings } from "@/lib/connectors/model/settings";
import { DEFAULT_MODEL_CONNECTION } from "@/lib/connectors/model/settings";
import type { Scrub } from "@/lib/platform/scrub";
import { LoopFault } from "./dialect";

export type ChosenModel = {
  connection: string;
  settings: ModelSettings;
  model: string;
  temperature: number | undefined;
  scrub: Scrub;
};

type Wishes = { modelConnection: string | null; model: string | null; temperature: number | null };

/** The agent's own connection, else the default one, else the only one. A fault says what to set up. */
export function chooseModel(connections: Connections, agent: Wishes): ChosenModel | LoopFault {
  const names = connections.all().flatMap(({ name, type }) => (type === "model" ? name : []));
  const name =
    agent.modelConnection ?? (names.length === 1 ? (names[0] as string) : DEFAULT_MODEL_CONNECTION);
  const missing = (message: string): LoopFault => new LoopFault("no_model", message);
  if (names.length === 0) {
    return missing(
      "No model is connected. Add one under Connections, or set OPENAI_API_KEY and OPENAI_MODEL.",
    );
  }
  if (!names.includes(name)) {
    return missing(`No model connection is named "${name}". Pick one in the agent's settings.`);
  }
  const open = connections.find(name)?.open;
  if (open?.settings.type !== "model") {
    return missing(unreadableConnection(name).message);
  }
  const { settings, scrub } = open;
  const model = agent.model ?? settings.model;
  if (!model) return missing("No model is named. Set OPENAI_MODEL, or name one in the agent's settings.");
  const temperature = agent.temperature ?? settings.temperature;
  return { connection: name, settings, model, temperature, scrub };
}
