import { agentCaller } from "@/lib/routing/agent-caller";
import { searchSkills } from "@/lib/routing/search/search-skills";
import { callByName } from "@/lib/runtime/call-by-name";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { Named } from "./choose-names";
import type { Visit } from "./errands";

/** Searches and calls as the agent's own program would. Returns the id of its last call. */
export async function playVisit(
  services: RuntimeServices,
  named: Named,
  { agent, search, skill, attempts }: Visit,
  userId: string,
): Promise<string | undefined> {
  const caller = { ...agentCaller(services.keyring, named(agent), []), userId };
  if (search) await searchSkills(services, caller, { query: search, origin: "search" });
  if (!skill) return undefined;
  let callId: string | undefined;
  for (const input of attempts) {
    const { answer } = await callByName(services, named(skill), { caller, arguments: input });
    callId = answer.call_id;
  }
  return callId;
}
