import { z } from "zod";
import { type Route, route, verbRoute } from "@/lib/api/route";
import { artifactSchema, MAX_ARTIFACT_BYTES } from "@/lib/calls/artifacts/artifacts";
import { callAnswerSchema } from "@/lib/calls/call";
import { conversationViewSchema } from "@/lib/playground/conversation-view";
import { deleteConversation } from "@/lib/playground/delete-conversation";
import { diagnoseSkill } from "@/lib/playground/diagnose-skill";
import { diagnosisSchema } from "@/lib/playground/diagnosis";
import { getConversation } from "@/lib/playground/get-conversation";
import { inspectionSchema, inspectTurn } from "@/lib/playground/inspect-turn";
import { chatAgentsSchema, listChatAgents } from "@/lib/playground/list-chat-agents";
import { conversationListSchema, listConversations } from "@/lib/playground/list-conversations";
import { resumeTurn } from "@/lib/playground/resume-turn";
import { revealConversation } from "@/lib/playground/reveal-conversation";
import { runByHand } from "@/lib/playground/run-by-hand";
import { sendMessage } from "@/lib/playground/send-message";
import { uploadForPlayground } from "@/lib/playground/upload-for-playground";

const CONVERSATION = "/playground/conversations/{id}";

export const playgroundRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/playground/agents",
    summary: "List the agents to chat as, and whether each has a model",
    verb: listChatAgents,
    returns: chatAgentsSchema,
  }),
  route({
    method: "post",
    path: "/playground/messages",
    summary: "Send a message as an agent's user, in a new or a kept conversation",
    access: sendMessage.access,
    body: sendMessage.input,
    returns: conversationViewSchema,
    run: async ({ services, sender, body, whenGone }) =>
      (await sendMessage(services, sender, body))({ signal: whenGone() }),
  }),
  verbRoute({
    method: "get",
    path: "/playground/conversations",
    summary: "List your conversations",
    verb: listConversations,
    returns: conversationListSchema,
  }),
  verbRoute({
    method: "get",
    path: CONVERSATION,
    summary: "Read a conversation",
    verb: getConversation,
    returns: conversationViewSchema,
  }),
  verbRoute({
    method: "delete",
    path: CONVERSATION,
    summary: "Delete a conversation",
    verb: deleteConversation,
    returns: z.object({ id: z.string() }),
  }),
  verbRoute({
    method: "post",
    path: `${CONVERSATION}/reveal`,
    summary: "Show the text of a conversation that holds a private call, which is audited",
    verb: revealConversation,
    returns: conversationViewSchema,
  }),
  route({
    method: "post",
    path: `${CONVERSATION}/resume`,
    summary: "Go on after an approval, a provider's failure or a stop",
    access: resumeTurn.access,
    params: resumeTurn.input.pick({ id: true }),
    body: resumeTurn.input.omit({ id: true }),
    returns: conversationViewSchema,
    run: async ({ services, sender, params, body, whenGone }) =>
      (await resumeTurn(services, sender, { ...body, ...params }))({ signal: whenGone() }),
  }),
  verbRoute({
    method: "get",
    path: `${CONVERSATION}/inspection`,
    summary: "Show what the model was offered, sent and told in a turn",
    verb: inspectTurn,
    returns: inspectionSchema,
  }),
  verbRoute({
    method: "get",
    path: `${CONVERSATION}/diagnosis`,
    summary: "Say why a skill was not called in a turn",
    verb: diagnoseSkill,
    returns: diagnosisSchema,
  }),
  verbRoute({
    method: "post",
    path: `${CONVERSATION}/calls`,
    summary: "Run one of the agent's skills by hand, in a turn",
    verb: runByHand,
    returns: callAnswerSchema,
  }),
  route({
    method: "post",
    path: `${CONVERSATION}/uploads`,
    summary: "Upload a file, to pass by its id to a skill in a conversation",
    access: uploadForPlayground.access,
    params: uploadForPlayground.input.pick({ id: true }),
    query: uploadForPlayground.input.pick({ filename: true }),
    body: uploadForPlayground.input.shape.bytes,
    reads: "bytes",
    maxBytes: MAX_ARTIFACT_BYTES,
    statuses: [201],
    returns: artifactSchema,
    run: ({ services, sender, params, query, body: bytes, header }) =>
      uploadForPlayground(services, sender, {
        ...params,
        ...query,
        media_type: header("content-type"),
        bytes,
      }),
  }),
];
