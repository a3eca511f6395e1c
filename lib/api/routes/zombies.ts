import type { Route } from "../route";

export const zombieRoutes: Route[] = [];
