import { Readable } from "node:stream";
import { resultOf } from "@/app/_server/action-result";
import { withoutBadFields } from "@/app/_server/load";
import { signedInActor } from "@/app/_server/perform";
import { exportList } from "@/lib/api/export-list";
import { findList } from "@/lib/api/find-list";
import { currentLists } from "@/lib/cli/current-lists";
import { currentServices } from "@/lib/cli/current-services";

type Context = { params: Promise<{ list: string[] }> };

/** `/export/calls` is `/api/v1/calls?format=csv`, for the signed-in user. */
export async function GET(request: Request, context: Context): Promise<Response> {
  const result = await resultOf(async () => {
    const actor = await signedInActor();
    const { list, params } = findList(currentLists(), (await context.params).list);
    const query = Object.fromEntries(new URL(request.url).searchParams);
    // The page left out the filters that make no sense, and the file must hold the same rows.
    const filters = withoutBadFields(list.verb.input, { ...query, ...params }) as Record<string, unknown>;
    return exportList(currentServices(), actor, list, filters);
  });
  if (!result.ok) return new Response(result.message, { status: result.status });
  const { headers, content } = result.value;
  return new Response(Readable.toWeb(Readable.from(content, { objectMode: false })) as ReadableStream, {
    headers,
  });
}
