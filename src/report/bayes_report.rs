//! What `eigencurve bayes` prints.

use super::{Analysis, Header, Report};
use crate::bayes::{Capital, Forecast, Outlook, Quantity, Record};
use crate::curve::{Date, Suspect};
use crate::math::{Interval, Summary};
use crate::risk::THOUSAND;
use crate::settings::Outcome;
use crate::settings::keys::VOLATILITY;
use serde::Serialize;
use std::collections::BTreeMap;

/// Three fits to the changes over a horizon, and the 1-in-200 envelope. Changes are in the transform's units.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BayesReport {
    /// The data, the settings and the notes.
    #[serde(flatten)]
    pub header: Header,
    /// The changes.
    pub sample: BayesSample,
    /// Covariance PCA, with no uncertainty.
    pub classical: ClassicalFit,
    /// The classical axes, with uncertain variances.
    pub fixed: FixedFit,
    /// Uncertain axes, variances and noise.
    pub latent: LatentFit,
    /// By `constant`, `cycle` and `today`, whatever the setting. Rows over a month apart have only the first.
    pub volatility: BTreeMap<String, VolatilityReport>,
    /// The 1-in-200 change under the chosen volatility, on the latest curve and after the floor.
    pub envelope: Envelope,
    /// If there is a portfolio.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capital: Option<CapitalReport>,
}

/// The latent fit under one outlook for volatility.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VolatilityReport {
    /// The coming months' variance over the sample's average.
    pub variance_ratio: Summary,
    /// How much that doubt widens a 1-in-200 move.
    pub tail_multiple: f64,
    /// Each tenor's 1-in-200 change. It is not floored.
    pub change_99_5: Vec<f64>,
    /// Of each factor, in the long run.
    pub variances: Summaries,
}

/// A portfolio's 1-in-200 loss over 100,000 simulated curves, in its own units.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CapitalReport {
    /// Revalued in full.
    pub loss_99_5: f64,
    /// Where the true loss may lie. `None` if no one curve stands for the losses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<Interval>,
    /// The mean of the curves that lose about that much, at each tenor.
    pub biting_shift_bp: Vec<f64>,
    /// The same with the hedge, if one can be solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hedged: Option<Box<CapitalReport>>,
}

impl CapitalReport {
    fn of(capital: &Capital) -> Self {
        Self {
            loss_99_5: THOUSAND * capital.loss_99_5,
            interval: capital.interval.map(|own| Interval { low: THOUSAND * own.low, high: THOUSAND * own.high }),
            biting_shift_bp: capital.biting_shift.as_slice().into(),
            hedged: None,
        }
    }
}

/// The changes over the horizon.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BayesSample {
    /// How many there are.
    pub changes: usize,
    /// How many independent ones they are worth.
    pub effective: f64,
    /// The length of history that they span.
    pub years: f64,
    /// How many were estimated, at each tenor.
    pub estimated: Vec<usize>,
    /// The yields that look like mistakes.
    pub suspects: Vec<Suspect>,
}

/// Covariance PCA of the changes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClassicalFit {
    /// Of each factor.
    pub variances: Vec<f64>,
    /// Each factor's fraction of the whole variance.
    pub shares: Vec<f64>,
    /// Each factor's unit vector.
    pub loadings: Vec<Vec<f64>>,
    /// Each tenor's 1-in-200 change.
    pub change_99_5: Vec<f64>,
}

/// The fit that takes the classical axes as known.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FixedFit {
    /// Of each factor.
    pub variances: Summaries,
}

/// The posterior of the latent model.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LatentFit {
    /// Of each factor, without the noise.
    pub variances: Summaries,
    /// The deviation of the noise.
    pub sigma: Summary,
    /// For each factor, its loading at each tenor.
    pub loadings: Vec<Summaries>,
    /// Each tenor's 1-in-200 change at constant volatility, the doubt about the parameters included.
    pub change_99_5: Vec<f64>,
    /// The smallest effective sample size.
    pub min_ess: f64,
    /// The largest R-hat.
    pub max_rhat: f64,
    /// Whether those two are good enough.
    pub converged: bool,
}

/// Each tenor's own 1-in-200 move, in percent. They do not all happen together, so this is not a scenario.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Envelope {
    /// Of the latest curve.
    pub date: Date,
    /// That curve.
    pub latest: Vec<f64>,
    /// In the transform's units, before the floor.
    pub change_99_5: Vec<f64>,
    /// After the rise.
    pub up: Vec<f64>,
    /// After the fall.
    pub down: Vec<f64>,
    /// How many observed changes at each tenor were larger than the rise.
    pub breaches_up: Vec<usize>,
    /// The same for the fall.
    pub breaches_down: Vec<usize>,
}

