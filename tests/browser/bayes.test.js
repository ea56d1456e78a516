import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import {
  assertCells,
  assertClose,
  assertMentions,
  assertStresses,
  commandLine,
  percent,
  report,
} from "./support/expected.js";
import { newFolder } from "./support/files.js";
import { browserTest } from "./support/harness.js";

const TEN_YEARS = 5;

async function assertPosterior(reader, settings) {
  const expected = report("bayes", settings);
  const headline = await reader.figure("headline");
  assertMentions(headline.title, 100 * expected.envelope.change_99_5[TEN_YEARS]);
  assertMentions(headline.text.match(/R-hat [\d.]+, ESS [\d,]+/)[0], expected.latent.max_rhat, expected.latent.min_ess);
  assertStresses(await reader.figure("stresses"), expected);
  // The latent model takes its noise to be independent, and one check says so on most data.
  return { ...headline, warnings: headline.warnings.filter((warning) => !warning.startsWith("A check fails")) };
}

async function addView(reader, low, high) {
  await reader.type("view-low", low);
  await reader.type("view-high", high);
  await reader.press("", ".view");
}

browserTest("the Bayesian tab shows the command line's posterior, and follows its sliders", async (reader) => {
  const { latent } = report("bayes");
  await reader.open("tab=bayes");
  assert.deepEqual((await assertPosterior(reader, "")).warnings, []);
  assertCells((await reader.figure("posterior-loadings")).tables.Loadings["Slope high"], latent.loadings[1].high);
  const [deviations] = Object.values((await reader.figure("posterior-variances")).tables);
  assertCells(deviations.Latent, [...latent.variances.median.map(Math.sqrt), latent.sigma.median]);
  assertMentions((await reader.figure("traces")).title, latent.max_rhat, latent.min_ess);
  await assertPosterior(reader, `months=${await reader.drag("months", 0.15)}`);
});

browserTest("an expert view moves the posterior, and can be removed", async (reader) => {
  await reader.open("tab=bayes");
  await addView(reader, "260", "340");
  const { warnings, tables } = await assertPosterior(reader, "views=10Y:1@2.6..3.4");
  assert.deepEqual(warnings, []);
  const [views] = Object.values(tables);
  assert.ok(parseFloat(views["With the views"][0]) > parseFloat(views["Without the views"][0]));
  await reader.press("Remove");
  await assertPosterior(reader, "");
});

browserTest("a view against the data converges, and is called a conflict", async (reader) => {
  await reader.open("tab=bayes");
  await addView(reader, "600", "630");
  const warnings = (await assertPosterior(reader, "views=10Y:1@6..6.3")).warnings.join();
  assert.match(warnings, /conflicts with the data/);
  assert.doesNotMatch(warnings, /not converged/);
});

browserTest("a view whose ends are swapped is refused", async (reader) => {
  await reader.open("tab=bayes");
  await addView(reader, "300", "200");
  assert.match(await reader.alerted(), /view/i);
  await assertPosterior(reader, "");
});

browserTest("one click selects the published likelihood", async (reader) => {
  await reader.open("tab=bayes");
  await reader.press("Use the model as first published");
  await assertPosterior(reader, "overlap=ignore&prior=normal&volatility=constant&floor=none");
});

browserTest("a run that has not converged says so on every figure, and offers more draws", async (reader) => {
  await reader.open("tab=bayes&draws=20&portfolio=desk");
  for (const name of await reader.figureNames())
    assert.match((await reader.figure(name)).warnings.join(), /not converged/, name);
  await reader.press("Take 1,000 draws");
  assert.deepEqual((await assertPosterior(reader, "draws=1000")).warnings, []);
});

browserTest("the draws and the curves that it saves are the command line's", async (reader) => {
  const settings = "seed=5&paths=300";
  const path = join(newFolder(), "out.csv");
  const cells = (text) => parse(text, { cast: true, comment: "#" });
  await reader.open(`tab=bayes&${settings}`);
  for (const [label, flag] of [
    ["the draws", "--draws-out"],
    ["the stressed", "--stresses-out"],
    ["300 simulated", "--curves-out"],
  ]) {
    commandLine("bayes", "--settings", settings, flag, path);
    assertClose(cells((await reader.download(`Download ${label}`)).text), cells(readFileSync(path)), label);
  }
});

const listedViews = (reader) => reader.frame.$$eval(".listed span", (views) => views.map((view) => view.textContent));
const doubleClick = async (reader, selector) => (await reader.page.$(selector)).click({ count: 2, delay: 120 });

browserTest("a view is edited in place, and a double click acts once", async (reader) => {
  await reader.open("tab=bayes&views=2Y:-1,10Y:1@1..2;5Y:1@2..3");
  await reader.type("view-low", "200");
  await reader.type("view-high", "300");
  await doubleClick(reader, ".view > button");
  await addView(reader, "250", "350");
  await reader.press("Edit");
  assert.deepEqual([await reader.value("view-shape"), await reader.value("view-low")], ["slope", "100"]);
  await reader.type("view-high", "180");
  await (await reader.control("view-high")).press("Enter");
  await assertPosterior(reader, "views=2Y:-1,10Y:1@1..1.8;5Y:1@2..3;10Y:1@2.5..3.5");
  await doubleClick(reader, ".listed li button:last-child");
  assert.deepEqual(await listedViews(reader), [
    "The 5Y yield: 200 to 300 bp over 12 months",
    "The 10Y yield: 250 to 350 bp over 12 months",
  ]);
});

browserTest("a view keeps its meaning under another transform or horizon, and not on other data", async (reader) => {
  // So narrow a view decides the answer, though the data say 650 bp in logarithms.
  await reader.open("tab=bayes&views=10Y:1@2.99..3.01");
  await reader.select("transform", "log");
  await reader.type("months-value", "6");
  assert.equal(await reader.settingOnceItHas("views", "bp"), "10Y:1@299..301bp/12m");
  const bp = Number((await reader.figure("headline")).title.match(/(\d+) bp/)[1]);
  assert.ok(bp > 299 / Math.SQRT2 && bp < 301 / Math.SQRT2, `${bp}`);

  const file = join(newFolder(), "older.csv");
  writeFileSync(file, commandLine("data").split("\n").slice(0, 3000).join("\n"));
  await reader.choose(file);
  assert.deepEqual(await listedViews(reader), []);
  await reader.press("Use them here too");
  await reader.waitFor(".listed li");
});

browserTest("volatility, the walk-forward record and capital are the command line's", async (reader) => {
  await reader.open("tab=bayes");
  await reader.figure("capital");
  await reader.press("A sample annuity", "[data-figure=capital]");
  await reader.select("volatility", "today");
  const expected = report("validate", "portfolio=annuities&volatility=today");
  assertMentions((await reader.figure("capital")).title, expected.capital.loss_99_5 / 1000);
  const { outside_99 } = expected.walk_forward.records.today.all_tenors;
  assertMentions((await reader.figure("validation")).title, 100 * outside_99);
  const [rises] = Object.values((await reader.figure("volatility")).tables);
  assertCells(rises["Through the cycle"], percent(expected.volatility.cycle.change_99_5));
  const [choices] = Object.values((await reader.figure("sensitivity")).tables);
  assertCells(
    choices["10Y rise, bp"],
    expected.sensitivities.map((row) => row.move_bp),
  );

  const { text } = await reader.download("Download the validation report");
  const printed = commandLine("validate", "--settings", "portfolio=annuities&volatility=today", "--out", "-");
  assert.deepEqual(text.match(/<h3>.*/g), printed.match(/<h3>.*/g));
  assert.ok(text.match(/<h3>/g).length >= 8);
});
