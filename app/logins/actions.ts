"use server";

import { serverAction } from "@/app/_server/perform";
import { completeMyLogin, revokeMyLogin, startMyLogin, storeMyKey } from "@/lib/connectors/logins/own-logins";

export const completeMyLoginAction = serverAction(completeMyLogin);
export const revokeMyLoginAction = serverAction(revokeMyLogin);
export const startMyLoginAction = serverAction(startMyLogin);
export const storeMyKeyAction = serverAction(storeMyKey);
