//! The walk-forward test of the envelope, and what `eigencurve validate` prints.

use super::study::Sensitivity;
use super::{Analysis, BayesReport, Report, Shared};
use crate::bayes::{Contender, Cuts, Outlook, Score, Statistic, Tested, Walk};
use crate::curve::Tenor;
use crate::math::Interval;
use crate::risk::{SOLVENCY_2015, SOLVENCY_2027};
use crate::settings::Outcome;
use crate::settings::keys::PRIOR;
use serde::Serialize;
use std::collections::BTreeMap;

/// The evidence for the 1-in-200 envelope, after everything that [`BayesReport`] has.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValidateReport {
    /// The fits and the envelope.
    #[serde(flatten)]
    pub bayes: BayesReport,
    /// `None` if the history is too short to walk through.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walk_forward: Option<WalkReport>,
    /// The data beside histories that the model made.
    pub checks: Vec<CheckReport>,
    /// The headline results under other choices.
    pub sensitivities: Vec<Sensitivity>,
}

/// Each envelope, refitted on the past alone, against the moves that came next.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WalkReport {
    /// How many times it was refitted.
    pub fits: usize,
    /// How many horizons fit end to end into the months that were tested.
    pub independent_horizons: usize,
    /// By `classical`, `constant`, `cycle`, `today`, `solvency` and `solvency_2027`, as far as each applies.
    pub records: BTreeMap<&'static str, WalkRecord>,
}

/// One envelope's record.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WalkRecord {
    /// Counting each tenor's move apart.
    pub all_tenors: Score,
    /// By the name of each tenor that had a move to test.
    pub by_tenor: BTreeMap<Tenor, Score>,
}

/// One statistic of the data, against the same in replicated histories.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    /// What is measured.
    pub statistic: &'static str,
    /// In the data.
    pub observed: f64,
    /// In the model's histories.
    pub replicated: Interval,
    /// Whether the data fall outside that.
    pub missed: bool,
}

/// An envelope in the walk-forward test.
pub struct Entrant {
    pub key: &'static str,
    pub label: &'static str,
    /// `None` for a standard formula.
    pub contender: Option<Contender>,
    /// For each tenor.
    pub tested: Vec<Vec<Tested>>,
    /// Over all of them.
    pub score: Score,
}

impl Statistic {
    pub fn name(self) -> &'static str {
        match self {
            Self::LargestRise => "Largest rise",
            Self::LargestFall => "Largest fall",
            Self::Kurtosis => "Kurtosis",
            Self::ResidualCorrelation => "Residual correlation",
        }
    }
}

impl Analysis<'_> {
    /// The views are left out: they were formed knowing what happened.
    pub async fn walk(&self) -> Outcome<Shared<Walk>> {
        let memos = &self.study.memos;
        let horizon = self.horizon_sample()?.horizon;
        let inputs = (self.curves()?.value.clone(), self.scale_of_changes());
        let cuts = memos.cuts.get(inputs, |(curves, scale)| Ok(Cuts::new(curves, *scale)))?;
        let walk = async |(cuts, horizon, factors, prior): &(Shared<Cuts>, _, _, _)| {
            let pause = async |done| self.workers.pause("Walking forward", done).await;
            Ok(Walk::run(cuts, *horizon, *factors, *prior, pause).await)
        };
        memos.walk.wait((cuts, horizon, self.latent_factors()?.value, self.value(PRIOR)), walk).await
    }

    /// Those that had a move to test.
    pub async fn entrants(&self) -> Outcome<Vec<Entrant>> {
        let walk = self.walk().await?;
        let tenors = self.tenors()?;
        let entrant = |key, label, contender, tested: Vec<Vec<Tested>>| {
            Some(Entrant { key, label, contender, score: walk.score(&tested.concat())?, tested })
        };
        let mut entrants = Vec::new();
        for contender in Contender::ALL {
            let (key, label) = match contender {
                Contender::Classical => ("classical", "Classical"),
                Contender::Latent(Outlook::Constant) => ("constant", "Constant volatility"),
                Contender::Latent(Outlook::Cycle) => ("cycle", "Through the cycle"),
                Contender::Latent(Outlook::Today) => ("today", "From today's volatility"),
            };
            let tested = (0..tenors.len()).map(|place| walk.against(contender, place)).collect();
            entrants.extend(entrant(key, label, Some(contender), tested));
        }
        for (key, label, shocks) in
            [("solvency", "Solvency II, 2015", SOLVENCY_2015), ("solvency_2027", "Solvency II, 2027", SOLVENCY_2027)]
        {
            let tested = tenors.iter().enumerate().map(|(place, &tenor)| walk.against_formula(shocks, place, tenor));
            entrants.extend(entrant(key, label, None, tested.collect()));
        }
        Ok(entrants)
    }

    pub async fn validate_report(&self) -> Outcome<ValidateReport> {
        let header = self.header(Report::Validate).await?;
        let walk = self.walk().await?;
        let tenors = self.tenors()?;
        let record = |entrant: &Entrant| {
            let scores = tenors.iter().zip(&entrant.tested).filter_map(|(&tenor, own)| Some((tenor, walk.score(own)?)));
            (entrant.key, WalkRecord { all_tenors: entrant.score, by_tenor: scores.collect() })
        };
        let records: BTreeMap<_, _> = self.entrants().await?.iter().map(record).collect();
        let checks = self.checks().await?;
        let checks = checks.checks.iter().map(|check| CheckReport {
            statistic: check.statistic.name(),
            observed: check.observed,
            replicated: check.summary.interval(),
            missed: check.missed,
        });
        Ok(ValidateReport {
            bayes: BayesReport { header, ..self.bayes_report().await? },
            walk_forward: (!records.is_empty()).then(|| WalkReport {
                fits: walk.fits(),
                independent_horizons: walk.independent_horizons(),
                records,
            }),
            checks: checks.collect(),
            sensitivities: self.sensitivities().await?.to_vec(),
        })
    }
}
