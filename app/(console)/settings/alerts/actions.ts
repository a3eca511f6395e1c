"use server";

import { serverAction } from "@/app/_server/perform";
import { retryDelivery } from "@/lib/alerts/deliveries/retry-delivery";
import { sendTest } from "@/lib/alerts/deliveries/send-test";
import { addDestination } from "@/lib/alerts/destinations/add-destination";
import { changeDestination } from "@/lib/alerts/destinations/change-destination";
import { removeDestination } from "@/lib/alerts/destinations/remove-destination";
import { rotateSecret } from "@/lib/alerts/destinations/rotate-secret";

export const addDestinationAction = serverAction(addDestination);
export const changeDestinationAction = serverAction(changeDestination);
export const removeDestinationAction = serverAction(removeDestination);
export const rotateSecretAction = serverAction(rotateSecret);
export const sendTestAction = serverAction(sendTest);
export const retryDeliveryAction = serverAction(retryDelivery);
