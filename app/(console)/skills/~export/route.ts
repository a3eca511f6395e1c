import { downloadResponse } from "@/app/_server/download-response";
import { signedInActor } from "@/app/_server/perform";
import { exportSkills } from "@/lib/authoring/export/export-skills";
import { currentServices } from "@/lib/cli/current-services";

/** `/api/v1/export`, for the signed-in user. */
export function GET(request: Request): Promise<Response> {
  const query = Object.fromEntries(new URL(request.url).searchParams);
  return downloadResponse(async () => exportSkills(currentServices(), await signedInActor(), query));
}
