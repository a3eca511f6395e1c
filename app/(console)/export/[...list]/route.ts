import { downloadResponse } from "@/app/_server/download-response";
import { withoutBadFields } from "@/app/_server/load";
import { signedInActor } from "@/app/_server/perform";
import { exportList } from "@/lib/api/export-list";
import { findList } from "@/lib/api/find-list";
import { currentLists } from "@/lib/cli/current-lists";
import { currentServices } from "@/lib/cli/current-services";

type Context = { params: Promise<{ list: string[] }> };

/** `/export/calls` is `/api/v1/calls?format=csv`, for the signed-in user. */
export function GET(request: Request, context: Context): Promise<Response> {
  return downloadResponse(async () => {
    const actor = await signedInActor();
    const { list, params } = findList(currentLists(), (await context.params).list);
    const query = Object.fromEntries(new URL(request.url).searchParams);
    // The page left out the filters that make no sense, and the file must hold the same rows.
    const filters = withoutBadFields(list.verb.input, { ...query, ...params }) as Record<string, unknown>;
    return exportList(currentServices(), actor, list, filters);
  });
}
