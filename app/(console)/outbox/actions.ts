"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { clearOutbox } from "@/lib/connectors/outbox/clear-outbox";
import { readAttachment } from "@/lib/connectors/outbox/read-attachment";

export async function clearOutboxAction(input: InputOf<typeof clearOutbox>): ResultOf<typeof clearOutbox> {
  return perform(clearOutbox, input);
}

export async function readAttachmentAction(
  input: InputOf<typeof readAttachment>,
): ResultOf<typeof readAttachment> {
  return perform(readAttachment, input);
}
