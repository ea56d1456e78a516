//! The Bayesian sample and its posterior, with and without the expert's views.

use super::messages::offer_absolute;
use super::study::ModelInputs;
use super::{Analysis, Noted, Shared};
use crate::bayes::{
    Checks, ExpertView, FixedAxes, Followed, Horizon, Model, Posterior, Sample, Sampler, Sampling, Stresses,
};
use crate::curve::Frequency;
use crate::settings::keys::{CHAINS, DRAWS, FACTORS, MONTHS, OVERLAP, PRIOR, SEED, SHIFT, TRANSFORM, VIEWS};
use crate::settings::{Notice, Outcome};
use crate::{Result, words};

impl ModelInputs {
    fn model(&self) -> Result<Model> {
        Model::new(&self.sample, self.factors, self.prior, &self.views)
    }
}

impl Analysis<'_> {
    pub fn horizon_sample(&self) -> Outcome<Noted<Shared<Sample>>> {
        let horizon = Horizon {
            months: self.value(MONTHS),
            transform: self.value(TRANSFORM),
            shift: self.value(SHIFT),
            overlap: self.value(OVERLAP),
        };
        let memos = &self.study.memos;
        let curves = &self.curves()?.value;
        let sample = memos.sample.get((curves.clone(), horizon), |(curves, horizon)| Sample::new(curves, *horizon))?;
        let monthly = memos.monthly_changes.get(curves.clone(), |curves| curves.changes(Frequency::Monthly));
        let mut notes = monthly.map_or(Vec::new(), |monthly| self.gap_notes(&monthly, "month"));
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

    /// `None` if there are no views to leave out.
    pub async fn posterior_without_views(&self) -> Outcome<Option<Shared<Posterior>>> {
        if self.views().is_empty() { Ok(None) } else { self.posterior_given(Vec::new()).await.map(Some) }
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
        let inputs = (self.horizon_sample()?.value, self.posterior().await?);
        Ok(self.study.memos.stresses.get(inputs, |(sample, posterior)| Ok(Stresses::bayesian(sample, posterior)))?)
    }

    /// What the data hold after `to`, held against the envelope.
    pub async fn followed(&self) -> Outcome<Option<Followed>> {
        let Some(to) = self.selection()?.choice.dates.to else { return Ok(None) };
        let posterior = self.posterior().await?;
        Ok(Followed::new(&self.horizon_sample()?.value, self.panel(), to, &posterior.change_99_5))
    }

    pub async fn checks(&self) -> Outcome<Shared<Checks>> {
        let inputs = (self.horizon_sample()?.value, self.posterior().await?, self.value(SEED));
        Ok(self
            .study
            .memos
            .checks
            .get(inputs, |(sample, posterior, seed)| Ok(Checks::new(sample, posterior, *seed)))?)
    }
}
