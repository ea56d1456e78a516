//! What `eigencurve risk` prints.

use super::outcomes::Rounded;
use super::{Analysis, ButterflyReport, Header, Report, SampleReport};
use crate::curve::{Date, Tenor};
use crate::pca::History;
use crate::risk::{Backtest, Tail, Track, variance_split};
use crate::settings::Outcome;
use serde::Serialize;
use std::collections::BTreeMap;

/// The hedge's ticket and risk, its walk-forward test, scenarios, and rich and cheap tenors. Amounts are thousands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RiskReport {
    /// The data, the settings and the notes.
    #[serde(flatten)]
    pub header: Header,
    /// The changes.
    pub sample: SampleReport,
    /// The date of the curve that the notionals and the scenarios rest on.
    pub latest: Date,
    /// Of the hedge, in the order that they were given.
    pub legs: Vec<Tenor>,
    /// The DV01 added at each leg.
    pub positions: Vec<f64>,
    /// The face of the par bond that has each position's DV01.
    pub notionals_millions: Vec<f64>,
    /// Where a contract's DV01 is given, the hedge in whole contracts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounded: Option<RoundedReport>,
    /// The ladder's risk, or the portfolio's.
    pub before: Tail,
    /// The same with the hedge.
    pub after: Tail,
    /// The 99% VaR at today's volatility.
    pub var_99_today: BeforeAndAfter,
    /// The ladder's variance from each factor, and then from the rest.
    pub variance_before: Vec<f64>,
    /// The same with the hedge.
    pub variance_after: Vec<f64>,
    /// The volatility that each rule left, walked forward.
    pub backtest_volatility: ByRule<f64>,
    /// The mean DV01 that it traded at each refit.
    pub backtest_turnover: ByRule<f64>,
    /// The share of the windows in which it beat the duration hedge.
    pub backtest_win_rate: ByRule<f64>,
    /// The windows in which it could not be solved.
    pub backtest_singular_windows: ByRule<usize>,
    /// For each rolling window, each factor's share of the variance.
    pub rolling_shares: Vec<Vec<f64>>,
    /// The P&L of each regulatory shock, by name: first-order on a ladder, and revalued in full on a portfolio.
    pub scenarios: BTreeMap<&'static str, BeforeAndAfter>,
    /// Each tenor against the curve that the factors of recent levels would draw.
    pub rich_cheap: RichCheapReport,
    /// Furthest from its mean first.
    pub butterflies: Vec<ButterflyReport>,
}

/// The hedge in whole futures contracts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RoundedReport {
    /// By the tenor of each leg that has a contract.
    pub contracts: BTreeMap<Tenor, f64>,
    /// The DV01 that each leg then adds.
    pub positions: Vec<f64>,
    /// The risk that is left.
    pub after: Tail,
}

/// An amount without the hedge, and with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BeforeAndAfter {
    /// Without.
    pub before: f64,
    /// With.
    pub after: f64,
}

/// One value for each rule of the walk-forward test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ByRule<T> {
    /// No hedge.
    pub unhedged: T,
    /// The net DV01, offset at the middle leg.
    pub duration: T,
    /// No exposure to the factors.
    pub factor: T,
    /// The least variance.
    pub min_variance: T,
}

/// Positive is cheap.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RichCheapReport {
    /// Each tenor's latest residual.
    pub residual_bp: Vec<f64>,
    /// The same over its own deviation.
    pub z: Vec<f64>,
}

fn by_rule<T>(backtest: &Backtest, value: impl Fn(&Track) -> T) -> ByRule<T> {
    let [unhedged, duration, factor, min_variance] = backtest.tracks.each_ref().map(value);
    ByRule { unhedged, duration, factor, min_variance }
}

impl Analysis<'_> {
    pub async fn risk_report(&self) -> Outcome<RiskReport> {
        let changes = self.changes()?;
        let fit = self.fit()?;
        let hedger = self.hedger()?;
        let legs = hedger.leg_tenors(&changes.tenors);
        let hedge = self.hedge()?;
        let latest = self.latest()?;
        let backtest = self.backtest().await?;
        let rolling = self.window_fits(History::Window).await?;
        let standings = self.rich_cheap()?.latest();
        let before = Tail::of(&self.past_gains()?.amounts);
        let after = Tail::of(&self.past_gains_by(hedger.method)?.amounts);
        let shares = |window| fit.factors().iter().map(|factor| rolling.share(window, factor.index)).collect();
        let shocked = self.shocked(&*self.exposure()?)?.into_iter().zip(self.shocked(&*self.hedged()?)?);
        Ok(RiskReport {
            header: self.header(Report::Risk).await?,
            sample: self.sample_report()?,
            latest: latest.date,
            legs: legs.clone(),
            positions: hedge.positions().to_vec(),
            notionals_millions: self.faces_in_millions(hedge.positions())?,
            rounded: self.rounded_hedge()?.map(|Rounded { contracts, positions, gains }| RoundedReport {
                contracts: legs.iter().copied().zip(contracts).filter(|(_, count)| !count.is_nan()).collect(),
                positions,
                after: Tail::of(&gains),
            }),
            before,
            after,
            var_99_today: BeforeAndAfter { before: before.var_99_today, after: after.var_99_today },
            variance_before: variance_split(&fit, &hedger.dv01),
            variance_after: variance_split(&fit, &hedge.after),
            backtest_volatility: by_rule(&backtest, Track::volatility),
            backtest_turnover: by_rule(&backtest, Track::turnover),
            backtest_win_rate: by_rule(&backtest, |track| backtest.win_rate(track)),
            backtest_singular_windows: by_rule(&backtest, |track| track.singular),
            rolling_shares: (0..rolling.count()).map(shares).collect(),
            scenarios: shocked
                .map(|((shock, before), (_, after))| (shock.key, BeforeAndAfter { before, after }))
                .collect(),
            butterflies: self.butterflies()?,
            rich_cheap: RichCheapReport {
                residual_bp: standings.iter().map(|standing| standing.bp).collect(),
                z: standings.iter().map(|standing| standing.z).collect(),
            },
        })
    }
}
