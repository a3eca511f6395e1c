"use server";

import { serverAction } from "@/app/_server/perform";
import { changeOwnPassword } from "@/lib/access/users/change-own-password";

export const changeOwnPasswordAction = serverAction(changeOwnPassword);
