"use server";

import { serverAction } from "@/app/_server/perform";
import { pinCall } from "@/lib/authoring/pin-call";
import { listCallArtifacts } from "@/lib/calls/artifacts/list-call-artifacts";
import { revealCall } from "@/lib/calls/privacy/reveal-call";
import { listErrorCauses } from "@/lib/insights/overview/list-error-causes";

export const pinCallAction = serverAction(pinCall);
export const listCallArtifactsAction = serverAction(listCallArtifacts);
export const listErrorCausesAction = serverAction(listErrorCauses);
export const revealCallAction = serverAction(revealCall);
