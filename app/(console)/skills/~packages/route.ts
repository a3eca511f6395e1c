import { perform } from "@/app/_server/perform";
import { listPackageProgress } from "@/lib/authoring/packages/list-progress";

/** Not a server action, which would queue behind the very save that it reports on. */
export async function GET(request: Request): Promise<Response> {
  const skill = new URL(request.url).searchParams.get("skill") || undefined;
  const result = await perform(listPackageProgress, { skill });
  return Response.json(result, {
    status: result.ok ? 200 : result.status,
    headers: { "cache-control": "no-store" },
  });
}
