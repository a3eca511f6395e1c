"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { ActionResult } from "@/components/ui/action-result";
import { sampleValues } from "@/lib/calls/sample-values";
import { listConnections } from "@/lib/connectors/list-connections";
import type { JsonObject } from "@/lib/platform/json";
import { getSkill } from "@/lib/skills/get-skill";

export async function listConnectionsAction(): ResultOf<typeof listConnections> {
  return perform(listConnections, {});
}

export async function sampleValuesAction(name: string): ResultOf<typeof sampleValues> {
  return perform(sampleValues, { name });
}

export async function inputSchemaAction(name: string): Promise<ActionResult<JsonObject>> {
  const result = await perform(getSkill, { name });
  return result.ok ? { ok: true, value: result.value.document.input_schema } : result;
}
