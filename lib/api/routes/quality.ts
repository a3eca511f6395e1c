import { type Route, verbRoute } from "@/lib/api/route";
import { getQuality, qualitySchema } from "@/lib/insights/quality/get-quality";
import { listQuality, qualityListSchema } from "@/lib/insights/quality/list-quality";
import { retestSkill } from "@/lib/insights/quality/retest-skill";

export const qualityRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/quality",
    summary: "List the stored quality scores of the library, worst first",
    verb: listQuality,
    returns: qualityListSchema,
  }),
  verbRoute({
    method: "get",
    path: "/skills/{name}/quality",
    summary: "Score a skill now, with the evidence",
    verb: getQuality,
    returns: qualitySchema,
  }),
  verbRoute({
    method: "post",
    path: "/skills/{name}/quality/tests",
    summary: "Run the stable version's tests, and score it again",
    verb: retestSkill,
    returns: qualitySchema,
  }),
];
