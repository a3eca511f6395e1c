import type { Route } from "../route";

export const qualityRoutes: Route[] = [];
