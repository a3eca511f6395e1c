import { signsOfLife } from "@/lib/insights/zombies/signs-of-life";
import { isZombie, ZOMBIE_DAYS } from "@/lib/insights/zombies/zombie-rule";
import { say } from "@/lib/platform/message";
import type { RoutingServices } from "@/lib/routing/services";
import { type Remark, remarksOn } from "./plan";

/** Any skill can be retired, and a zombie may have been called since the queue was drawn. */
export async function warnIfAlive(services: RoutingServices, names: string[]): Promise<Remark[]> {
  const days = services.settings.get(ZOMBIE_DAYS);
  return [...(await signsOfLife(services, names))].flatMap(([name, signs]) => {
    const byCallsAlone = { ...signs, publishedSince: new Date(0), calledByOthers: false };
    const isCalled = !isZombie(byCallsAlone, services.now(), days);
    return remarksOn(name, [isCalled && say("decision.in_use", { days })]);
  });
}
