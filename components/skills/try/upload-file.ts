import { uploadForTryAction } from "@/app/(console)/skills/[name]/try/actions";
import { formatBytes } from "@/components/ui/format-size";

/** A file that is too large is refused before it is sent: far past the limit, it would get no answer at all. */
export async function uploadFile(file: File, maxBytes: number): ReturnType<typeof uploadForTryAction> {
  if (file.size <= maxBytes) return uploadForTryAction(file);
  return {
    ok: false,
    status: 413,
    message: `${file.name} is larger than ${formatBytes(maxBytes)}. Pick a smaller file.`,
    errors: [],
  };
}
