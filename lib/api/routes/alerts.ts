import { z } from "zod";
import { deliverySchema } from "@/lib/alerts/deliveries/delivery";
import { listDeliveries } from "@/lib/alerts/deliveries/list-deliveries";
import { retryDelivery } from "@/lib/alerts/deliveries/retry-delivery";
import { sendTest } from "@/lib/alerts/deliveries/send-test";
import { addDestination, addedDestinationSchema } from "@/lib/alerts/destinations/add-destination";
import { changeDestination } from "@/lib/alerts/destinations/change-destination";
import { destinationSchema, guardedDestination } from "@/lib/alerts/destinations/destination";
import { destinationListSchema, listDestinations } from "@/lib/alerts/destinations/list-destinations";
import { removeDestination } from "@/lib/alerts/destinations/remove-destination";
import { rotateSecret } from "@/lib/alerts/destinations/rotate-secret";
import { guardedRoute } from "@/lib/api/guarded-route";
import { type Route, verbRoute } from "@/lib/api/route";

export const alertRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/alerts/destinations",
    summary: "List where alerts go",
    verb: listDestinations,
    returns: destinationListSchema,
  }),
  verbRoute({
    method: "post",
    path: "/alerts/destinations",
    summary: "Add a destination for alerts, and show its signing secret once",
    verb: addDestination,
    statuses: [201],
    returns: addedDestinationSchema,
  }),
  guardedRoute(
    verbRoute({
      method: "patch",
      path: "/alerts/destinations/{name}",
      summary: "Change, pause or resume a destination",
      verb: changeDestination,
      returns: destinationSchema,
    }),
    guardedDestination,
  ),
  verbRoute({
    method: "delete",
    path: "/alerts/destinations/{name}",
    summary: "Remove a destination, with its deliveries",
    verb: removeDestination,
    returns: z.object({ name: z.string() }),
  }),
  verbRoute({
    method: "post",
    path: "/alerts/destinations/{name}/secret",
    summary: "Rotate a webhook's signing secret, and show the new one once",
    verb: rotateSecret,
    returns: addedDestinationSchema,
  }),
  verbRoute({
    method: "post",
    path: "/alerts/destinations/{name}/test",
    summary: "Send a test alert, and say how it went",
    verb: sendTest,
    returns: deliverySchema,
  }),
  verbRoute({
    method: "get",
    path: "/alerts/deliveries",
    summary: "List the deliveries of alerts, newest first",
    verb: listDeliveries,
    returns: z.object({ items: z.array(deliverySchema), next_cursor: z.string().nullable() }),
  }),
  verbRoute({
    method: "post",
    path: "/alerts/deliveries/{id}/retry",
    summary: "Try an undelivered alert now, and say how it went",
    verb: retryDelivery,
    returns: deliverySchema,
  }),
];
