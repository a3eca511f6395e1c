export const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--muted)", fontSize: 11 } };

/** The room around the plot is fixed, so that the buttons and marks can lie exactly over it. */
export const PLOT = { top: 16, right: 8, bottom: 22, left: 54 };
