import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { clearToRun, clearToWrite } from "@/lib/authoring/checks/clear-for-release";
import { type CallView, viewOf } from "@/lib/calls/get-call";
import { requireCall } from "@/lib/calls/require-call";
import { channelLineup } from "@/lib/chat/channels/channel-lineup";
import { Refusal } from "@/lib/platform/refusal";
import { shorten } from "@/lib/platform/shorten";
import { nameSchema } from "@/lib/platform/text";
import { callSkill } from "@/lib/runtime/call-skill";
import { chargeCall } from "@/lib/runtime/gates/rate-limit";
import type { RuntimeServices } from "@/lib/runtime/services";
import { asCalled } from "@/lib/skills/scripts/script-call";
import { asAgentSees } from "./as-agent-sees";
import { findTurn, paneCaller, turnPlaceSchema } from "./find-turn";
import { holdConversation } from "./hold-conversation";

export const MAX_CALLS_BY_HAND = 50;

/** Stands in for the model: calls one of the agent's skills, under the same rules, and keeps the call in a turn. */
export const runByHand = verb({
  access: "skills:run",
  scope: "own",
  input: turnPlaceSchema.extend({
    skill: nameSchema,
    input: z.unknown().optional(),
    dry_run: z.boolean().default(true).describe("Captures writes. The second pane always does."),
  }),
  run: async (
    services: RuntimeServices,
    actor,
    { id, skill, input, dry_run, ...place },
  ): Promise<CallView> => {
    const { panes } = await holdConversation(services, actor, id, async (conversation) => {
      const { catalogue } = services;
      const turn = findTurn(conversation, place);
      if (turn.by_hand.length >= MAX_CALLS_BY_HAND) {
        throw new Refusal(409, "playground.too_many_calls", { max: MAX_CALLS_BY_HAND });
      }
      const caller = paneCaller(services, actor, conversation, place);
      const lineup = await channelLineup(services, caller, turn.channel);
      const target = lineup.find(skill);
      if (!target) throw new Refusal(404, "playground.skill_hidden", { agent: caller.agent.name, skill });
      const writes = catalogue.writes(asCalled(target, input).definition);
      const isDry = writes && (dry_run || place.pane > 0);
      const isStable = catalogue.find(skill)?.stable?.version === target.version;
      if (!isStable) clearToRun(services, actor, target.definition);
      if (!isStable && writes && !isDry) clearToWrite(services, target.definition);
      const overLimit = await chargeCall(services, caller.agent);
      if (overLimit) throw overLimit;
      const { answer } = await callSkill(services, target, {
        caller,
        lineup,
        arguments: input,
        mode: isDry ? "dry_playground" : "playground",
        userRequest: shorten(turn.message, 2_000),
      });
      const call = await viewOf(services, await requireCall(services, answer.call_id));
      turn.by_hand.push(asAgentSees(services, caller, call));
    });
    return panes[place.pane]?.at(place.turn ?? -1)?.by_hand.at(-1) as CallView;
  },
});
