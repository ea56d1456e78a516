//! The ladder, its hedge, and how the hedge would have done.

use super::analysis::too_large;
use super::study::Factored;
use super::{Analysis, Noted, Shared};
use crate::curve::{Changes, Weights};
use crate::math::{Interval, Matrix, packed_len};
use crate::pca::{MAX_LOADINGS, Refits, Resampler, Resampling, Windows};
use crate::risk::{Backtest, Hedge, Hedger, Method, ParBonds, Resampled, fitted_legs};
use crate::settings::Outcome;
use crate::settings::keys::{DV01, HEDGE, METHOD, NEUTRAL, PORTFOLIO, RESAMPLES, TENORS};
use crate::{Error, words};
use std::sync::Arc;

/// Up to this many numbers, about 50 MB, every resample's whole covariance is kept, and serves any ladder and any legs.
const KEPT_COVARIANCES: usize = 6_000_000;

impl Analysis<'_> {
    /// The points of the ladder. The default's are moved onto the chosen tenors.
    pub fn typed_ladder(&self) -> Outcome<Weights> {
        let tenors = self.tenors()?;
        let needed = self.tenors_to_add()?;
        if self.query.has(TENORS.key) && !needed.is_empty() {
            return Err(Error::LadderNeedsTenors { needed, chosen: tenors.to_vec() }.into());
        }
        Ok(self.own(DV01).unwrap_or_else(|| self.value(DV01).moved_onto(tenors)))
    }

    /// The DV01s past either end of the curve. They are moved to the end tenor, so their own risk is not measured.
    pub fn unmeasured(&self) -> Outcome<Weights> {
        let is_typed = self.given(PORTFOLIO).is_none();
        Ok(if is_typed { self.value(DV01).beyond(self.tenors()?) } else { Weights::default() })
    }

    fn legs(&self) -> Outcome<Noted<Vec<usize>>> {
        let wanted = self.value(HEDGE);
        self.places(&wanted, |tenors| fitted_legs(&wanted, tenors), |tenors| HEDGE.to(tenors))
    }

    /// The legs of a portfolio's hedge. `None` for a typed ladder.
    pub(super) fn par_bonds(&self) -> Outcome<Option<Shared<ParBonds>>> {
        let Some(valued) = self.valued()? else { return Ok(None) };
        let legs = self.legs()?.iter().map(|&leg| valued.market.shifted[leg]).collect();
        Ok(Some(self.study.memos.par_bonds.get((legs, valued.market), |(legs, market)| ParBonds::new(legs, market))?))
    }

    pub fn hedger(&self) -> Outcome<Noted<Hedger>> {
        let factors = self.fit()?.factors().len();
        let dv01 = self.exposure()?.dv01.clone();
        let legs = self.legs()?;
        let leg_ladders = self.par_bonds()?.map(|bonds| bonds.ladders.clone());
        let neutral =
            self.at_most(NEUTRAL, factors, factors, || format!("the fit keeps {}", words::plural(factors, "factor")))?;
        Ok(Noted {
            value: Hedger { dv01, legs: legs.value, leg_ladders, method: self.value(METHOD), neutral: neutral.value },
            notes: [legs.notes, neutral.notes].concat(),
        })
    }

    pub fn hedge_by(&self, method: Method) -> Outcome<Shared<Hedge>> {
        let inputs = (self.fit()?.value, self.hedger()?.by(method));
        Ok(self.study.memos.hedges[method as usize].get(inputs, |(fit, hedger)| hedger.hedge(fit))?)
    }

    pub fn hedge(&self) -> Outcome<Shared<Hedge>> {
        self.hedge_by(self.value(METHOD))
    }

    pub async fn position_intervals(&self) -> Outcome<Shared<Vec<Interval>>> {
        let intervals = async |(Factored { changes, .. }, resampling, hedger): &(Factored, Resampling, Hedger)| {
            let draws = self.draws().await?;
            if !hedger.minimises_variance() {
                return Ok(hedger.intervals(&draws, None)?);
            }
            let projection = hedger.projection();
            let series = projection.ncols();
            if packed_len(changes.tenors.len()) * resampling.resamples <= KEPT_COVARIANCES {
                let covariances = &*self.resampled_covariances(changes, None, *resampling).await?;
                return Ok(hedger.intervals(&draws, Some(Resampled { covariances, projection }))?);
            }
            let most = MAX_LOADINGS / packed_len(series);
            if resampling.resamples > most {
                let legs = words::plural(hedger.legs.len(), "leg");
                let why = format!("each keeps the covariances of {legs}, and the limit is 12 million in all");
                return Err(too_large(RESAMPLES, resampling.resamples, most, &why));
            }
            let covariances = &*self.resampled_covariances(changes, Some(projection), *resampling).await?;
            Ok(hedger
                .intervals(&draws, Some(Resampled { covariances, projection: Matrix::identity(series, series) }))?)
        };
        let inputs = (self.factored()?, self.resampling()?.value, self.hedger()?.value);
        self.study.memos.position_intervals.wait(inputs, intervals).await
    }

    /// Each resample's covariance of the changes, or of their projection on a hedge's series.
    async fn resampled_covariances(
        &self,
        changes: &Shared<Changes>,
        projection: Option<Matrix>,
        resampling: Resampling,
    ) -> Outcome<Shared<Matrix>> {
        let covariances = async |(_, projection, _): &(_, Option<Matrix>, _)| {
            let projected = projection.as_ref().map(|projection| Arc::new(&*changes.values * projection));
            let job = Resampler::of_covariances(projected.as_ref().unwrap_or(&changes.values), resampling);
            Ok(self.workers.finish("Resampling the legs", job).await?.covariances())
        };
        self.study.memos.covariances.wait((changes.clone(), projection, resampling), covariances).await
    }

    pub async fn backtest(&self) -> Outcome<Shared<Backtest>> {
        let windows = self.windows()?.value;
        // Both methods are always run, so the chosen one is no input.
        let hedger = self.hedger()?.by(Method::Factor);
        let inputs = (self.changes()?.value, windows, self.window_fits(windows.history).await?, hedger);
        let backtest = async |(changes, windows, fits, hedger): &(Shared<Changes>, Windows, Shared<Refits>, Hedger)| {
            let pause = async |done| self.workers.pause("Walking forward", done).await;
            Ok(Backtest::run(&changes.values, *windows, fits, hedger, pause).await)
        };
        self.study.memos.backtest.wait(inputs, backtest).await
    }
}
