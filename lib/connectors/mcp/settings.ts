import { z } from "zod";
import { refuseSecondLogin } from "@/lib/connectors/auth/settings";
import type { ConnectionKind } from "@/lib/connectors/connector";
import { baseUrlSchema, credentialFields, credentialsKind } from "@/lib/connectors/http/settings";

export const mcpSettingsSchema = z
  .strictObject({
    type: z.literal("mcp"),
    url: baseUrlSchema.describe("The server's Streamable HTTP endpoint."),
    ...credentialFields,
  })
  .superRefine(refuseSecondLogin);

export type McpSettings = z.output<typeof mcpSettingsSchema>;

export const mcpKind: ConnectionKind<McpSettings> = {
  address: (settings) => settings.url,
  ...credentialsKind,
};
