// The computations, in wasm and natively, beside their Python peers.

import { timeEngine } from "./engine.js";
import { CLI, EVERY_LEG, REFERENCE, bonds, output, python, quantile, round, row, synthetic, timeCli } from "./tools.js";

const GILTS = "../shared/files/boe_spot_month_end_clean.csv";

/** `times` holds one core's, then all cores'. The peer may use every core too.
 * @type {(work: string, times: number[], peerName: string, peer: number, target: number) => void} */
function against(work, times, peerName, peer, target) {
  const ours = times.map(
    (ms, i) => `${round(ms)} ms${times.length > 1 ? [" on one core", " on all"][i] : ""} (${round(peer / ms)}x)`,
  );
  row(work, `${ours.join(", ")}; ${peerName} ${round(peer)} ms`, `${target}x`, peer / Math.min(...times) >= target);
}

/** @type {(args: string[], runs?: number) => number[]} */
const nativeTimes = (args, runs) => [true, false].map((oneCore) => timeCli(args, { oneCore, runs }).ms);

/** @type {(site: string) => Promise<void>} */
export async function bootstrap(site) {
  for (const [resamples, block] of [
    [500, 21],
    [10_000, 1],
    [10_000, 21],
    [10_000, 252],
  ]) {
    const [settings, work] = [`resamples=${resamples}&block=${block}`, `${round(resamples)} resamples, block ${block}`];
    const peers = python(`${REFERENCE}/bootstrap_peers.py`, "--settings", settings);
    const times = [];
    for (const helpers of [false, true])
      times.push((await timeEngine(site, { Csv: "loadings" }, (run) => `${settings}&seed=${run}`, { helpers })).ms);
    if (resamples === 500) {
      against(`bootstrap in Chromium, ${work}`, times, "scikit-learn", peers.sklearn, 100);
    } else {
      against(`bootstrap in Chromium, ${work}`, times, "NumPy", peers.numpy, block === 252 ? 2 : 4);
      against(
        `\`eigencurve pca\`, ${work}`,
        nativeTimes(["pca", "--json", "--settings", settings]),
        "NumPy",
        peers.numpy,
        block === 252 ? 4 : 8,
      );
    }
  }
  for (const tenors of [40, 80]) {
    const args = ["--settings", "resamples=2000&block=21&tenors=0.5Y..40Y", synthetic(12_000, tenors)];
    const peer = python("scripts/benchmarks/timing.py", "wide_bootstrap", REFERENCE, ...args.slice(1)).ms;
    against(
      `\`eigencurve pca\`, 2,000 resamples, 12,000 dates by ${tenors} tenors`,
      nativeTimes(["pca", "--json", ...args], 3),
      "NumPy",
      peer,
      2,
    );
  }
}

/** @type {(site: string) => Promise<void>} */
export async function sampler(site) {
  for (const [file, tenors] of [
    ["", ""],
    [GILTS, "tenors=1Y..20Y&gaps=interpolate&"],
  ]) {
    for (const [name, model] of [
      ["default", ""],
      ["published model", "overlap=ignore&prior=normal&"],
    ]) {
      const { runs } = await timeEngine(site, { Json: "bayes" }, (run) => `${tenors}${model}seed=${run}`, { file });
      const rate = quantile(runs.map(({ ms, text }) => (1000 * JSON.parse(text).latent.min_ess) / ms));
      const peer = python(
        `${REFERENCE}/posterior.py`,
        "--sampler",
        "tuned",
        "--settings",
        tenors + model,
        ...(file ? [file] : []),
      );
      const ratio = rate / peer.speed.ess_per_second;
      const measured = `${round(rate)} effective draws a second (${round(ratio)}x); nutpie ${round(peer.speed.ess_per_second)}`;
      row(`sampler in Chromium, one core, ${peer.maturities.length} tenors, ${name}`, measured, "500x", ratio >= 500);
    }
  }
}

/** @type {(site: string) => Promise<void>} */
export async function risk(site) {
  // Both days are before the first curve of 2000, so the sample is the same and every stage runs again.
  const timed = async (/** @type {string} */ settings) =>
    (await timeEngine(site, { Json: "risk" }, (run) => `${settings}from=2000-01-0${1 + (run % 2)}`, { runs: 21 })).ms;
  against(
    "risk report in Chromium, one core",
    [await timed("")],
    "`reference.py`",
    python("scripts/benchmarks/timing.py", "reference", REFERENCE, "risk", "").ms,
    100,
  );
  const everyDay = await timed("step=1&");
  row("the same with `step=1`", `${round(everyDay)} ms`, "200 ms", everyDay <= 200);
}

