import type { Route } from "../route";

export const skillActivityRoutes: Route[] = [];
