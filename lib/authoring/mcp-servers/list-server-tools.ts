import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { RuntimeServices } from "@/lib/runtime/services";
import { rowsOf, surveyServer } from "./survey-server";
import type { ToolRow } from "./tool-row";

/** It reaches the server with the connection's secrets, as a test does. */
export const listServerTools = verb({
  access: "connections:test",
  input: z.object({ name: z.string().max(200) }),
  run: async (services: RuntimeServices, _actor, { name }): Promise<{ tools: ToolRow[] }> => ({
    tools: rowsOf(await surveyServer(services, name)),
  }),
});
