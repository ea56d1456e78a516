// A drag moves a chart's points by reaching into plotly, so what it draws is held against a full redraw.

import assert from "node:assert/strict";
import { browserTest } from "./support/harness.js";
import { figureSelector } from "./support/reader.js";

/** Runs in the page. Notes each chart that is drawn in full. */
function noteRedraws() {
  const { react } = Plotly;
  window.redrawn = new Set();
  window.drawAfresh = react;
  Plotly.react = (chart, ...rest) => {
    window.redrawn.add(chart);
    return react(chart, ...rest);
  };
}

/** Runs in the page. Every mark of the chart in the order that it is painted, and the same of a new chart. */
async function marksAndFreshMarks(chart) {
  const marks = (element) =>
    [...element.querySelectorAll(".overplot :is(path, text, image)")].map((mark) => {
      const { fill, stroke, strokeWidth, strokeDasharray } = getComputedStyle(mark);
      const attributes = ["d", "transform", "x", "y", "href"].map((name) => mark.getAttribute(name));
      return [...attributes, mark.textContent, fill, stroke, strokeWidth, strokeDasharray].join("|");
    });
  const fresh = document.body.appendChild(document.createElement("div"));
  await window.drawAfresh(fresh, structuredClone(chart.data), structuredClone(chart.layout));
  const both = { shown: marks(chart), fresh: marks(fresh), wasRedrawn: window.redrawn.delete(chart) };
  Plotly.purge(fresh);
  fresh.remove();
  return both;
}

for (const [settings, figure, slider] of [
  ["block=252", "loadings", "block"],
  ["", "history", "when"],
  ["", "cloud", "angle"],
  ["tab=hedge", "dv01", "dv01-10Y"],
  ["tab=hedge", "playground", "slope"],
  ["tab=hedge", "ticket", "dv01-10Y"],
  ["tab=hedge", "backtest", "dv01-10Y"],
  ["tab=portfolio&portfolio=desk", "what-if", "pin-10Y"],
]) {
  browserTest(`in a drag, the ${figure} chart is just what a full redraw gives`, async (reader) => {
    await reader.open(settings);
    await reader.allDrawn();
    const chart = await reader.page.$(`${figureSelector(figure)} .plot`);
    await chart.scrollIntoView();
    await reader.page.evaluate(noteRedraws);
    const moveTo = await reader.grab(slider);
    const moved = new Set();
    for (const fraction of [0.53, 0.56, 0.52, 0.47, 0.44]) {
      await moveTo(fraction);
      await reader.settled();
      const { shown, fresh, wasRedrawn } = await chart.evaluate(marksAndFreshMarks);
      assert.deepEqual(shown, fresh);
      if (!wasRedrawn) moved.add(shown.join());
    }
    assert.ok(moved.size >= 2, "the points moved without a redraw");
  });
}

browserTest("after a drag has moved a point, its hover label gives the new value", async (reader) => {
  await reader.open("tab=hedge");
  await reader.allDrawn();
  const moveTo = await reader.grab("slope");
  await moveTo(0.6, 4);
  await reader.settled();
  const { label, value } = await reader.page.$eval(`${figureSelector("playground")} .plot`, (chart) => {
    const curveNumber = chart.data.findLastIndex((trace) => trace.type === "bar");
    const { xaxis, yaxis, y } = chart.data[curveNumber];
    Plotly.Fx.hover(chart, [{ curveNumber, pointNumber: 0 }], xaxis + yaxis);
    return { label: chart.querySelector(".hovertext .nums").textContent, value: y[0] };
  });
  assert.notEqual(value, 0);
  assert.equal(Number(label.split(": ")[1].replace("−", "-").replaceAll(",", "")), Number(value.toPrecision(4)));
});
