import { v5 as uuidOf } from "uuid";
import {
  type ArtifactSummary,
  contentId,
  readArtifact,
  storeArtifact,
} from "@/lib/calls/artifacts/artifacts";
import type { ResultFile } from "@/lib/calls/result";
import type { StoredFile } from "@/lib/connectors/connector";
import { shorten } from "@/lib/platform/shorten";
import { storable } from "@/lib/platform/text";
import { type Frame, noteReadPrivate } from "./frame";
import { carry } from "./value-limits";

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

/** Stores bytes that came from outside. They are part of the call's result if its output names them. */
export async function receiveFile(frame: Frame, given: StoredFile): Promise<ResultFile> {
  const { services, caller } = frame;
  const { bytes } = given;
  const [name, mediaType] = [storable(shorten(given.name, 255)), storable(shorten(given.mediaType, 255))];
  const file = { name, mediaType, bytes, sensitive: frame.isPrivate };
  carry(frame, bytes.length);
  const id = contentId(services.vault, caller, file);
  if (frame.downloads) frame.downloads.set(id, file);
  else await storeArtifact(services, caller, file, id);
  const received = { id, name, media_type: mediaType, size: bytes.length };
  frame.received ??= new Map();
  frame.received.set(id, received);
  return received;
}

export async function openArtifact(frame: Frame, id: string): Promise<StoredFile> {
  const own = frame.artifacts?.get(id) ?? frame.downloads?.get(id);
  if (own) return own;
  const { sensitive, ...file } = await readArtifact(frame.services, frame.caller, id);
  if (sensitive) noteReadPrivate(frame);
  return file;
}
