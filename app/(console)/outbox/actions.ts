"use server";

import { serverAction } from "@/app/_server/perform";
import { clearOutbox } from "@/lib/connectors/outbox/clear-outbox";
import { readAttachment } from "@/lib/connectors/outbox/read-attachment";

export const clearOutboxAction = serverAction(clearOutbox);
export const readAttachmentAction = serverAction(readAttachment);
