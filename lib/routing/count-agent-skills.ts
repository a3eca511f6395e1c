import { z } from "zod";
import { callerFor } from "@/lib/access/caller";
import { verb } from "@/lib/access/verb";
import { nameSchema } from "@/lib/platform/text";
import type { RoutingServices } from "./services";
import { whyHidden } from "./visibility";

/** How many skills each agent can reach, for a user with all of its roles. In the order of `names`. */
export const countAgentSkills = verb({
  access: "library:read",
  scope: "open",
  input: z.object({ names: z.array(nameSchema).max(100) }),
  run: ({ keyring, catalogue }: RoutingServices, _actor, { names }): number[] =>
    names.map((name) => {
      const agent = keyring.agent(name);
      const caller = agent && callerFor(agent, { roles: agent.roles });
      return caller ? catalogue.all().filter((skill) => !whyHidden(catalogue, skill, caller)).length : 0;
    }),
});
