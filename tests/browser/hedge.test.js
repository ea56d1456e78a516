import assert from "node:assert/strict";
import {
  assertCells,
  assertClose,
  assertMentions,
  assertTicket,
  needsShared,
  report,
  sharedJson,
} from "./support/expected.js";
import { browserTest } from "./support/harness.js";

const BOOK_LADDER = { "1Y": 0.1, "2Y": 0.25, "3Y": 0.4, "5Y": 0.8, "7Y": 1.2, "10Y": 1.6, "20Y": 1.2, "30Y": 0.8 };
const dv01 = (ladder) => `dv01=${Object.entries(ladder).map((rung) => rung.join(":"))}`;

const thousands = (amounts) => amounts.map((amount) => amount / 1000);

async function assertHedged(reader, ladder) {
  const expected = report("pca", dv01(ladder));
  const { legs, positions, exposure_before } = expected.hedge;
  const {
    title,
    traces: [before, after],
  } = await reader.figure("dv01");
  assertMentions(title, Math.max(...positions.map(Math.abs)));
  assertClose(thousands(before.y), Object.values(ladder));
  assertClose(
    thousands(after.y),
    Object.entries(ladder).map(([tenor, amount]) => amount + (positions[legs.indexOf(tenor)] ?? 0)),
  );
  assertClose(
    (await reader.figure("exposure")).traces.map((trace) => thousands(trace.y)),
    [exposure_before, [0, 0, 0]],
  );
  assertTicket(await reader.figure("ticket"), expected);
}

async function assertRisk(reader, risk) {
  const [measures] = Object.values((await reader.figure("ticket")).tables).filter((table) => table.Measure);
  assertCells(measures.Before, [
    risk.before.volatility,
    risk.var_99_today.before,
    risk.before.var_99,
    risk.before.es_97_5,
  ]);
  assertMentions((await reader.figure("ticket")).title, risk.var_99_today.before, risk.var_99_today.after);
  const { unhedged, duration, factor, min_variance } = risk.backtest_volatility;
  const [rules] = Object.values((await reader.figure("backtest")).tables).filter((table) => table.Rule);
  assertCells(rules.Volatility, [unhedged, duration, factor, min_variance]);
  const [shocks] = Object.values((await reader.figure("scenarios")).tables).filter((table) => table.Shock);
  assertCells(
    [shocks.Before[0], shocks.After[0]],
    [risk.scenarios.basel_parallel_up.before, risk.scenarios.basel_parallel_up.after],
  );
}

browserTest("the Hedge tab shows the reference hedge and its risk", needsShared, async (reader) => {
  await reader.open();
  await reader.tab("hedge");
  assert.match((await reader.figure("dv01")).title, /short \$4\.71k per bp at 10Y/);
  const { hedge } = sharedJson("reference/cases/pca_estimated.json").result;
  assertTicket(await reader.figure("ticket"), { hedge: { ...hedge, legs: ["2Y", "10Y", "30Y"] } });
  await assertRisk(reader, sharedJson("reference/cases/risk_estimated.json").result);
});

browserTest("a DV01 slider follows the pointer, the keyboard and its field", async (reader) => {
  await reader.open("tab=hedge");
  const ladder = { ...BOOK_LADDER, "10Y": Number(await reader.drag("dv01-10Y", 0.2)) };
  assert.ok(ladder["10Y"] < 0);
  await assertHedged(reader, ladder);
  await (await reader.control("dv01-2Y")).press("ArrowRight");
  ladder["2Y"] = Number(await reader.value("dv01-2Y-value"));
  assert.ok(ladder["2Y"] > BOOK_LADDER["2Y"]);
  await assertHedged(reader, ladder);
  await reader.type("dv01-5Y-value", "-1250.5");
  await assertHedged(reader, { ...ladder, "5Y": -1250.5 });
});

