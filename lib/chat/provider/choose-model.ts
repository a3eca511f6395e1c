import { unreadableConnection } from "@/lib/connectors/choose-connection";
import type { Connections } from "@/lib/connectors/connections";
import type { ModelSettings } from "@/lib/connectors/model/settings";
import { DEFAULT_MODEL_CONNECTION } from "@/lib/connectors/model/settings";
import { inWords } from "@/lib/platform/message";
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
    return missing(inWords("model.none_connected"));
  }
  if (!names.includes(name)) {
    return missing(inWords("model.not_found", { name }));
  }
  const open = connections.find(name)?.open;
  if (open?.settings.type !== "model") {
    return missing(unreadableConnection(name).message);
  }
  const { settings, scrub } = open;
  const model = agent.model ?? settings.model;
  if (!model) return missing(inWords("model.not_named"));
  const temperature = agent.temperature ?? settings.temperature;
  return { connection: name, settings, model, temperature, scrub };
}
