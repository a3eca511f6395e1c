import type { SendContext } from "@/lib/connectors/connector";
import type { Json } from "@/lib/platform/json";
import { isFileReference } from "@/lib/skills/steps/file-reference";

/** A file goes as a `bytea`, in the form in which one is read. As an object, a column would take its name for its bytes. */
export async function bindFiles(values: Json[], readArtifact: SendContext["readArtifact"]): Promise<Json[]> {
  const bound: Json[] = [];
  for (const value of values)
    bound.push(
      isFileReference(value) ? `\\x${(await readArtifact(value.artifact)).bytes.toString("hex")}` : value,
    );
  return bound;
}
