"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { pinCall } from "@/lib/authoring/pin-call";
import { listCallArtifacts } from "@/lib/calls/artifacts/list-call-artifacts";
import { revealCall } from "@/lib/calls/privacy/reveal-call";
import { listErrorCauses } from "@/lib/insights/overview/list-error-causes";

export async function pinCallAction(input: InputOf<typeof pinCall>): ResultOf<typeof pinCall> {
  return perform(pinCall, input);
}

export async function listCallArtifactsAction(
  input: InputOf<typeof listCallArtifacts>,
): ResultOf<typeof listCallArtifacts> {
  return perform(listCallArtifacts, input);
}

export async function listErrorCausesAction(
  input: InputOf<typeof listErrorCauses>,
): ResultOf<typeof listErrorCauses> {
  return perform(listErrorCauses, input);
}

export async function revealCallAction(input: InputOf<typeof revealCall>): ResultOf<typeof revealCall> {
  return perform(revealCall, input);
}
