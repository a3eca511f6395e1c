import { Readable } from "node:stream";
import { z } from "zod";
import { type Route, route, verbRoute } from "@/lib/api/route";
import {
  artifactSchema,
  MAX_ARTIFACT_BYTES,
  readArtifact,
  storeArtifact,
} from "@/lib/calls/artifacts/artifacts";
import { downloadHeaders } from "@/lib/calls/artifacts/download-headers";
import { getCallArtifact } from "@/lib/calls/artifacts/get-call-artifact";
import { callArtifactSchema, listCallArtifacts } from "@/lib/calls/artifacts/list-call-artifacts";
import { toFailure } from "@/lib/platform/failure";
import { rule } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";

export const artifactRoutes: Route[] = [
  route({
    method: "post",
    path: "/artifacts",
    summary: "Upload a file, to pass to a skill by its id",
    access: "agent",
    query: z.object({ filename: plainText(255).default("upload") }),
    body: z.instanceof(Buffer).refine((bytes) => bytes.length > 0, rule("body.empty")),
    reads: "bytes",
    maxBytes: MAX_ARTIFACT_BYTES,
    statuses: [201],
    returns: artifactSchema,
    run: ({ services, sender, query, body, header }) =>
      storeArtifact(services, sender, {
        name: query.filename,
        mediaType: header("content-type") ?? "application/octet-stream",
        bytes: body,
      }),
  }),
  route({
    method: "get",
    path: "/artifacts/{id}",
    summary: "Download an artifact of this agent and user",
    access: "agent",
    params: z.object({ id: z.string() }),
    returns: z.undefined(),
    produces: "application/octet-stream",
    run: async ({ services, sender, params, answer }) => {
      const { name, mediaType, bytes } = await readArtifact(services, sender, params.id).catch(
        (error: unknown) => {
          throw toFailure(error).kind === "not_found" ? new Refusal(404, toFailure(error)) : error;
        },
      );
      answer.download = { headers: downloadHeaders(name, mediaType), content: Readable.from([bytes]) };
      return undefined;
    },
  }),
  verbRoute({
    method: "get",
    path: "/calls/{id}/artifacts",
    summary: "List the artifacts in a call's input and result",
    verb: listCallArtifacts,
    returns: z.object({ items: z.array(callArtifactSchema) }),
  }),
  verbRoute({
    method: "get",
    path: "/calls/{id}/artifacts/{artifact_id}",
    summary: "Read one of a call's artifacts",
    verb: getCallArtifact,
    returns: callArtifactSchema.extend({ base64: z.string() }),
  }),
];
