import type { Route } from "@/lib/api/route";

export const zombieRoutes: Route[] = [];
