// Moves a chart's points, and leaves the rest of it alone. Plotly's own ways to do that work out every attribute of
// every trace and axis again, which takes most of a frame. This reaches into plotly, so a browser test checks that it
// draws just what a full redraw does.

/* exported movePoints, withoutPoints */

/** The lists that a drag changes, unless they are empty: an empty trace is hidden. */
const POINT_LISTS = /"(x|y|array|arrayminus)":\[[^\]]+\]/g;

/** @type {(data: string) => string} */
const withoutPoints = (data) => data.replace(POINT_LISTS, "");

/** @type {(trace: Trace) => unknown[][]} */
const pointLists = ({ x, y, error_y }) => [x, y, error_y?.array ?? [], error_y?.arrayminus ?? []];

/** @type {(a: unknown[], b: unknown[]) => boolean} */
const isSameList = (a, b) => a.length === b.length && a.every((value, index) => value === b[index]);

/** @type {(a: Trace, b: Trace) => boolean} */
const hasSamePoints = (a, b) => pointLists(a).every((list, index) => isSameList(list, pointLists(b)[index]));

/** `traces` differ from those on the chart only in their points.
 * @type {(chart: PlotElement, traces: Trace[]) => void} */
function movePoints(chart, traces) {
  const moved = chart._fullData.filter(({ index }) => !hasSamePoints(chart.data[index], traces[index]));
  // A scatter is drawn by itself, but a pane's bars share out their room.
  const together = (/** @type {FullTrace} */ trace) =>
    trace.type === "scatter"
      ? [trace]
      : chart._fullData.filter(({ type, xaxis, visible }) => visible && type === trace.type && xaxis === trace.xaxis);
  const groups = new Map(moved.map(together).map((group) => [group[0], group]));
  for (const [{ _module: kind, type, xaxis, yaxis }, group] of groups) {
    const pane = chart._fullLayout._plots[xaxis + yaxis];
    const calculated = group.map((trace) => recalculate(chart, trace, traces[trace.index]));
    if (type === "bar") {
      kind.crossTraceCalc(chart, pane);
      Plotly.calculateErrorBars(chart);
    }
    // With a transition, even one of no length, the pane's other scatters are kept.
    kind.plot(chart, pane, calculated, pane.plot.select(`.${type}layer`), { duration: 0 });
  }
  chart._fullLayout._rehover?.();
}

/** Gives a trace new points, and returns them as plotly draws them.
 * @type {(chart: PlotElement, trace: FullTrace, points: Trace) => object[]} */
function recalculate(chart, trace, { x, y, error_y }) {
  for (const copy of [chart.data[trace.index], trace]) {
    Object.assign(copy, { x, y });
    if (error_y) Object.assign(copy.error_y ?? {}, { array: error_y.array, arrayminus: error_y.arrayminus });
  }
  trace._length &&= Math.min(x.length, y.length);
  const calculated = trace._module.calc(chart, trace);
  Object.assign(calculated[0], { t: calculated[0].t ?? {}, trace });
  return (chart.calcdata[trace.index] = calculated);
}
