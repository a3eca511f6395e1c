import type { Json, JsonObject } from "@/lib/platform/json";
import type { Effect, SkillDefinition } from "@/lib/skills/document";
import { DEFAULT_APPROVAL, operationEffect, strictestApproval, strongestEffect } from "@/lib/skills/effect";
import { type Conflict, mergeEdits } from "@/lib/skills/merge-edits";
import { type ToolSnapshot, toolParam, withSnapshot } from "./tool-snapshot";

type Described = Pick<SkillDefinition, "description" | "input_schema" | "output_schema"> & {
  listing?: JsonObject;
};

/** `kept` lists where the operator and the server both changed something, and the operator's stays. */
export type MergedTool = { definition: SkillDefinition; kept: Conflict[] };

function described({ description, input_schema, output_schema, listing }: Described): JsonObject {
  return { description, input_schema, ...(output_schema && { output_schema }), ...(listing && { listing }) };
}

function askingForCare(definition: SkillDefinition, tool: string, least: Effect): SkillDefinition {
  const { steps, effect, approval } = definition;
  return {
    ...definition,
    steps: steps.map((step) => {
      const isCall = step.action === "mcp" && step.params.tool === toolParam(tool);
      const current = operationEffect(step);
      return isCall && strongestEffect([current, least]) !== current ? { ...step, effect: least } : step;
    }),
    ...(effect && { effect: strongestEffect([effect, least]) }),
    ...(approval && { approval: strictestApproval([approval, DEFAULT_APPROVAL[least]]) }),
  };
}

/**
 * Brings what the server has changed between `base` and `now` into a skill. It touches only the description, the
 * schemas and the listing, and it may raise the effect and the approval, but never lowers them.
 */
export function mergeTool(skill: SkillDefinition, base: ToolSnapshot, now: ToolSnapshot): MergedTool {
  const kept: Conflict[] = [];
  const edits = {
    base: described(base),
    mine: described({ ...skill, listing: skill.serve_as?.listing }),
    theirs: described(now),
  };
  const merged: Json | undefined = mergeEdits(edits, (conflict) => {
    // A field that the tool no longer has goes, however it was reworded.
    if (conflict.theirs === undefined && conflict.path.at(-2) === "properties") return "theirs";
    kept.push(conflict);
    return "mine";
  });
  const { output_schema: _replaced, ...rest } = skill;
  const { listing = {}, ...fields } = merged as Described;
  const served = skill.serve_as && { serve_as: { ...skill.serve_as, listing } };
  const definition = withSnapshot({ ...rest, ...fields, ...served }, now);
  const hintRose = strongestEffect([base.hint, now.hint]) !== base.hint;
  return { definition: hintRose ? askingForCare(definition, now.name, now.hint) : definition, kept };
}
