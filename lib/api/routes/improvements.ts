import { type Route, verbRoute } from "@/lib/api/route";
import { getImprovement, improvementSchema } from "@/lib/authoring/improve/get-improvement";
import {
  improveSkill,
  improveSkills,
  improvingManySchema,
  improvingSchema,
} from "@/lib/authoring/improve/improve-skills";
import { improvementListSchema, listImprovements } from "@/lib/authoring/improve/list-improvements";
import { saveProposal } from "@/lib/authoring/improve/save-proposal";
import { stopImprovements, stoppedSchema } from "@/lib/authoring/improve/stop-improvements";

export const improvementRoutes: Route[] = [
  verbRoute({
    method: "post",
    path: "/skills/{name}/improve",
    summary: "Have a model look for a better wording of a skill",
    verb: improveSkill,
    returns: improvingSchema,
    statuses: [202],
  }),
  verbRoute({
    method: "post",
    path: "/improvements",
    summary: "Improve many skills, one after another",
    verb: improveSkills,
    returns: improvingManySchema,
    statuses: [202],
  }),
  verbRoute({
    method: "get",
    path: "/improvements",
    summary: "List improvements, newest first",
    verb: listImprovements,
    returns: improvementListSchema,
  }),
  verbRoute({
    method: "post",
    path: "/improvements/stop",
    summary: "Stop improvements",
    verb: stopImprovements,
    returns: stoppedSchema,
  }),
  verbRoute({
    method: "get",
    path: "/improvements/{id}",
    summary: "Read an improvement's proposal and its evidence",
    verb: getImprovement,
    returns: improvementSchema,
  }),
  verbRoute({
    method: "post",
    path: "/improvements/{id}/draft",
    summary: "Make a proposal's changes to the skill's draft",
    verb: saveProposal,
    returns: improvementSchema,
  }),
];
