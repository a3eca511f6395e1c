import type { Route } from "@/lib/api/route";

export const executorRoutes: Route[] = [];
