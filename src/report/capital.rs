//! The portfolio's 1-in-200 loss, and how it and the 1-in-200 move depend on the choices made.

use super::study::Sensitivity;
use super::{Analysis, Shared};
use crate::bayes::{Capital, MAX_SIMULATED, Outlook, Transform};
use crate::curve::Date;
use crate::risk::{Exposure, THOUSAND};
use crate::settings::keys::{FACTORS, FROM, SEED, TRANSFORM, VOLATILITY};
use crate::settings::{Change, Outcome, Query, Scope};
use crate::words;

/// The lengths of history to try, in years, where the data have more.
const HISTORIES: [i16; 3] = [35, 20, 10];

impl Analysis<'_> {
    async fn capital_of(&self, exposure: Shared<Exposure>, is_hedged: bool) -> Outcome<Shared<Capital>> {
        self.needed_portfolio()?;
        let memos = &self.study.memos;
        let fitted = self.fitted().await?;
        let shifts = memos.simulated.get((fitted.clone(), self.value(SEED)), |(fitted, seed)| {
            Ok(fitted.forecast().simulated_shifts(MAX_SIMULATED, *seed))
        })?;
        self.workers.pause("Revaluing", f64::from(is_hedged) / 2.0).await;
        let memo = &memos.capital[usize::from(is_hedged)];
        Ok(memo.get((fitted, shifts, exposure), |(fitted, shifts, exposure)| {
            Ok(Capital::new(fitted.forecast(), shifts, exposure))
        })?)
    }

    pub async fn capital(&self) -> Outcome<Shared<Capital>> {
        self.capital_of(self.exposure()?, false).await
    }

    pub async fn hedged_capital(&self) -> Outcome<Shared<Capital>> {
        self.capital_of(self.hedged()?, true).await
    }

    /// The settings as they are, and then one change at a time. A change that these data refuse is left out.
    pub async fn sensitivities(&self) -> Outcome<Shared<Vec<Sensitivity>>> {
        let query = self.query.within(&[Scope::Analysis]);
        let rows = async |_: &String| {
            let mut rows = vec![self.sensitivity("As set".into(), String::new()).await?];
            let scratch = self.study.scratch();
            let tenor = self.tenors()?[self.horizon_sample()?.benchmark()];
            for (choice, change) in self.other_choices()? {
                let setting = Query::default().with([change.clone()]).to_string();
                let other = scratch.analyse(&query.clone().with([change]), self.workers)?;
                if other.tenors().is_ok_and(|tenors| tenors.contains(&tenor)) {
                    rows.extend(other.sensitivity(choice, setting).await.ok());
                }
            }
            Ok(rows)
        };
        self.study.memos.sensitivities.wait(query.to_string(), rows).await
    }

    async fn sensitivity(&self, choice: String, setting: String) -> Outcome<Sensitivity> {
        let sample = self.horizon_sample()?;
        let move_bp = sample.in_bp(sample.benchmark(), self.stresses().await?.envelope.change[sample.benchmark()]);
        let capital = match self.portfolio()? {
            Some(_) => Some(THOUSAND * self.capital().await?.loss_99_5),
            None => None,
        };
        Ok(Sensitivity { choice, setting, move_bp, capital })
    }

    /// Those that share the most work come first.
    fn other_choices(&self) -> Outcome<Vec<(String, Change)>> {
        let mut choices = Vec::new();
        let outlook = self.outlook()?.value;
        for other in [Outlook::Cycle, Outlook::Today, Outlook::Constant].into_iter().filter(|&other| other != outlook) {
            choices.push((format!("Volatility: {}", VOLATILITY.label_of(other).to_lowercase()), VOLATILITY.to(other)));
        }
        let factors = self.latent_factors()?.value;
        for other in [factors - 1, factors + 1].into_iter().filter(|&other| FACTORS.read(&other.to_string()).is_some())
        {
            choices.push((words::plural(other, "factor"), FACTORS.to(other)));
        }
        // A view in the transform's own units would mean something else under another.
        if self.views().iter().all(|view| view.in_bp) {
            let transforms = [Transform::Absolute, Transform::ShiftedLog, Transform::Log];
            for other in transforms.into_iter().filter(|&other| other != self.value(TRANSFORM)) {
                choices.push((format!("Changes in {}", TRANSFORM.label_of(other).to_lowercase()), TRANSFORM.to(other)));
            }
        }
        let chosen = &self.curves()?.panel;
        let first = self.study.panel().first_date();
        let recent = HISTORIES.into_iter().filter_map(|years| Date::new(chosen.last_date().year() - years, 1, 1).ok());
        for start in [first].into_iter().chain(recent.filter(|start| start.year() > first.year() + 2)) {
            if start.year().abs_diff(chosen.first_date().year()) > 1 {
                choices.push((format!("Start in {}", start.year()), FROM.to(start)));
            }
        }
        Ok(choices)
    }
}