browserTest("a burst over several DV01s ends on the last ladder", async (reader) => {
  await reader.open("tab=hedge");
  const ladder = { ...BOOK_LADDER };
  for (const [tenor, fraction] of [
    ["1Y", 0.9],
    ["7Y", 0.1],
    ["30Y", 0.8],
    ["1Y", 0.3],
    ["7Y", 0.7],
  ]) {
    ladder[tenor] = Number(await reader.drag(`dv01-${tenor}`, fraction));
  }
  await assertHedged(reader, ladder);
  await assertRisk(reader, report("risk", dv01(ladder)));
});

browserTest("the bootstrap's sliders move the hedge's intervals", async (reader) => {
  await reader.open("tab=hedge");
  const settings = `block=${await reader.drag("block", 0.7)}&resamples=${await reader.drag("resamples", 0.4)}`;
  assertTicket(await reader.figure("ticket"), report("pca", settings));
});

browserTest("a pasted ladder is hedged, and one with a bad row is refused", async (reader) => {
  const expected = report("pca", "dv01=2Y:1500,4Y:-400.5,15Y:250");
  const use = async (text) => {
    await (await reader.control("ladder")).evaluate((box) => box.select());
    await (await reader.control("ladder")).focus();
    await reader.paste(text);
    await reader.press("Use this ladder");
  };
  await reader.open("tab=hedge");
  await use("Tenor\tDV01\r\n2Y\t1500\r\n4Y\t-400.5\r\n15Y\t250\r\n");
  assertTicket(await reader.figure("ticket"), expected);
  await use("2Y\t1\n5Y\tplenty\n10Y\t3");
  assert.match(await reader.alerted(), /(row|line) 2.*plenty/i);
  assertTicket(await reader.figure("ticket"), expected);
});

browserTest("another method and other legs change the ticket and the test", async (reader) => {
  await reader.open("tab=hedge");
  await reader.select("method", "min-variance");
  assertTicket(await reader.figure("ticket"), report("pca", "method=min-variance"));
  await reader.press("2Y/5Y/10Y/30Y", "aside");
  await assertRisk(reader, report("risk", "method=min-variance&hedge=2Y,5Y,10Y,30Y"));
});

browserTest("the ticket offers the other method when that did clearly better", async (reader) => {
  await reader.open("tab=hedge&history=window");
  assert.match((await reader.figure("ticket")).warnings.join(), /minimum.variance/i);
  await reader.press("", "[data-figure=ticket] .warning");
  assertTicket(await reader.figure("ticket"), report("pca", "method=min-variance"));
});

browserTest("the playground bends the curve, and the P&L follows", async (reader) => {
  // With the level alone cancelled, the hedged book still feels the other two.
  const settings = "neutral=1&hedge=10Y";
  const { moves_bp, shares, hedge } = report("pca", settings);
  await reader.open(`tab=hedge&${settings}`);
  await reader.allDrawn();
  const slope = Number(await reader.drag("slope", 0.85));
  await reader.type("level-value", "-1.5");
  await (await reader.control("curvature")).press("ArrowRight");
  const { title, traces } = await reader.figure("playground");

  // A score's variance is its share of the eight standardised tenors', and a month has 21 days.
  const count = report("pca").sample.changes;
  const scores = [-1.5, slope, 0.1].map(
    (deviations, k) => deviations * Math.sqrt((21 * 8 * shares[k] * count) / (count - 1)),
  );
  const weighted = (values) => values.reduce((sum, value, k) => sum + value * scores[k], 0);
  const [latest, moved] = traces;
  assertClose(
    moved.y,
    latest.y.map((level, tenor) => level + weighted(moves_bp.map((move) => move[tenor])) / 100),
  );
  const profits = [-weighted(hedge.exposure_before), -weighted(hedge.exposure_after)];
  assert.ok(Math.abs(profits[1]) > 1);
  const [unhedged, , hedged] = traces.at(-1).y;
  assertClose([unhedged / 1000, hedged / 1000], profits);
  assertMentions(title, ...profits);
});
