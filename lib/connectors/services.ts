import type { RoutingServices } from "@/lib/routing/services";
import type { Connections } from "./connections";
import type { Outbound } from "./outbound";
import type { Spending } from "./spending/spending";

export type ConnectorServices = RoutingServices & {
  connections: Connections;
  outbound: Outbound;
  spending: Spending;
};
