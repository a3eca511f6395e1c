import { v5 as uuidOf } from "uuid";
import { type ArtifactSummary, readArtifact, storeArtifact } from "@/lib/calls/artifacts/artifacts";
import type { StoredFile } from "@/lib/connectors/connector";
import { type Frame, noteReadPrivate } from "./frame";

/** The same in every shadow run, so that an id in an output or a write is no difference. */
function shadowId({ artifacts }: Frame, { name }: StoredFile): string {
  const namesakes = [...(artifacts?.values() ?? [])].filter((file) => file.name === name);
  return uuidOf(`${namesakes.length} ${name.toWellFormed()}`, uuidOf.URL);
}

/** Stores a file that a skill made. In a shadow run it lasts only as long as the run. */
export async function keepArtifact(frame: Frame, file: StoredFile): Promise<ArtifactSummary> {
  const summary = frame.replay
    ? { id: shadowId(frame, file), name: file.name, size: file.bytes.length }
    : await storeArtifact(frame.services, frame.caller, { ...file, sensitive: frame.isPrivate });
  frame.artifacts?.set(summary.id, file);
  return summary;
}

export async function openArtifact(frame: Frame, id: string): Promise<StoredFile> {
  const own = frame.artifacts?.get(id);
  if (own) return own;
  const { sensitive, ...file } = await readArtifact(frame.services, frame.caller, id);
  if (sensitive) noteReadPrivate(frame);
  return file;
}
