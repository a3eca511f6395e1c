import { perform } from "@/app/_server/perform";
import { downloadHeaders } from "@/lib/calls/artifacts/download-headers";
import { getCallArtifact } from "@/lib/calls/artifacts/get-call-artifact";

type Context = { params: Promise<{ id: string; artifact: string }> };

export async function GET(request: Request, { params }: Context): Promise<Response> {
  const { id, artifact } = await params;
  const reveal = new URL(request.url).searchParams.get("reveal") ?? undefined;
  const result = await perform(getCallArtifact, { id, artifact_id: artifact, reveal });
  if (!result.ok) return new Response(result.message, { status: result.status });
  const { base64, media_type, name } = result.value;
  return new Response(Buffer.from(base64, "base64"), {
    headers: downloadHeaders(name, media_type),
  });
}
