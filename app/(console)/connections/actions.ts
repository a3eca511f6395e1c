"use server";

import { serverAction } from "@/app/_server/perform";
import { removeConnection } from "@/lib/connectors/remove-connection";
import { saveConnection } from "@/lib/connectors/save-connection";
import { testConnection } from "@/lib/connectors/test-connection";

export const removeConnectionAction = serverAction(removeConnection);
export const saveConnectionAction = serverAction(saveConnection);
export const testConnectionAction = serverAction(testConnection);
