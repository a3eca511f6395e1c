import { calledNames, namesGivenBy } from "@/lib/chat/history";
import { describeTool } from "@/lib/formats/tools/describe-tool";
import { Failure } from "@/lib/platform/failure";
import { nearestNames } from "@/lib/platform/nearest-names";
import { builtIn } from "@/lib/runtime/built-ins/built-in";
import { PICK_SKILLS_NAME } from "@/lib/runtime/built-ins/built-in-tools";
import { liveLineup } from "@/lib/runtime/lineup";
import type { Candidate, Mode } from "./mode";
import { usageNotes } from "./usage-notes";

const LISTED = 100;
const MAX_LINE_CHARACTERS = 400;
const MAX_TOOLS = 16;

export const PICK_SKILLS = builtIn(
  {
    name: PICK_SKILLS_NAME,
    description: "Pick the listed skills that the request needs. They then become tools that you can call.",
    input_schema: {
      type: "object",
      properties: { names: { type: "array", items: { type: "string" }, minItems: 1, maxItems: 8 } },
      required: ["names"],
    },
  },
  async ({ services, caller, lineup = liveLineup(services, caller) }, { names }) => ({
    skills: (names as string[]).map((name) => {
      const definition = lineup.find(name)?.definition;
      if (definition) return { name: definition.name, instructions: usageNotes(definition) };
      const nearest = nearestNames(name, lineup.names(), 3).join(", ");
      throw new Failure("not_found", "chat.unknown_skill", { name, nearest });
    }),
    next: "These are tools now. Call them.",
  }),
);

export const TWO_STAGE: Mode = {
  ranks: LISTED,
  fits: LISTED,
  builtIns: [PICK_SKILLS],
  candidates: (best, messages) => {
    const picked = namesGivenBy(PICK_SKILLS_NAME, messages);
    const tools = [...new Set([...picked, ...calledNames(messages)])].slice(0, MAX_TOOLS);
    return [
      ...tools.map(
        (name): Candidate => ({ name, as: "tool", reason: picked.includes(name) ? "picked" : "used" }),
      ),
      ...best.map((candidate): Candidate => ({ ...candidate, as: "listed" })),
    ];
  },
  prompt: (offered, catalogue) => {
    // In order of name and with the picked ones, so that the prompt stays the same and a provider can cache it.
    const lines = offered.map(({ release: { definition } }) => {
      const description = describeTool(catalogue.bindingOf(definition).tool, MAX_LINE_CHARACTERS);
      return `- ${definition.name}: ${description.replace(/\s+/g, " ")}`;
    });
    return `To use any of these skills, first call ${PICK_SKILLS_NAME} with their names.\n\n${lines.sort().join("\n")}`;
  },
};
