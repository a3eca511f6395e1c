import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { Refusal } from "@/lib/platform/refusal";
import { someOf } from "@/lib/platform/some-of";
import { connectionUsers } from "./connection-users";
import { requireConnection } from "./get-connection";
import { withoutSecrets } from "./kinds";
import type { ConnectorServices } from "./services";

const NAMES_SHOWN = 10;

function stillUsed(name: string, skills: string[]): Refusal {
  const named = someOf(skills, NAMES_SHOWN);
  return new Refusal(409, "connection.used_by_skills", { name, named });
}

export const removeConnection = verb({
  access: "connections:manage",
  input: z.object({ name: z.string().max(200) }),
  run: async (services: ConnectorServices, actor, { name }): Promise<{ name: string }> => {
    // Another replica may have just published a skill that uses it.
    await services.changes.sync();
    const { source, open } = requireConnection(services.connections, name);
    if (source === "environment") {
      throw new Refusal(409, "connection.from_environment", { name });
    }
    const users = connectionUsers(services).get(name);
    if (users) throw stillUsed(name, users);
    await commitChange(services, actor, "connections", async ({ tx, audit, afterwards }) => {
      const alerted = await tx.alertDestination.findMany({
        where: { connection: name },
        orderBy: { name: "asc" },
      });
      if (alerted.length > 0) {
        const named = alerted.map((destination) => destination.name).join(", ");
        throw new Refusal(409, "connection.used_by_alerts", { name, named });
      }
      const { count } = await tx.connection.deleteMany({ where: { name } });
      if (count === 0) throw new Refusal(404, "connection.removed", { name });
      audit({ action: "connection.removed", subject: name, before: open && withoutSecrets(open.settings) });
      afterwards(() => open?.client.erase?.());
    });
    return { name };
  },
});
