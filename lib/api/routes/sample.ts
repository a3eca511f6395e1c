import type { Route } from "../route";

export const sampleRoutes: Route[] = [];
