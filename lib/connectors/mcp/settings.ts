import { z } from "zod";
import { refuseSecondLogin } from "@/lib/connectors/auth/settings";
import { CREDENTIAL_FIELDS } from "@/lib/connectors/http/credential-fields";
import { baseUrlSchema, credentialFields, credentialsKind } from "@/lib/connectors/http/settings";
import type { ConnectionKind } from "@/lib/connectors/kind";

export const mcpSettingsSchema = z
  .strictObject({
    type: z.literal("mcp"),
    url: baseUrlSchema.describe("The server's Streamable HTTP endpoint."),
    ...credentialFields,
  })
  .superRefine(refuseSecondLogin);

export type McpSettings = z.output<typeof mcpSettingsSchema>;

export const mcpKind: ConnectionKind<McpSettings> = {
  schema: mcpSettingsSchema,
  label: "MCP",
  icon: "server",
  purpose: "An MCP server over Streamable HTTP. Its tools can become skills.",
  fields: [
    {
      key: "url",
      label: "Server URL",
      control: "text",
      placeholder: "https://tools.example.com/mcp",
      hint: "Its Streamable HTTP endpoint.",
    },
    ...CREDENTIAL_FIELDS,
  ],
  address: (settings) => settings.url,
  ...credentialsKind,
};
