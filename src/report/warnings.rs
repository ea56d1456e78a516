//! Reasons to distrust a result. The figures, the JSON and the exports all give the same ones.

use super::messages::offer_absolute;
use super::{Analysis, Report, estimated};
use crate::bayes::{Floor, MAX_RHAT, MIN_ESS, Record, Sampling};
use crate::risk::{Instability, Method, Rule};
use crate::settings::keys::{DRAWS, DV01, FLOOR, HEDGE, METHOD, RESAMPLES};
use crate::settings::{Notice, Outcome};
use crate::words;

/// With fewer, the 2.5% point rests on two or three resamples.
const FEW_RESAMPLES: usize = 100;
/// A normal model's 1-in-200 move is seldom above the largest in its sample. At twice that, the logarithm made it.
const IMPLAUSIBLE: f64 = 2.0;

impl Analysis<'_> {
    /// All that must travel with a report's numbers: the notes, what was estimated, and the warnings.
    pub async fn caveats(&self, report: Report) -> Outcome<Vec<Notice>> {
        let mut caveats = self.notes(report.parts());
        if let Report::Pca | Report::Risk | Report::Value = report {
            let changes = self.changes()?;
            caveats.extend(estimated(&changes.estimates, &changes.tenors, changes.count()).map(Notice::new));
            caveats.extend(Self::floor_warning(self.past_gains()?.floored));
        }
        if let Report::Pca | Report::Risk = report {
            caveats.extend(self.resampling_warning()?);
            caveats.extend(self.hedge_warnings().await?);
        }
        if report == Report::Risk {
            caveats.extend(self.method_warning().await);
            caveats.extend(self.backtest_warning().await?);
        }
        if let Report::Bayes | Report::Validate = report {
            let sample = self.horizon_sample()?;
            caveats.extend(estimated(&sample.moves.estimates, &sample.tenors, sample.count()).map(Notice::new));
            caveats.extend(self.convergence_warning().await?);
            caveats.extend(self.stress_warnings().await?);
            caveats.extend(self.floor_note().await?);
            if self.portfolio()?.is_some() {
                caveats.extend(Self::floor_warning(self.capital().await?.floored));
            }
        }
        Ok(caveats)
    }

    pub fn resampling_warning(&self) -> Outcome<Option<Notice>> {
        let warning = Notice::new("So few resamples cannot place the ends of a 95% band.");
        Ok((self.resampling()?.resamples < FEW_RESAMPLES).then(|| warning.fix("Use the default", RESAMPLES.cleared())))
    }

    pub async fn hedge_warnings(&self) -> Outcome<Vec<Notice>> {
        Ok([self.unmeasured_warning()?, self.instability().await?].into_iter().flatten().collect())
    }

    pub fn unmeasured_warning(&self) -> Outcome<Option<Notice>> {
        let unmeasured = self.unmeasured()?;
        let text = format!(
            "Only approximated: {} per bp at {} lies past the end of the curve, and is moved there. What it \
             risks against the end tenor is not measured.",
            self.money().thousands(unmeasured.gross()),
            words::list(unmeasured.tenors()),
        );
        Ok((unmeasured.gross() > 0.0).then(|| Notice::new(text).about(DV01.key)))
    }

    async fn instability(&self) -> Outcome<Option<Notice>> {
        let hedger = self.hedger()?;
        let signs = hedger.instabilities(&*self.hedge()?, &self.position_intervals().await?);
        if signs.is_empty() {
            return Ok(None);
        }
        let signs = words::list(signs.into_iter().map(|sign| match sign {
            Instability::Condition(number) => format!("the condition number is {}", words::amount(number)),
            Instability::GrossSize(times) => format!("the gross size is {} times the ladder's", words::amount(times)),
            Instability::WideInterval => "an interval is wider than the whole ladder".into(),
        }));
        let text =
            format!("These positions are unstable: {signs}. Use legs further apart, or neutralise fewer factors.");
        let mut warning = Notice::new(text).about(HEDGE.key);
        if hedger.constraints() > 0 {
            warning = offer(Method::MinVariance, warning);
        }
        if self.query.has(HEDGE.key) {
            warning = warning.fix("Use the default legs", HEDGE.cleared());
        }
        Ok(Some(warning))
    }

    /// A walk-forward test that cannot run has its own figure to say why.
    pub async fn method_warning(&self) -> Option<Notice> {
        let backtest = self.backtest().await.ok()?;
        let method = self.value(METHOD);
        let own = backtest.track(Rule::Fitted(method)).volatility();
        let other = backtest.track(Rule::Fitted(method.other())).volatility();
        let text = format!(
            "Walked forward, the {} hedge did clearly better: a volatility of {} against {}.",
            method.other().name(),
            self.money().thousands(other),
            self.money().thousands(own)
        );
        backtest.is_clearly_beaten(method).then(|| offer(method.other(), Notice::new(text)))
    }

    pub async fn backtest_warning(&self) -> Outcome<Option<Notice>> {
        let backtest = self.backtest().await?;
        let factor = backtest.track(Rule::Fitted(Method::Factor));
        let by_condition = |a: &&usize, b: &&usize| factor.conditions[**a].total_cmp(&factor.conditions[**b]);
        let Some(&worst) = backtest.nearly_singular.iter().max_by(by_condition) else { return Ok(None) };
        let peak = if factor.conditions[worst].is_finite() {
            words::amount(factor.conditions[worst])
        } else {
            "infinite".into()
        };
        let kept = match factor.singular {
            0 => String::new(),
            count => format!(" In {} it was singular, and kept its positions.", words::count(count)),
        };
        Ok(Some(Notice::new(format!(
            "The factor system was nearly singular in {}, worst in {}, when its condition number was {peak}.{kept} \
             Another leg or a longer history steadies it.",
            words::plural(backtest.nearly_singular.len(), "window"),
            words::month(self.changes()?.dates[backtest.windows.length + worst * backtest.windows.step])
        ))))
    }

    pub async fn convergence_warning(&self) -> Outcome<Option<Notice>> {
        let posterior = self.posterior().await?;
        if posterior.convergence.converged {
            return Ok(None);
        }
        let warning = Notice::new(format!(
            "This run has not converged, so do not rely on it: R-hat is {} and ESS is {}, where at most {MAX_RHAT} and \
             at least {MIN_ESS} are needed.",
            words::fixed(posterior.convergence.max_rhat, 3),
            words::fixed(posterior.convergence.min_ess, 0),
        ));
        let more = (4 * posterior.draws).max(Sampling::default().draws).min(self.most_draws()?);
        Ok(Some(match more > posterior.draws {
            true => warning.fix(format!("Take {} draws", words::count(more)), DRAWS.to(more)),
            false => warning,
        }))
    }

    /// Views that conflict with the data, a stress that no market could follow, and later changes that went unchecked.
    pub async fn stress_warnings(&self) -> Outcome<Vec<Notice>> {
        let sample = self.horizon_sample()?;
        let mut warnings = Vec::new();
        if let Some(without_views) = self.fitted_without_views().await? {
            for view in self.views() {
                let placed = view.on(&sample)?;
                let alone = without_views.forecast().move_of(&placed);
                if placed.conflicts_with(&alone) {
                    warnings.push(Notice::new(format!(
                        "The view of {} on {} conflicts with the data, which alone put that move at {}. The result is \
                         a compromise between them.",
                        placed.range(),
                        view.subject(),
                        placed.described_range(alone.low, alone.high)
                    )));
                }
            }
        }
        warnings.extend(self.implausible_stress().await?);
        if let Some(followed) = self.followed().await?.filter(|followed| followed.unmeasured > 0) {
            let cause = match sample.horizon.floor() {
                Some(_) => "a yield that is missing, or too low for the logarithm",
                None => "a missing yield",
            };
            let count = words::plural(followed.unmeasured, "later change");
            warnings.push(Notice::new(format!("Not held against the whole envelope, for {cause}: {count}.")));
        }
        Ok(warnings)
    }

    /// Says where the floor stops the envelope's fall.
    pub async fn floor_note(&self) -> Outcome<Option<Notice>> {
        let sample = self.horizon_sample()?;
        let down = &self.stresses().await?.envelope.down;
        let floors = sample.floors(self.value(FLOOR));
        let stopped = (0..floors.len()).filter(|&tenor| down[tenor] <= floors[tenor]).map(|tenor| sample.tenors[tenor]);
        let stopped = words::list(stopped);
        let text = format!("The floor on stressed yields stops the 1-in-200 fall at {stopped}.");
        Ok((!stopped.is_empty()).then(|| Notice::new(text).fix("Remove the floor", FLOOR.to(Floor::None))))
    }

    async fn implausible_stress(&self) -> Outcome<Option<Notice>> {
        let sample = self.horizon_sample()?;
        if sample.horizon.floor().is_none() {
            return Ok(None);
        }
        let envelope = &self.stresses().await?.envelope;
        let record = Record::new(&sample, &envelope.change);
        let largest_seen =
            record.worst_up.iter().chain(&record.worst_down).map(|worst| worst.bp.abs()).fold(0.0, f64::max);
        let rise = |tenor: usize| sample.in_bp(tenor, envelope.change[tenor]);
        let highest = crate::math::largest((0..sample.tenors.len()).map(rise));
        let text = format!(
            "The stress takes the {} yield to {}%, though no yield in the sample moved by more than {} bp. A logarithm \
             scales moves from near zero up to today's level, so do not rely on it.",
            sample.tenors[highest],
            words::amount(envelope.up[highest]),
            words::fixed(largest_seen, 0),
        );
        let warning = offer_absolute(Notice::new(text));
        Ok((rise(highest) > IMPLAUSIBLE * largest_seen).then_some(warning))
    }
}

/// Adds the fix that switches to `method`.
fn offer(method: Method, notice: Notice) -> Notice {
    notice.fix(format!("Switch to {}", method.name()), METHOD.to(method))
}
