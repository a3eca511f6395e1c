import { Database, FolderOpen, Globe, Mail, Server, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { ConnectionType } from "@/lib/connectors/kinds";

export const CONNECTION_TYPES: Record<ConnectionType, { label: string; icon: ReactNode; purpose: string }> = {
  http: {
    label: "HTTP",
    icon: <Globe />,
    purpose: "A web service, for http steps. It may be on a private network.",
  },
  mcp: {
    label: "MCP",
    icon: <Server />,
    purpose: "An MCP server over Streamable HTTP. Its tools can become skills.",
  },
  sql: { label: "SQL", icon: <Database />, purpose: "A Postgres database, for sql steps." },
  email: { label: "Email", icon: <Mail />, purpose: "A mail server or the outbox, for email steps." },
  files: { label: "Files", icon: <FolderOpen />, purpose: "A folder on the server, for files steps." },
  model: {
    label: "Model",
    icon: <Sparkles />,
    purpose: 'Any OpenAI-compatible server, for llm steps. The one named "model" is the default.',
  },
};

export function isConnectionType(type: string | undefined): type is ConnectionType {
  return type !== undefined && Object.hasOwn(CONNECTION_TYPES, type);
}
