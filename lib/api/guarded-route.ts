import { z } from "zod";
import { etagOfFields, type Fields } from "@/lib/platform/guard-fields";
import { isJsonObject } from "@/lib/platform/json";
import type { Route } from "./route";

export const ifMatchHeader = z.object({
  "If-Match": z.string().optional().describe("The ETag that was read. A later change gets 412."),
});

/**
 * A `verbRoute` that reads or edits something guarded. An edit takes the `If-Match` header as its verb's `if_match`,
 * and either answers with the `ETag` of what `fieldsOf` finds in its answer.
 */
export function guardedRoute<Answer>(route: Route, fieldsOf?: (answer: Answer) => Fields): Route {
  const isEdit = route.method !== "get";
  const part = route.method === "delete" ? "query" : "body";
  return {
    ...route,
    headers: isEdit ? ifMatchHeader : undefined,
    run: async (request) => {
      const if_match = isEdit ? request.header("if-match") : undefined;
      const given = request[part] ?? {};
      const guard = if_match !== undefined && isJsonObject(given) ? { [part]: { ...given, if_match } } : {};
      const answer = await route.run({ ...request, ...guard });
      if (fieldsOf && answer) request.answer.headers.etag = etagOfFields(fieldsOf(answer as Answer));
      return answer;
    },
  };
}
