import { signsOfLife } from "@/lib/insights/zombies/signs-of-life";
import { isZombie, ZOMBIE_DAYS } from "@/lib/insights/zombies/zombie-rule";
import type { RoutingServices } from "@/lib/routing/services";
import { type Remark, remarksOn } from "./plan";

/** Any skill can be retired, and a zombie may have been called since the queue was drawn. */
export async function warnIfAlive(services: RoutingServices, names: string[]): Promise<Remark[]> {
  const days = services.settings.get(ZOMBIE_DAYS);
  return [...(await signsOfLife(services, names))].flatMap(([name, signs]) => {
    const byCallsAlone = { ...signs, publishedSince: new Date(0), calledByOthers: false };
    const isCalled = !isZombie(byCallsAlone, services.now(), days);
    const period = days === 1 ? "day" : `${days} days`;
    return remarksOn(name, [isCalled && `It is in use: it was called in the last ${period}.`]);
  });
}
