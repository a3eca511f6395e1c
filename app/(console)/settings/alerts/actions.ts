"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { retryDelivery } from "@/lib/alerts/deliveries/retry-delivery";
import { sendTest } from "@/lib/alerts/deliveries/send-test";
import { addDestination } from "@/lib/alerts/destinations/add-destination";
import { changeDestination } from "@/lib/alerts/destinations/change-destination";
import { removeDestination } from "@/lib/alerts/destinations/remove-destination";
import { rotateSecret } from "@/lib/alerts/destinations/rotate-secret";

export async function addDestinationAction(
  input: InputOf<typeof addDestination>,
): ResultOf<typeof addDestination> {
  return perform(addDestination, input);
}

export async function changeDestinationAction(
  input: InputOf<typeof changeDestination>,
): ResultOf<typeof changeDestination> {
  return perform(changeDestination, input);
}

export async function removeDestinationAction(
  input: InputOf<typeof removeDestination>,
): ResultOf<typeof removeDestination> {
  return perform(removeDestination, input);
}

export async function rotateSecretAction(input: InputOf<typeof rotateSecret>): ResultOf<typeof rotateSecret> {
  return perform(rotateSecret, input);
}

export async function sendTestAction(input: InputOf<typeof sendTest>): ResultOf<typeof sendTest> {
  return perform(sendTest, input);
}

export async function retryDeliveryAction(
  input: InputOf<typeof retryDelivery>,
): ResultOf<typeof retryDelivery> {
  return perform(retryDelivery, input);
}
