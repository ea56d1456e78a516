//! The Bayesian sample and its posterior, with and without the expert's views.

use super::Analysis;
use super::memo::{Memo, Shared};
use crate::bayes::{Checks, FixedAxes, Followed, Horizon, Model, Posterior, Prior, Sample, Sampler, Stresses, View};
use crate::curve::{Changes, Curves, Frequency};
use crate::{Notice, Result, words};

/// In all chains. Ranking one quantity's draws takes many times their own memory.
const MAX_DRAWS: usize = 1_000_000;

type ModelInputs = (Shared<Sample>, usize, Prior, Vec<View>);

#[derive(Clone, Copy, PartialEq)]
struct Run {
    chains: usize,
    draws: usize,
    seed: u64,
}

#[derive(Default)]
pub(super) struct Stages {
    sample: Memo<(Shared<Curves>, Horizon), Sample>,
    /// Only to say what gaps cost.
    monthly: Memo<Shared<Curves>, Changes>,
    fixed: Memo<(Shared<Sample>, usize), Vec<FixedAxes>>,
    /// Without views, and with them.
    posteriors: [Memo<(ModelInputs, Run), Posterior>; 2],
    stresses: Memo<(Shared<Sample>, Shared<Posterior>), Stresses>,
    checks: Memo<(Shared<Sample>, Shared<Posterior>, u64), Checks>,
}

impl Stages {
    pub fn release_draws(&self) {
        self.posteriors.iter().for_each(Memo::clear);
        self.stresses.clear();
        self.checks.clear();
    }
}

impl Analysis<'_> {
    pub fn horizon_sample(&self) -> Result<Shared<Sample>> {
        let horizon = Horizon {
            months: self.value(|s| &s.months),
            transform: self.value(|s| &s.transform),
            shift: self.value(|s| &s.shift),
            overlap: self.value(|s| &s.overlap),
        };
        let curves = self.curves()?;
        if let Ok(monthly) =
            self.study.posterior.monthly.get(curves.clone(), |curves| curves.changes(Frequency::Monthly))
        {
            self.note_gaps(&curves, &monthly, "month");
        }
        let sample =
            self.study.posterior.sample.get((curves, horizon), |(curves, horizon)| Sample::new(curves, *horizon))?;
        if sample.below_floor > 0 {
            let text = format!(
                "The logarithm cannot take {}. They count as missing and are interpolated, which hides the lowest rates.",
                words::plural(sample.below_floor, "yield")
            );
            self.note(Notice::new(text).fix("Use absolute changes", "transform", "absolute"));
        }
        Ok(sample)
    }

    /// The latent model has noise of its own, so it can keep more factors than the changes span.
    pub fn latent_factors(&self) -> Result<usize> {
        self.factors_of(if self.set.factors.is_some() { usize::MAX } else { self.horizon_sample()?.classical.rank() })
    }

    pub fn fixed_axes(&self) -> Result<Shared<Vec<FixedAxes>>> {
        let inputs = (self.horizon_sample()?, self.latent_factors()?);
        self.study.posterior.fixed.get(inputs, |(sample, factors)| Ok(FixedAxes::fit(sample, *factors)))
    }

    pub fn views(&self) -> Vec<View> {
        self.given(|s| &s.views).unwrap_or_default()
    }

    pub fn model(&self) -> Result<Model> {
        Model::new(&*self.horizon_sample()?, self.latent_factors()?, self.value(|s| &s.prior), &self.views())
    }

    /// The most draws a chain that the limits allow.
    pub fn most_draws(&self) -> Result<usize> {
        Ok((super::MAX_LOADINGS / self.loadings_a_draw()?).min(MAX_DRAWS / self.value(|s| &s.chains)))
    }

    fn loadings_a_draw(&self) -> Result<usize> {
        Ok(self.value(|s| &s.chains) * self.latent_factors()? * self.tenors()?.len())
    }

    pub fn draws_a_chain(&self) -> Result<usize> {
        let why = || "the chains may keep a million draws and 12 million loadings in all".into();
        self.at_most("draws", self.set.draws, self.value(|s| &s.draws), self.most_draws()?, why)
    }

    pub async fn posterior(&self) -> Result<Shared<Posterior>> {
        self.posterior_given(self.views()).await
    }

    pub async fn posterior_without_views(&self) -> Result<Shared<Posterior>> {
        self.posterior_given(Vec::new()).await
    }

    async fn posterior_given(&self, views: Vec<View>) -> Result<Shared<Posterior>> {
        let stages = &self.study.posterior;
        let memo = &stages.posteriors[usize::from(!views.is_empty())];
        let run =
            Run { chains: self.value(|s| &s.chains), draws: self.draws_a_chain()?, seed: self.value(|s| &s.seed) };
        let model = (self.horizon_sample()?, self.latent_factors()?, self.value(|s| &s.prior), views);
        memo.wait((model, run), async |((sample, factors, prior, views), run)| {
            if run.draws * self.loadings_a_draw()? > super::LARGE_RUN {
                // These hold the last posterior.
                stages.stresses.clear();
                stages.checks.clear();
                self.study.factors.release_draws();
            }
            let sampler = Sampler::new(&Model::new(sample, *factors, *prior, views)?, run.chains, run.draws, run.seed);
            Ok(self.workers.finish("Sampling", sampler).await?.posterior())
        })
        .await
    }

    pub async fn stresses(&self) -> Result<Shared<Stresses>> {
        let inputs = (self.horizon_sample()?, self.posterior().await?);
        self.study.posterior.stresses.get(inputs, |(sample, posterior)| Ok(Stresses::bayesian(sample, posterior)))
    }

    /// What the data hold after `to`, held against the envelope.
    pub async fn followed(&self) -> Result<Option<Followed>> {
        let Some(to) = self.dates().to else { return Ok(None) };
        let posterior = self.posterior().await?;
        Ok(Followed::new(&*self.horizon_sample()?, self.panel(), to, &posterior.change_99_5))
    }

    pub async fn checks(&self) -> Result<Shared<Checks>> {
        let inputs = (self.horizon_sample()?, self.posterior().await?, self.value(|s| &s.seed));
        self.study.posterior.checks.get(inputs, |(sample, posterior, seed)| Ok(Checks::new(sample, posterior, *seed)))
    }
}
