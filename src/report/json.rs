//! The results as JSON, the same from the command line and from the page.

use super::{Analysis, VERSION};
use crate::bayes::{Quantity, Record, Summary};
use crate::curve::Suspect;
use crate::math::{Interval, Matrix};
use crate::pca::History;
use crate::risk::{Method, Rule, Tail, face_millions, pnl, var_today, variance_split};
use crate::{Notice, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Report {
    Data,
    Pca,
    Risk,
    Bayes,
}

impl Report {
    /// The reports that hold a tab's numbers.
    pub fn of(tab: crate::settings::Tab) -> &'static [Self] {
        [&[Self::Pca, Self::Risk][..], &[Self::Pca, Self::Risk], &[Self::Bayes], &[Self::Data]][tab as usize]
    }

    /// The command that prints it.
    pub fn command(self) -> &'static str {
        ["data", "pca", "risk", "bayes"][self as usize]
    }
}

impl Analysis<'_> {
    pub async fn json(&self, report: Report) -> Result<Value> {
        let mut json = match report {
            Report::Data => self.data_json(),
            Report::Pca => self.pca_json().await?,
            Report::Risk => self.risk_json().await?,
            Report::Bayes => self.bayes_json().await?,
        };
        if report != Report::Data {
            json["maturities"] = self.tenors()?.iter().map(|tenor| tenor.years()).collect();
        }
        json["version"] = VERSION.into();
        json["data"] = self.study.fingerprint.as_str().into();
        json["settings"] = self.reproducing_query().to_string().into();
        json["data_name"] = self.study.data.source.name.as_str().into();
        json["notes"] = self.caveats(report).await?.iter().map(Notice::to_string).collect();
        Ok(json)
    }

    fn data_json(&self) -> Value {
        let panel = &self.study.data.panel;
        json!({
            "source": self.study.data.source,
            "dates": panel.dates().iter().map(|date| date.to_string()).collect::<Value>(),
            "maturities": panel.tenors().iter().map(|tenor| tenor.years()).collect::<Value>(),
            "yields": (0..panel.dates().len()).map(|row| panel.row(row)).collect::<Value>(),
        })
    }

    fn sample_json(&self) -> Result<Value> {
        let (curves, changes) = (self.curves()?, self.changes()?);
        Ok(json!({
            "rows": curves.panel.dates().len(),
            "changes": changes.count(),
            "from": changes.start.to_string(),
            "to": changes.dates[changes.count() - 1].to_string(),
            "dropped": curves.dropped,
            "skipped": changes.skipped,
            "estimated": changes.estimates.by_tenor,
            "suspects": self.suspects_json(),
        }))
    }

    fn suspects_json(&self) -> Value {
        let entry = |suspect: &Suspect| json!({"date": suspect.date.to_string(), "tenor": suspect.tenor.to_string(), "percent": suspect.percent});
        self.suspects().iter().map(entry).collect()
    }

    fn legs_json(&self) -> Result<Value> {
        let tenors = self.tenors()?;
        Ok(self.legs()?.iter().map(|&leg| tenors[leg].to_string()).collect())
    }

    async fn pca_json(&self) -> Result<Value> {
        let ((_, fit, factors), curves, parts) = (self.fitted()?, self.curves()?, self.decomposition()?);
        let (hedger, hedge, resampling) = (self.hedger()?, self.hedge()?, self.resampling()?);
        let (bands, positions, moves) = (self.bands().await?, self.position_intervals().await?, fit.moves(factors));
        Ok(json!({
            "sample": self.sample_json()?,
            "curve_dates": self.sample_curves()?.map(|row| curves.panel.dates()[row].to_string()),
            "names": (0..factors).map(|k| fit.name(k)).collect::<Value>(),
            "shares": fit.shares().as_slice(),
            "loadings": (0..factors).map(|k| fit.loadings(k)).collect::<Value>(),
            "moves_bp": rows(&moves),
            "rmse_ratio": parts.rmse_ratios,
            "rolling_shock_last": parts.shocks.iter().map(|shocks| shocks[shocks.len() - 1]).collect::<Value>(),
            "bootstrap": {
                "resamples": resampling.resamples,
                "block": resampling.block,
                "share_low": lows(&bands.shares),
                "share_high": highs(&bands.shares),
                "loading_low": bands.loadings.iter().map(|band| lows(band)).collect::<Value>(),
                "loading_high": bands.loadings.iter().map(|band| highs(band)).collect::<Value>(),
                "median_cosine": bands.median_cosines,
            },
            "hedge": {
                "legs": self.legs_json()?,
                "positions": hedge.positions.as_slice(),
                "position_low": lows(&positions),
                "position_high": highs(&positions),
                "exposure_before": (&moves * &hedger.dv01).as_slice(),
                "exposure_after": (&moves * &hedge.hedged).as_slice(),
                "condition": hedge.condition,
            },
        }))
    }

    async fn risk_json(&self) -> Result<Value> {
        let ((changes, fit, factors), hedger, hedge) = (self.fitted()?, self.hedger()?, self.hedge()?);
        let (latest, backtest, rolling) =
            (self.latest()?, self.backtest().await?, self.window_fits(History::Window).await?);
        let faces = hedger.legs.iter().zip(&hedge.positions);
        let by_rule = |value: &dyn Fn(&crate::risk::Track) -> Value| -> Map<String, Value> {
            backtest.tracks.iter().map(|track| (rule_key(track.rule).into(), value(track))).collect()
        };
        let scenario = |scenario: &crate::risk::Scenario| {
            (scenario.key.into(), json!({"before": scenario.pnl(&hedger.dv01), "after": scenario.pnl(&hedge.hedged)}))
        };
        let (residual_bp, z): (Vec<f64>, Vec<f64>) = self.rich_cheap()?.latest().iter().map(|at| (at.bp, at.z)).unzip();
        Ok(json!({
            "sample": self.sample_json()?,
            "latest": latest.date.to_string(),
            "legs": self.legs_json()?,
            "positions": hedge.positions.as_slice(),
            "notionals_millions": faces.map(|(&leg, &dv01)| face_millions(dv01, changes.tenors[leg], latest.yields[leg])).collect::<Value>(),
            "before": Tail::of(&pnl(&changes.values, &hedger.dv01)),
            "after": Tail::of(&pnl(&changes.values, &hedge.hedged)),
            "var_99_today": {
                "before": var_today(pnl(&changes.values, &hedger.dv01).as_slice()),
                "after": var_today(pnl(&changes.values, &hedge.hedged).as_slice()),
            },
            "variance_before": variance_split(&fit, factors, &hedger.dv01),
            "variance_after": variance_split(&fit, factors, &hedge.hedged),
            "backtest_volatility": by_rule(&|track| track.volatility().into()),
            "backtest_turnover": by_rule(&|track| track.turnover().into()),
            "backtest_win_rate": by_rule(&|track| backtest.win_rate(track).into()),
            "backtest_singular_windows": by_rule(&|track| track.singular.into()),
            "rolling_shares": (0..rolling.count()).map(|w| (0..factors).map(|k| rolling.share(w, k)).collect::<Value>()).collect::<Value>(),
            "scenarios": self.scenarios()?.iter().map(scenario).collect::<Map<_, _>>(),
            "rich_cheap": {"residual_bp": residual_bp, "z": z},
        }))
    }

    async fn bayes_json(&self) -> Result<Value> {
        let (sample, posterior, stresses) = (self.horizon_sample()?, self.posterior().await?, self.stresses().await?);
        let (classical, factors, convergence) = (&sample.classical, posterior.factors, &posterior.convergence);
        let of = |quantities: &[Quantity]| summaries(quantities.iter().map(|quantity| quantity.summary).collect());
        let record = Record::new(&sample, &posterior.change_99_5);
        Ok(json!({
            "sample": {"changes": sample.count(), "effective": sample.effective_rows, "years": sample.years,
                "estimated": sample.moves.estimates.by_tenor, "suspects": self.suspects_json()},
            "classical": {
                "variances": classical.variances.as_slice()[..factors],
                "shares": classical.shares().as_slice()[..factors],
                "loadings": (0..factors).map(|k| classical.loadings(k)).collect::<Value>(),
                "change_99_5": sample.classical_change_99_5(),
            },
            "fixed": {"variances": summaries(self.fixed_axes()?.iter().map(|fixed| fixed.variance).collect())},
            "latent": {
                "variances": of(posterior.variances()),
                "sigma": posterior.sigma().summary,
                "loadings": (0..factors).map(|k| of(posterior.loadings(k))).collect::<Value>(),
                "change_99_5": posterior.change_99_5,
                "min_ess": convergence.min_ess,
                "max_rhat": convergence.max_rhat,
                "converged": convergence.converged,
            },
            "envelope": {
                "date": sample.latest.date.to_string(),
                "latest": sample.latest.yields,
                "up": stresses.envelope.up,
                "down": stresses.envelope.down,
                "breaches_up": record.breaches_up,
                "breaches_down": record.breaches_down,
            },
        }))
    }
}

fn rule_key(rule: Rule) -> &'static str {
    match rule {
        Rule::Unhedged => "unhedged",
        Rule::Duration => "duration",
        Rule::Fitted(Method::Factor) => "factor",
        Rule::Fitted(Method::MinVariance) => "min_variance",
    }
}

fn rows(matrix: &Matrix) -> Value {
    matrix.row_iter().map(|row| row.iter().copied().collect::<Value>()).collect()
}

fn lows(intervals: &[Interval]) -> Value {
    intervals.iter().map(|interval| interval.low).collect()
}

fn highs(intervals: &[Interval]) -> Value {
    intervals.iter().map(|interval| interval.high).collect()
}

fn summaries(all: Vec<Summary>) -> Value {
    let each = |field: fn(&Summary) -> f64| all.iter().map(field).collect::<Value>();
    json!({"mean": each(|s| s.mean), "sd": each(|s| s.sd), "low": each(|s| s.low), "median": each(|s| s.median), "high": each(|s| s.high)})
}
