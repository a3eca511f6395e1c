import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import { PERMISSIONS } from "@/lib/access/permissions";
import manifest from "@/package.json";
import { openAiErrorSchema } from "./openai-error";
import { problemSchema } from "./problem";
import type { Access, Route } from "./route";

export const API_BASE = "/api/v1";

const BYTES = { schema: { type: "string", format: "binary" } } as const;

const userHeaders = z.object({
  "X-User-Id": z.string().optional(),
  "X-User-Roles": z
    .string()
    .optional()
    .describe("Comma-separated. Only roles that the agent was given count."),
  "X-User-Token": z.string().optional().describe("The user's signed token, in place of the two above."),
  "X-Conversation-Id": z.string().optional(),
});

function describeAccess(access: Access): Pick<RouteConfig, "description" | "security"> {
  if (access === "public") return { description: "Needs no token.", security: [] };
  if (access === "agent") return { description: "Takes an agent's key.", security: [{ agentKey: [] }] };
  const token = `an API token with at least the ${PERMISSIONS[typeof access === "string" ? access : access.agentOr]} role`;
  if (typeof access === "string") return { description: `Takes ${token}.`, security: [{ apiToken: [] }] };
  return {
    description: `Takes an agent's key, or ${token}.`,
    security: [{ agentKey: [] }, { apiToken: [] }],
  };
}

function describeRoute(route: Route): RouteConfig {
  const { method, path, summary, access, params, query } = route;
  const body = route.documentedBody ?? route.body;
  const forAgents = access === "agent" || typeof access === "object";
  const content =
    route.reads === "bytes"
      ? { "application/octet-stream": BYTES }
      : body && { "application/json": { schema: body } };
  const csv = route.list && { "text/csv": { schema: { type: "string" } as const } };
  const good = {
    description: "The result.",
    content: route.produces
      ? { [route.produces]: BYTES }
      : { "application/json": { schema: route.returns }, ...csv },
  };
  return {
    method,
    path: API_BASE + path,
    summary,
    tags: [path.split("/")[1] as string],
    ...describeAccess(access),
    request: {
      params,
      query,
      headers: forAgents ? userHeaders.extend(route.headers?.shape ?? {}) : route.headers,
      body: content && { content },
    },
    responses: {
      ...Object.fromEntries((route.statuses ?? [200]).map((status) => [status, good])),
      default: {
        description: "A refusal.",
        content: route.speaksOpenAi
          ? { "application/json": { schema: openAiErrorSchema } }
          : { "application/problem+json": { schema: problemSchema } },
      },
    },
  };
}

export function openApiDocument(routes: Route[]): object {
  const app = new OpenAPIHono();
  for (const name of ["agentKey", "apiToken"]) {
    app.openAPIRegistry.registerComponent("securitySchemes", name, { type: "http", scheme: "bearer" });
  }
  for (const route of routes) app.openAPIRegistry.registerPath(describeRoute(route));
  return app.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "Skillyard", version: manifest.version },
  });
}
