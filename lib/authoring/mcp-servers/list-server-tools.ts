import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { RuntimeServices } from "@/lib/runtime/services";
import { SERVED_KINDS } from "@/lib/skills/document";
import { rowsOf, surveyServer } from "./survey-server";
import { type ToolList, toolList } from "./tool-row";

/** It reaches the server with the connection's secrets, as a test does. */
export const listServerTools = verb({
  access: "connections:test",
  scope: { usableConnection: "name" },
  input: z.object({ name: z.string().max(200) }),
  run: async (services: RuntimeServices, actor, { name }): Promise<ToolList> => {
    const survey = await surveyServer(services, actor, name, ["tool"], SERVED_KINDS);
    return toolList(rowsOf(survey), survey.unlisted);
  },
});
