"use server";

import { serverAction } from "@/app/_server/perform";
import { getPatch } from "@/lib/repository/get-patch";

export const getPatchAction = serverAction(getPatch);
