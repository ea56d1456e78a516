//! What `eigencurve pca` prints.

use super::{Analysis, Header, Report, SampleReport};
use crate::curve::{Date, Tenor};
use crate::math::Interval;
use crate::settings::Outcome;
use serde::Serialize;

/// The factors, their bootstrap bands, and the hedge. An array of arrays runs over factors, and then over tenors.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PcaReport {
    /// The data, the settings and the notes.
    #[serde(flatten)]
    pub header: Header,
    /// The changes.
    pub sample: SampleReport,
    /// The dates of five complete curves across the sample.
    pub curve_dates: [Date; 5],
    /// Of the factors that are kept.
    pub names: Vec<String>,
    /// Every component's fraction of the variance.
    pub shares: Vec<f64>,
    /// Each factor's unit vector.
    pub loadings: Vec<Vec<f64>>,
    /// Each factor's move in basis points, for a score of one.
    pub moves_bp: Vec<Vec<f64>>,
    /// What the factors miss of each tenor's changes, over their deviation.
    pub rmse_ratio: Vec<f64>,
    /// Each factor's mean score over the last quarter, in standard deviations.
    pub rolling_shock_last: Vec<f64>,
    /// How sure the split is.
    pub bootstrap: BootstrapReport,
    /// The hedge of the ladder.
    pub hedge: HedgeReport,
}

/// The central 95% of the resamples.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BootstrapReport {
    /// How many there were.
    pub resamples: usize,
    /// The length of their blocks.
    pub block: usize,
    /// The low end of each factor's share.
    pub share_low: Vec<f64>,
    /// The high end.
    pub share_high: Vec<f64>,
    /// The low end of each loading.
    pub loading_low: Vec<Vec<f64>>,
    /// The high end.
    pub loading_high: Vec<Vec<f64>>,
    /// How closely each resampled factor points the way of the whole sample's.
    pub median_cosine: Vec<f64>,
}

/// The positions at the legs, in thousands per basis point.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HedgeReport {
    /// In the order that they were given.
    pub legs: Vec<Tenor>,
    /// The DV01 added at each.
    pub positions: Vec<f64>,
    /// The low end of each position's 95% interval.
    pub position_low: Vec<f64>,
    /// The high end.
    pub position_high: Vec<f64>,
    /// What the ladder loses when each factor's score rises by one.
    pub exposure_before: Vec<f64>,
    /// The same with the positions added.
    pub exposure_after: Vec<f64>,
    /// How much the legs move alike.
    pub condition: f64,
}

impl Analysis<'_> {
    pub async fn pca_report(&self) -> Outcome<PcaReport> {
        let fit = self.fit()?;
        let decomposition = self.decomposition()?;
        Ok(PcaReport {
            sample: self.sample_report()?,
            curve_dates: self.curves()?.five_across()?.map(|curve| curve.date),
            names: fit.factors().iter().map(|factor| factor.name.clone()).collect(),
            shares: fit.shares(),
            loadings: fit.factors().iter().map(|factor| factor.loadings.clone()).collect(),
            moves_bp: fit.factors().iter().map(|factor| factor.moves_bp.clone()).collect(),
            rmse_ratio: decomposition.rmse_ratios.clone(),
            rolling_shock_last: decomposition.shocks.iter().map(|shocks| shocks[shocks.len() - 1]).collect(),
            hedge: self.hedge_report().await?,
            bootstrap: self.bootstrap_report().await?,
            header: self.header(Report::Pca).await?,
        })
    }

    async fn bootstrap_report(&self) -> Outcome<BootstrapReport> {
        let resampling = self.resampling()?;
        let bands = self.bands().await?;
        Ok(BootstrapReport {
            resamples: resampling.resamples,
            block: resampling.block,
            share_low: bands.iter().map(|band| band.share.low).collect(),
            share_high: bands.iter().map(|band| band.share.high).collect(),
            loading_low: bands.iter().map(|band| lows(&band.loadings)).collect(),
            loading_high: bands.iter().map(|band| highs(&band.loadings)).collect(),
            median_cosine: bands.iter().map(|band| band.median_cosine).collect(),
        })
    }

    async fn hedge_report(&self) -> Outcome<HedgeReport> {
        let moves = self.fit()?.moves();
        let hedger = self.hedger()?;
        let hedge = self.hedge()?;
        let intervals = self.position_intervals().await?;
        Ok(HedgeReport {
            legs: hedger.leg_tenors(self.tenors()?),
            positions: hedge.positions().to_vec(),
            position_low: lows(&intervals),
            position_high: highs(&intervals),
            exposure_before: (&moves * &hedger.dv01).data.into(),
            exposure_after: (&moves * &hedge.after).data.into(),
            condition: hedge.condition(),
        })
    }
}

fn lows(intervals: &[Interval]) -> Vec<f64> {
    intervals.iter().map(|interval| interval.low).collect()
}

fn highs(intervals: &[Interval]) -> Vec<f64> {
    intervals.iter().map(|interval| interval.high).collect()
}
