import type { Route } from "../route";

export const demandRoutes: Route[] = [];
