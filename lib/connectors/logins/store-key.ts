import { z } from "zod";
import { TRANSACTION_LIMITS } from "@/lib/access/commit-change";
import type { ConnectorServices } from "@/lib/connectors/services";
import { rule } from "@/lib/platform/message";
import type { Holder } from "./holder";
import { type Login, showLogin } from "./list-logins";
import type { Personal } from "./personal";
import { chargeHolder } from "./rate-limits";
import { keepLogin } from "./stored-login";

/** A shorter one could not be removed from answers without damaging them. */
export const personalKeySchema = z
  .string(rule("login.bad_key"))
  .trim()
  .regex(/^[!-~]{8,8000}$/, rule("login.bad_key"));

export async function storeKey(
  services: ConnectorServices,
  personal: Personal,
  holder: Holder,
  key: string,
): Promise<Login> {
  await chargeHolder(services, holder);
  const login = { secrets: { accessToken: key }, scopes: [] };
  const id = await services.db.$transaction(
    (tx) => keepLogin(services, tx, personal, holder, login),
    TRANSACTION_LIMITS,
  );
  return showLogin(services, id);
}
