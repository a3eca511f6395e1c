"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { removeConnection } from "@/lib/connectors/remove-connection";
import { saveConnection } from "@/lib/connectors/save-connection";
import { testConnection } from "@/lib/connectors/test-connection";

export async function removeConnectionAction(
  input: InputOf<typeof removeConnection>,
): ResultOf<typeof removeConnection> {
  return perform(removeConnection, input);
}

export async function saveConnectionAction(
  input: InputOf<typeof saveConnection>,
): ResultOf<typeof saveConnection> {
  return perform(saveConnection, input);
}

export async function testConnectionAction(
  input: InputOf<typeof testConnection>,
): ResultOf<typeof testConnection> {
  return perform(testConnection, input);
}
