import assert from "node:assert/strict";
import { assertCells, assertClose, assertMentions, assertTicket, commandLine, report } from "./support/expected.js";
import { newFile, yieldsFile } from "./support/files.js";
import { browserTest } from "./support/harness.js";
import { until } from "./support/reader.js";

const BLOTTER = [
  "Description\tType\tPay/Rec\tCpn\tMaturity\tNotional ($mm)\tPrice",
  "<b>Long bond</b>\tBond\t\t4 1/4\t08/15/2054\t25\t102-16+",
  "=5y note\tNote\t\t3.625%\t08/31/2029\t(10)\t",
  "7y SOFR\tSwap\tRec\t3.3%\t7Y\t40\t",
  "Bank FRN\tFRN\t\tSOFR+50\t06/15/2027\t5\t",
  "Total\t\t\t\t\t60\t",
].join("\n");
const blotter = () => newFile("blotter.txt", BLOTTER);

const portfolioOtherThan = (reader, earlier) =>
  until(
    "another portfolio",
    async () => (await reader.setting("portfolio")) !== earlier && reader.setting("portfolio"),
  );

async function assertValued(reader, expected) {
  const { title, tables } = await reader.figure("portfolio");
  assertMentions(title, Math.abs(expected.value) / 1000);
  assertCells(tables["By line"].Value, expected.lines.value);
}