/// Several [`Summary`]s, field by field.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Summaries {
    /// The averages.
    pub mean: Vec<f64>,
    /// The standard deviations.
    pub sd: Vec<f64>,
    /// The 2.5th percentiles.
    pub low: Vec<f64>,
    /// The 50th percentiles.
    pub median: Vec<f64>,
    /// The 97.5th percentiles.
    pub high: Vec<f64>,
}

impl FromIterator<Summary> for Summaries {
    fn from_iter<I: IntoIterator<Item = Summary>>(summaries: I) -> Self {
        let mut all = Self::default();
        for Summary { mean, sd, low, median, high } in summaries {
            all.mean.push(mean);
            all.sd.push(sd);
            all.low.push(low);
            all.median.push(median);
            all.high.push(high);
        }
        all
    }
}

impl Analysis<'_> {
    pub async fn bayes_report(&self) -> Outcome<BayesReport> {
        let sample = self.horizon_sample()?;
        let posterior = self.posterior().await?;
        let envelope = &self.stresses().await?.envelope;
        let record = Record::new(&sample, &envelope.change);
        let factors = posterior.factors;
        let summaries = |quantities: &[Quantity]| quantities.iter().map(Quantity::summary).collect();
        Ok(BayesReport {
            header: self.header(Report::Bayes).await?,
            sample: BayesSample {
                changes: sample.count(),
                effective: sample.effective_rows,
                years: sample.years,
                estimated: sample.moves.estimates.by_tenor.clone(),
                suspects: self.curves()?.suspects.clone(),
            },
            classical: ClassicalFit {
                variances: sample.classical.variances.as_slice()[..factors].to_vec(),
                shares: sample.classical.shares().as_slice()[..factors].to_vec(),
                loadings: (0..factors).map(|factor| sample.classical.loadings(factor).to_vec()).collect(),
                change_99_5: sample.classical_change_99_5(),
            },
            fixed: FixedFit { variances: self.fixed_axes()?.iter().map(|fixed| fixed.variance).collect() },
            latent: LatentFit {
                variances: summaries(posterior.variances()),
                sigma: posterior.sigma().summary,
                loadings: posterior.loadings().map(summaries).collect(),
                change_99_5: posterior.change_99_5.clone(),
                min_ess: posterior.convergence.min_ess,
                max_rhat: posterior.convergence.max_rhat,
                converged: posterior.convergence.converged,
            },
            volatility: self.volatility_reports().await?,
            capital: self.capital_report().await?,
            envelope: Envelope {
                date: sample.latest.date,
                latest: sample.latest.yields.clone(),
                change_99_5: envelope.change.clone(),
                up: envelope.up.clone(),
                down: envelope.down.clone(),
                breaches_up: record.breaches_up,
                breaches_down: record.breaches_down,
            },
        })
    }

    /// The outlooks that these data allow.
    pub fn outlooks(&self) -> Outcome<&'static [Outlook]> {
        let all = &[Outlook::Constant, Outlook::Cycle, Outlook::Today];
        Ok(if self.clustering()?.is_some() { all } else { &all[..1] })
    }

    async fn volatility_reports(&self) -> Outcome<BTreeMap<String, VolatilityReport>> {
        let fitted = self.fitted().await?;
        let report = |&outlook: &Outlook| {
            let volatility = &*self.volatility_under(outlook)?;
            let forecast = Forecast { volatility, ..fitted.forecast() };
            let report = VolatilityReport {
                variance_ratio: volatility.variance_ratio(),
                tail_multiple: volatility.tail_multiple(),
                change_99_5: forecast.change_99_5(),
                variances: forecast.long_run_variances().into_iter().collect(),
            };
            Ok((VOLATILITY.to(outlook).value, report))
        };
        self.outlooks()?.iter().map(report).collect()
    }

    async fn capital_report(&self) -> Outcome<Option<CapitalReport>> {
        if self.portfolio()?.is_none() {
            return Ok(None);
        }
        let mut report = CapitalReport::of(&*self.capital().await?);
        report.hedged = self.hedged_capital().await.ok().map(|hedged| Box::new(CapitalReport::of(&hedged)));
        Ok(Some(report))
    }
}
