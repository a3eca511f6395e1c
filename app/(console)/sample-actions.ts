"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import { getSample } from "@/lib/sample/get-sample";
import { installSample } from "@/lib/sample/install-sample";
import { removeSample } from "@/lib/sample/remove-sample";

export async function getSampleAction(): ResultOf<typeof getSample> {
  return perform(getSample, {});
}

export async function installSampleAction(): ResultOf<typeof installSample> {
  return perform(installSample, {});
}

export async function removeSampleAction(): ResultOf<typeof removeSample> {
  return perform(removeSample, {});
}
