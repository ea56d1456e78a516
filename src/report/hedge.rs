//! The ladder, its hedge, and how the hedge would have done.

use super::Analysis;
use super::factors::{Fitted, WINDOWS};
use super::memo::{Memo, Shared};
use super::sample::offer_with;
use crate::curve::{Changes, Weights};
use crate::math::{Interval, Matrix, packed_len};
use crate::pca::{Bootstrap, Pca, Refits, Resampling, Windows};
use crate::risk::{Backtest, Hedge, Hedger, Method, Scenario, VarRecord, basel, fitted_legs, pnl, solvency};
use crate::{Notice, Result, words};

/// Up to this many numbers, every resample's whole covariance is kept, and serves any ladder and any legs.
const KEPT_COVARIANCES: usize = 6_000_000;

type Hedges = Memo<(Shared<Changes>, Shared<Pca>, Hedger), Hedge>;

#[derive(Default)]
pub(super) struct Stages {
    by_method: [Hedges; 2],
    covariances: Memo<(Shared<Changes>, Option<Matrix>, Resampling), Matrix>,
    intervals: Memo<(Fitted, Resampling, Hedger), Vec<Interval>>,
    backtest: Memo<(Shared<Changes>, Windows, Shared<Refits>, Hedger), Backtest>,
}

impl Analysis<'_> {
    /// The points of the ladder. The default's are moved onto the chosen tenors.
    pub fn ladder(&self) -> Result<Weights> {
        let (ladder, tenors) = (self.value(|s| &s.dv01), self.tenors()?);
        let needed = self.tenors_for_ladder()?;
        if self.set.tenors.is_some() && !needed.is_empty() {
            let text = format!(
                "The ladder needs {}, which the chosen tenors lack. Moving its DV01s to other tenors would hide risk.",
                words::list(&needed)
            );
            return Err(offer_with(&needed, &tenors, Notice::about("dv01", text)));
        }
        Ok(if self.set.dv01.is_some() { ladder } else { ladder.moved_onto(&tenors) })
    }

    /// The DV01s past either end of the curve. They are moved to the end tenor, so their own risk is not measured.
    pub fn unmeasured(&self) -> Result<Weights> {
        let ladder = self.value(|s| &s.dv01);
        Ok(Weights(ladder.beyond(&self.tenors()?).into_iter().map(|tenor| (tenor, ladder.at(tenor))).collect()))
    }

    /// Both kinds of VaR of the unhedged ladder, walked forward from the end of the first default window.
    pub fn var_record(&self) -> Result<VarRecord> {
        let changes = self.changes()?;
        let start = changes.frequency().pick(WINDOWS).min(changes.count() / 2);
        Ok(VarRecord::new(pnl(&changes.values, &self.hedger()?.dv01).as_slice(), start))
    }

    pub fn legs(&self) -> Result<Vec<usize>> {
        let wanted = self.value(|s| &s.hedge);
        self.places("hedge", &wanted, |tenors| fitted_legs(&wanted, tenors))
    }

    pub fn hedger(&self) -> Result<Hedger> {
        let factors = self.factors()?;
        let why = || format!("the fit keeps {}", words::plural(factors, "factor"));
        Ok(Hedger {
            dv01: self.ladder()?.on(&self.tenors()?),
            legs: self.legs()?,
            method: self.value(|s| &s.method),
            neutral: self.at_most(
                "neutral",
                self.set.neutral,
                self.given(|s| &s.neutral).unwrap_or(factors),
                factors,
                why,
            )?,
        })
    }

    pub fn hedge_by(&self, method: Method) -> Result<Shared<Hedge>> {
        let inputs = (self.changes()?, self.fit()?, self.hedger()?.by(method));
        self.study.hedge.by_method[method as usize].get(inputs, |(changes, fit, hedger)| hedger.hedge(changes, fit))
    }

    pub fn hedge(&self) -> Result<Shared<Hedge>> {
        self.hedge_by(self.value(|s| &s.method))
    }

    pub async fn position_intervals(&self) -> Result<Shared<Vec<Interval>>> {
        let inputs = (self.fitted()?, self.resampling()?, self.hedger()?);
        let intervals = self.study.hedge.intervals.wait(inputs, async |((changes, ..), resampling, hedger)| {
            let draws = self.draws().await?;
            let found = if hedger.minimises_variance() {
                let (covariances, projection) = self.resampled_covariances(changes, *resampling, hedger).await?;
                hedger.intervals(&draws, Some((&covariances, &projection)))
            } else {
                hedger.intervals(&draws, None)
            };
            found.ok_or_else(|| Notice::about("hedge", "The hedge is singular in every resample. Use fewer legs."))
        });
        intervals.await
    }

    /// Each resample's covariance of some series, and the projection of those series to the hedge's own.
    async fn resampled_covariances(
        &self,
        changes: &Shared<Changes>,
        resampling: Resampling,
        hedger: &Hedger,
    ) -> Result<(Shared<Matrix>, Matrix)> {
        let series = hedger.legs.len() + 1;
        let (before, after) = match packed_len(changes.tenors.len()) * resampling.resamples <= KEPT_COVARIANCES {
            true => (None, hedger.projection()),
            false => (Some(hedger.projection()), Matrix::identity(series, series)),
        };
        if before.is_some() {
            let why = || {
                format!(
                    "each keeps the covariances of {}, and the limit is 12 million in all",
                    words::plural(series - 1, "leg")
                )
            };
            self.at_most("resamples", Some(resampling.resamples), 0, super::MAX_LOADINGS / packed_len(series), why)?;
        }
        let covariances = self.study.hedge.covariances.wait(
            (changes.clone(), before, resampling),
            async |(changes, before, resampling)| {
                let projected = before.as_ref().map(|projection| &changes.values * projection);
                let job = Bootstrap::of_covariances(projected.as_ref().unwrap_or(&changes.values), *resampling);
                Ok(self.workers.finish("Resampling the legs", job).await?.covariances())
            },
        );
        Ok((covariances.await?, after))
    }

    pub async fn backtest(&self) -> Result<Shared<Backtest>> {
        let windows = self.windows()?;
        // Both methods are always run, so the chosen one is no input.
        let hedger = self.hedger()?.by(Method::Factor);
        let inputs = (self.changes()?, windows, self.window_fits(windows.history).await?, hedger);
        self.study
            .hedge
            .backtest
            .get(inputs, |(changes, windows, fits, hedger)| Ok(Backtest::run(&changes.values, *windows, fits, hedger)))
    }

    /// Basel's shocks wait until a currency is chosen.
    pub fn scenarios(&self) -> Result<Vec<Scenario>> {
        let tenors = self.tenors()?;
        let mut scenarios = self.value(|s| &s.currency).map_or(Vec::new(), |currency| basel(&tenors, currency));
        scenarios.extend(solvency(&tenors, &self.latest()?.yields));
        Ok(scenarios)
    }
}