/** @type {(site: string) => Promise<void>} */
export async function revaluation(site) {
  // The same eight tenors as the peers have.
  const file = synthetic(100_000, 8);
  // The `scenarios` figure revalues every change each time, and then every month and the regulators' shocks too.
  const timed = async (/** @type {string} */ portfolio, /** @type {string} */ from) => {
    const { settings } = JSON.parse(
      output(CLI, ["value", "--json", "--portfolio", portfolio, "--settings", from, file]),
    );
    return (await timeEngine(site, { Csv: "scenarios" }, () => settings, { file, portfolio })).ms;
  };
  const lastTenThousand = "from=1997-08-14";
  // The peers are timed without the building of the portfolio, and so is this: it is a ninth of 90,000 more scenarios.
  const tenThousandMore = async (/** @type {string} */ portfolio) =>
    ((await timed(portfolio, "")) - (await timed(portfolio, lastTenThousand))) / 9;
  const peers = (/** @type {number} */ count) => {
    const args = ["--bonds", String(count), "--write", `target/bench/peer-${count}.csv`];
    const runs = Array.from({ length: 3 }, () => python(`${REFERENCE}/quantlib_peer.py`, ...args));
    return ["numpy_seconds", "quantlib_seconds"].map((name) => 1000 * quantile(runs.map((run) => run[name])));
  };
  const [numpy, quantLib] = peers(1000);
  const ours = await tenThousandMore("target/bench/peer-1000.csv");
  against("revaluing 1,000 bonds in 10,000 scenarios, in Chromium on one core", [ours], "NumPy", numpy, 20);
  against("the same", [ours], "QuantLib", quantLib, 2000);
  const figure = await timed("target/bench/peer-1000.csv", lastTenThousand);
  row(
    "the whole `scenarios` figure on those, with its regulatory shocks",
    `${round(figure)} ms (${round(numpy / figure)}x NumPy)`,
  );

  const costs = [];
  for (const portfolio of [bonds(100), bonds(100_000)]) costs.push((await tenThousandMore(portfolio)) / 10);
  const each = `${round(costs[0])} µs for 100 lines, ${round(costs[1])} µs for 100,000`;
  row("one more scenario", each, "at most twice", costs[1] <= 2 * costs[0]);

  const [alone] = peers(10_000);
  const whole = timeCli(["value", "--json", "--portfolio", "target/bench/peer-10000.csv"]).ms;
  against("`eigencurve value` on 10,000 bonds, start to exit", [whole], "NumPy's revaluation alone", alone, 2);
}

/** @type {(site: string) => Promise<void>} */
export async function stresses(site) {
  /** @type {[string, string, (run: number) => string, number][]} */
  const cases = [
    ["capital on 100,000 curves, with and without the hedge", "capital", (run) => `portfolio=desk&seed=${run}`, 300],
    // Both days are before the first curve of 2000, so the sample is the same and every stage runs again.
    ["the envelope's walk-forward test", "validation", (run) => `from=2000-01-0${1 + (run % 2)}`, 1500],
  ];
  for (const [work, figure, query, target] of cases) {
    const { ms } = await timeEngine(site, { Csv: figure }, query);
    row(`${work}, in Chromium on one core`, `${round(ms)} ms`, `${round(target)} ms`, ms <= target);
  }
  const { ms } = timeCli(["risk", "--json", "--settings", EVERY_LEG, synthetic(6000, 120)], { runs: 3 });
  row(
    "the hedge's walk-forward test, 120 legs, `step=1`, 6,000 dates, natively",
    `${round(ms)} ms`,
    "2,000 ms",
    ms <= 2000,
  );
}

/** From a DataFrame to a DataFrame.
 * @type {() => Promise<void>} */
export async function fromPython() {
  const timed = (/** @type {string[]} */ ...args) => python("scripts/benchmarks/timing.py", ...args).ms;
  for (const resamples of ["resamples=500", "resamples=10000"]) {
    const loop = python(`${REFERENCE}/bootstrap_peers.py`, "--settings", resamples).sklearn;
    against(`\`ec.pca\` with \`${resamples}\``, [timed("package", "pca", resamples)], "scikit-learn", loop, 100);
    const plain = timed("package", "pca", resamples, "", "plain");
    against("the same, on a DataFrame from elsewhere", [plain], "scikit-learn", loop, 100);
  }
  const peer = timed("reference", REFERENCE, "scores", "step=1");
  against("`ec.scores` with `step=1`", [timed("package", "scores", "step=1")], "`reference.py`", peer, 100);
}

/** @type {() => Promise<void>} */
export async function reader() {
  const file = "../shared/snapshot/treasury_par_yields.csv";
  const peer = python("scripts/benchmarks/timing.py", "read", file).ms;
  against(
    "reading the Treasury history natively",
    [Number(output("cargo", ["run", "--quiet", "--locked", "--release", "--example", "time-read", file]))],
    "`pandas.read_csv`",
    peer,
    1,
  );
}

/** @type {() => Promise<void>} */
export async function scaling() {
  /** @type {[string, (times: number) => string[]][]} */
  const cases = [
    ["dates, `pca`", (times) => ["pca", synthetic(10_000 * times, 12)]],
    ["dates, `risk`", (times) => ["risk", synthetic(10_000 * times, 12)]],
    ["dates, `bayes`", (times) => ["bayes", synthetic(10_000 * times, 12)]],
    ["dates, `validate`", (times) => ["validate", synthetic(10_000 * times, 12)]],
    ["dates, `scores`", (times) => ["scores", "--settings", "step=1", synthetic(10_000 * times, 12)]],
    ["paths", (times) => ["bayes", "--settings", `paths=${10_000 * times}`, "--curves-out", "target/bench/curves.csv"]],
    ["lines", (times) => ["value", "--portfolio", bonds(10_000 * times)]],
    ["resamples", (times) => ["pca", "--settings", `resamples=${10_000 * times}`]],
    ["draws", (times) => ["bayes", "--settings", `draws=${10_000 * times}`]],
  ];
  for (const [name, args] of cases) {
    const [small, large] = [1, 10].map((times) => timeCli([...args(times), "--json"], { runs: 5 }));
    const time = large.ms / small.ms;
    const memory = large.mb / small.mb;
    row(
      `ten times the ${name}`,
      `${round(time)} times the time, ${round(memory)} times the memory`,
      "12",
      Math.max(time, memory) <= 12,
    );
  }
}
