//! The Bayesian sample and its posterior, with and without the expert's views.

use super::messages::offer_absolute;
use super::study::{Fitted, ModelInputs};
use super::{Analysis, Noted, Shared};
use crate::bayes::{Checks, ExpertView, FixedAxes, Followed, Model, Posterior, Sample, Sampler, Sampling, Stresses};
use crate::curve::Frequency;
use crate::settings::keys::{CHAINS, DRAWS, FACTORS, FLOOR, PRIOR, SEED, VIEWS};
use crate::settings::{Notice, Outcome};
use crate::{Result, words};

impl ModelInputs {
    fn model(&self) -> Result<Model> {
        let model = |views: &[ExpertView]| Model::new(&self.sample, self.factors, self.prior, views);
        self.views.as_ref().map_or_else(|| model(&[]), |(views, volatility)| Ok(model(views)?.under(volatility)))
    }
}

impl Analysis<'_> {
    pub fn horizon_sample(&self) -> Outcome<Noted<Shared<Sample>>> {
        let horizon = self.horizon();
        let memos = &self.study.memos;
        let curves = &self.curves()?.value;
        let sample = memos.sample.get((curves.clone(), horizon), |(curves, horizon)| Sample::new(curves, *horizon))?;
        let monthly = memos.monthly_changes.get(curves.clone(), |curves| curves.changes(Frequency::Monthly));
        let mut notes = monthly.map_or_default(|monthly| self.gap_notes(&monthly, "month"));
        if sample.below_floor > 0 {
            let text = format!(
                "The logarithm cannot take {}. They count as missing and are interpolated, which hides the lowest \
                 rates.",
                words::plural(sample.below_floor, "yield")
            );
            notes.push(offer_absolute(Notice::new(text)).into());
        }
        Ok(Noted { value: sample, notes })
    }

    /// The latent model has noise of its own, so it can keep more factors than the changes span.
    pub fn latent_factors(&self) -> Outcome<Noted<usize>> {
        self.factors_within(if self.query.has(FACTORS.key) {
            usize::MAX
        } else {
            self.horizon_sample()?.classical.rank()
        })
    }

    pub fn fixed_axes(&self) -> Outcome<Shared<Vec<FixedAxes>>> {
        let inputs = (self.horizon_sample()?.value, self.latent_factors()?.value);
        Ok(self.study.memos.fixed_axes.get(inputs, |(sample, factors)| Ok(FixedAxes::fit(sample, *factors)))?)
    }

    pub fn views(&self) -> Vec<ExpertView> {
        self.given(VIEWS).unwrap_or_default()
    }

    fn model_inputs(&self, views: Vec<ExpertView>) -> Outcome<ModelInputs> {
        let sample = self.horizon_sample()?.value;
        let views = if views.is_empty() { None } else { Some((views, self.volatility()?)) };
        Ok(ModelInputs { sample, factors: self.latent_factors()?.value, prior: self.value(PRIOR), views })
    }

    pub fn model(&self) -> Outcome<Model> {
        Ok(self.model_inputs(self.views())?.model()?)
    }

    fn wanted_sampling(&self) -> Sampling {
        Sampling { chains: self.value(CHAINS), draws: self.value(DRAWS), seed: self.value(SEED) }
    }

    /// The most draws a chain that the limits allow.
    pub(super) fn most_draws(&self) -> Outcome<usize> {
        Ok(self.wanted_sampling().most_draws(self.latent_factors()?.value * self.tenors()?.len()))
    }

    pub fn sampling(&self) -> Outcome<Noted<Sampling>> {
        let wanted = self.wanted_sampling();
        let why = || "the chains may keep a million draws and 12 million loadings in all".into();
        let Noted { value: draws, notes } = self.at_most(DRAWS, wanted.draws, self.most_draws()?, why)?;
        Ok(Noted { value: Sampling { draws, ..wanted }, notes })
    }

    pub async fn posterior(&self) -> Outcome<Shared<Posterior>> {
        self.posterior_given(self.views()).await
    }

    async fn fitted_given(&self, views: Vec<ExpertView>) -> Outcome<Fitted> {
        Ok(Fitted {
            sample: self.horizon_sample()?.value,
            volatility: self.volatility()?,
            posterior: self.posterior_given(views).await?,
            floor: self.value(FLOOR),
        })
    }

    pub async fn fitted(&self) -> Outcome<Fitted> {
        self.fitted_given(self.views()).await
    }

    /// `None` if there are no views to leave out.
    pub async fn fitted_without_views(&self) -> Outcome<Option<Fitted>> {
        if self.views().is_empty() { Ok(None) } else { self.fitted_given(Vec::new()).await.map(Some) }
    }

    async fn posterior_given(&self, views: Vec<ExpertView>) -> Outcome<Shared<Posterior>> {
        let memos = &self.study.memos;
        let memo = &memos.posteriors[usize::from(!views.is_empty())];
        let posterior = async |(inputs, sampling): &(ModelInputs, Sampling)| {
            memos.make_room_for_posterior(
                sampling.chains * sampling.draws * inputs.factors * inputs.sample.tenors.len(),
            );
            Ok(self.workers.finish("Sampling", Sampler::new(&inputs.model()?, *sampling)?).await?.posterior())
        };
        memo.wait((self.model_inputs(views)?, self.sampling()?.value), posterior).await
    }

    pub async fn stresses(&self) -> Outcome<Shared<Stresses>> {
        Ok(self.study.memos.stresses.get(self.fitted().await?, |fitted| Ok(Stresses::bayesian(fitted.forecast())))?)
    }

    /// What the data hold after `to`, held against the envelope.
    pub async fn followed(&self) -> Outcome<Option<Followed>> {
        let Some(to) = self.selection()?.choice.dates.to else { return Ok(None) };
        Ok(Followed::new(&self.horizon_sample()?.value, self.panel(), to, &self.stresses().await?.envelope.change))
    }

    pub async fn checks(&self) -> Outcome<Shared<Checks>> {
        let inputs = (self.fitted().await?, self.value(SEED));
        Ok(self.study.memos.checks.get(inputs, |(fitted, seed)| Ok(Checks::new(fitted.forecast(), *seed)))?)
    }
}
