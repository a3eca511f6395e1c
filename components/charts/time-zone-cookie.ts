/** How the server learns where the viewer's days begin. */
export const TIME_ZONE_COOKIE = "skillyard_time_zone";