browserTest("a pasted spreadsheet is valued, hedged, and still there after a reload", async (reader) => {
  await reader.open();
  await reader.paste(BLOTTER);
  await reader.waitFor("#tab-portfolio[aria-selected=true]");
  const given = ["--portfolio", blotter()];
  await assertValued(reader, report("value", "", ...given));
  assert.match(await reader.text(".source"), /Bank FRN \(row 5\) is floating-rate/);
  assert.match((await reader.figure("lines")).text, /"Notional \(\$mm\)" as the amount/);
  assert.equal(await reader.value("name-1"), "<b>Long bond</b>");
  assert.match((await reader.download("CSV", "#figure-portfolio")).text, /,'=5y note,/);

  await reader.tab("hedge");
  await reader.reload();
  assertTicket(await reader.figure("ticket"), report("pca", "", ...given));
  assert.equal(await reader.has(".dv01:not([hidden])"), false);
  await reader.type("contract-10Y", "65");
  await reader.settingOnceItHas("contracts", "10Y:65");
  const { rounded } = report("risk", "contracts=10Y:65", ...given);
  const { tables } = await reader.figure("ticket");
  assertCells([tables["What to trade"].Contracts[1]], [rounded.contracts["10Y"]]);
  assertCells(tables["Risk over one day, thousand"]["In whole contracts"].slice(0, 1), [rounded.after.volatility]);
});

browserTest("lines are edited and switched off, a bad cell changes nothing, and Back undoes it all", async (reader) => {
  await reader.open("tab=portfolio");
  await reader.press("A sample rates desk", "#figure-portfolio");
  await reader.settingOnceItHas("portfolio", "desk");
  await reader.figure("lines");
  await reader.type("face-1", "1.5m");
  await reader.type("coupon-2", "2 1/2");
  await (await reader.control("on-3")).press("Space");
  await until("the third edit", () => reader.has(".editor .off"));
  await reader.settled();
  const edited = await reader.setting("portfolio");
  const clean = await reader.download("Download the clean positions");
  assert.match(clean.text, /3\.875,1500000,.*\n.*,2\.5,25000000,.*\n.*off\n/);
  await assertValued(reader, report("value", "", "--portfolio", newFile(clean.name, clean.text)));
  assert.ok((await reader.text("footer pre")).includes(`--portfolio ${clean.name}`));

  await reader.type("maturity-1", "soon");
  assert.match(await reader.alerted(), /"soon" is not a date or a tenor/);
  await until("the cell to be restored", async () => (await reader.value("maturity-1")) === "2028-05-31");
  assert.equal(await reader.setting("portfolio"), edited);
  await reader.travel(-1);
  await assertValued(reader, report("value", "portfolio=desk"));
});

browserTest("edits stay one step when a list of what is stored arrives late", async (reader) => {
  await reader.open("tab=portfolio&portfolio=desk");
  await reader.figure("lines");
  // A list waits for this answer, after it has been read.
  const late = await reader.page.evaluateHandle(() => {
    const answers = [];
    eigencurve.keepsStorage = () => new Promise((answer) => answers.push(answer));
    return answers;
  });
  await reader.type("face-1", "1.5m");
  const first = await portfolioOtherThan(reader, "desk");
  await until("the first list", () => late.evaluate((answers) => answers.length > 0));
  await reader.type("face-2", "2m");
  const second = await portfolioOtherThan(reader, first);
  await late.evaluate((answers) => answers[0](false));
  await reader.type("face-3", "3m");
  await portfolioOtherThan(reader, second);
  await reader.travel(-1);
  assert.equal(await reader.setting("portfolio"), "desk");
});

browserTest("a doubtful sign is asked about, and a bad file leaves the last good portfolio", async (reader) => {
  await reader.open();
  await reader.choose(newFile("liabilities.csv", "Year,Amount\n5,1000000\n"));
  assert.match(await reader.alerted(), /paid out, or received/);
  await reader.press("They are paid out");
  const name = await portfolioOtherThan(reader, null);
  assert.match((await reader.figure("portfolio")).title, /worth −\$8\d\dk/);
  await reader.choose(newFile("bad.csv", "Maturity,Coupon,Face\n5Y,4,100\n200Y,4,100\n"));
  assert.match(await reader.alerted(), /row 3.*150 years/);
  assert.equal(await reader.setting("portfolio"), name);
  assert.match((await reader.figure("portfolio")).title, /worth −\$8\d\dk/);
});

browserTest("periods and what-ifs follow their controls", async (reader) => {
  await reader.open("tab=portfolio&portfolio=desk");
  await reader.figure("period");
  await reader.press("2022");
  const period = await reader.settingOnceItHas("period", "2021");
  await reader.figure("what-if");
  await reader.select("pin-another", "2Y");
  await reader.drag("pin-2Y", 0.3);
  await reader.type("loss", "10m");
  await reader.settingOnceItHas("loss", "10m");
  const expected = report("value", `portfolio=desk&period=${period}&pin=${await reader.setting("pin")}&loss=10m`);
  assert.ok(expected.what_if.shift_bp[1] < -50);
  const { traces } = await reader.figure("what-if");
  assertClose([traces[1].y, traces[3].y], [expected.what_if.shift_bp, expected.reverse_stress.shift_bp]);
  const { factors, residual, convexity, total } = expected.period;
  const { tables } = await reader.figure("period");
  assertCells(tables["P&L by part"]["Without the hedge"], [...factors, residual, convexity, total]);
});

browserTest("yields, positions and a base curve load together, and a link asks for what it lacks", async (reader) => {
  const [yields, positions] = [yieldsFile(), blotter()];
  const base = newFile("base.csv", "date,1Y,10Y,60Y\n2024-12-31,2.5,3,3.2\n");
  await reader.open();
  await reader.choose(positions, yields);
  await portfolioOtherThan(reader, null);
  await reader.choose(base);
  await reader.press("Value portfolios on it");
  await until("the base curve", () => reader.setting("base"));
  const given = ["--portfolio", positions, "--base", base, yields];
  await assertValued(reader, report("value", "", ...given));
  const link = await reader.page.evaluate(() => location.hash.slice(1));
  assert.match(commandLine("value", "--settings", link, ...given), /On base\.csv, of 31 Dec 2024/);

  await reader.tab("data");
  const portfolio = await reader.setting("portfolio");
  await reader.press("Delete", `[data-set="${portfolio}"]`);
  await until("the portfolio to close", async () => !(await reader.setting("portfolio")));
  await reader.untilUnstored(portfolio);
  await reader.open(link);
  assert.match(await reader.alerted(), /portfolio that is not at hand/);
  await reader.choose(positions);
  await assertValued(reader, report("value", "", ...given));
});
