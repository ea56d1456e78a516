//! The fit, its bootstrap, and the fits through time.

use super::memo::{Memo, Shared};
use super::{Analysis, MAX_LOADINGS};
use crate::curve::{Changes, Curves, Frequency};
use crate::pca::{Bands, Bootstrap, Decomposition, History, Pca, Refits, Resampling, Scaling, Windows, longest_block};
use crate::risk::{RichCheap, fitted_legs};
use crate::{Notice, Result, words};

const STUDIED_BLOCKS: [usize; 10] = [1, 2, 5, 10, 21, 42, 63, 126, 252, 504];
/// The study of block lengths is ten bootstraps, so it does not follow the resamples setting.
pub const STUDY_RESAMPLES: usize = 500;

/// The default window, for daily, weekly and monthly rows.
pub(super) const WINDOWS: [usize; 3] = [504, 104, 60];

/// The changes, their fit, and the number of factors kept.
pub type Fitted = (Shared<Changes>, Shared<Pca>, usize);
type WindowFits = Memo<(Fitted, Windows), Refits>;

#[derive(Default)]
pub(super) struct Stages {
    fit: Memo<(Shared<Changes>, Scaling), Pca>,
    decomposition: Memo<Fitted, Decomposition>,
    draws: Memo<(Fitted, Resampling), Refits>,
    bands: Memo<(Fitted, Resampling), Bands>,
    block_study: [Memo<(Fitted, Resampling), Bands>; STUDIED_BLOCKS.len() + 1],
    growing: WindowFits,
    rolling: WindowFits,
    rich_cheap: Memo<(Shared<Curves>, Frequency, usize), RichCheap>,
}

impl Stages {
    pub fn release_draws(&self) {
        self.draws.clear();
    }
}

impl Analysis<'_> {
    pub fn fit(&self) -> Result<Shared<Pca>> {
        let inputs = (self.changes()?, self.value(|s| &s.matrix));
        self.study.factors.fit.get(inputs, |(changes, scaling)| Ok(Pca::fit(&changes.values, *scaling)))
    }

    /// The number of factors, given how many independent ways the changes move.
    pub(super) fn factors_of(&self, rank: usize) -> Result<usize> {
        let tenors = self.tenors()?.len();
        let why = || match rank < tenors - 1 {
            true => format!("these changes move in only {}", words::plural(rank, "independent way")),
            false => format!("factors must be fewer than the {tenors} tenors"),
        };
        self.at_most("factors", self.set.factors, self.value(|s| &s.factors), rank.min(tenors - 1), why)
    }

    pub fn factors(&self) -> Result<usize> {
        self.factors_of(self.fit()?.rank())
    }

    pub fn fitted(&self) -> Result<Fitted> {
        Ok((self.changes()?, self.fit()?, self.factors()?))
    }

    pub fn decomposition(&self) -> Result<Shared<Decomposition>> {
        self.study
            .factors
            .decomposition
            .get(self.fitted()?, |(changes, fit, k)| Ok(Decomposition::new(changes, fit, *k)))
    }

    pub fn rebuilt_tenor(&self) -> Result<usize> {
        let wanted = self.value(|s| &s.rebuild);
        Ok(self.places("rebuild", &[wanted], |tenors| vec![tenors[wanted.nearest(tenors)]])?[0])
    }

    pub fn resampling(&self) -> Result<Resampling> {
        let changes = self.changes()?;
        let default = self.given(|s| &s.block).unwrap_or(changes.frequency().pick([21, 8, 6]));
        let why = || {
            format!(
                "a block longer than a tenth of the {} gives false certainty",
                words::plural(changes.count(), "change")
            )
        };
        let loadings = self.factors()? * changes.tenors.len();
        let memory = || format!("each keeps {} loadings, and the limit is 12 million in all", words::count(loadings));
        Ok(Resampling {
            block: self.at_most("block", self.set.block, default, longest_block(changes.count()), why)?,
            resamples: self.at_most(
                "resamples",
                self.set.resamples,
                self.value(|s| &s.resamples),
                MAX_LOADINGS / loadings,
                memory,
            )?,
            seed: self.value(|s| &s.seed),
        })
    }

    async fn bootstrap(&self, ((changes, fit, factors), resampling): &(Fitted, Resampling)) -> Result<Refits> {
        let job = Bootstrap::of_factors(&changes.values, fit, *factors, *resampling);
        Ok(self.workers.finish("Resampling", job).await?.refits())
    }

    pub(super) async fn draws(&self) -> Result<Shared<Refits>> {
        let draws = async |inputs @ ((changes, _, factors), resampling): &(Fitted, Resampling)| {
            if resampling.resamples * factors * changes.tenors.len() > super::LARGE_RUN {
                self.study.posterior.release_draws();
            }
            self.bootstrap(inputs).await
        };
        self.study.factors.draws.wait((self.fitted()?, self.resampling()?), draws).await
    }

    pub async fn bands(&self) -> Result<Shared<Bands>> {
        let bands = async |_: &_| Ok(Bands::of(&*self.draws().await?));
        self.study.factors.bands.wait((self.fitted()?, self.resampling()?), bands).await
    }

    /// The bands at a range of block lengths, shortest first, the chosen one among them.
    pub async fn block_study(&self) -> Result<Vec<(usize, Shared<Bands>)>> {
        let (chosen, longest) = (self.resampling()?, longest_block(self.changes()?.count()));
        let mut study: Vec<(usize, Shared<Bands>)> = Vec::new();
        for (block, memo) in STUDIED_BLOCKS.into_iter().chain([chosen.block]).zip(&self.study.factors.block_study) {
            if block <= longest && study.iter().all(|done| done.0 != block) {
                let inputs = (self.fitted()?, Resampling { block, resamples: STUDY_RESAMPLES, ..chosen });
                study.push((
                    block,
                    memo.wait(inputs, async |inputs| Ok(Bands::of(&self.bootstrap(inputs).await?))).await?,
                ));
            }
        }
        study.sort_by_key(|entry| entry.0);
        Ok(study)
    }

    pub fn windows(&self) -> Result<Windows> {
        let changes = self.changes()?;
        let (count, frequency) = (changes.count(), changes.frequency());
        let default = self.given(|s| &s.window).unwrap_or(frequency.pick(WINDOWS));
        let most = if self.set.window.is_some() { count - 2 } else { count / 2 };
        let why = || format!("the sample has {}, and some must be left to test on", words::plural(count, "change"));
        let length = self.at_most("window", self.set.window, default, most, why)?;
        let step = self.given(|s| &s.step).unwrap_or(frequency.pick([21, 4, 1]));
        let least = (count - length).div_ceil(MAX_LOADINGS / (self.factors()? * changes.tenors.len()));
        if step < least {
            let text = format!("With step={step} the windows would keep more than 12 million loadings, the limit.");
            if self.set.step.is_some() {
                return Err(Notice::about("step", text).fix(format!("Use {least}"), "step", least));
            }
            self.give_way("step", least, format!("{text} It gave way to {least}."));
        }
        Ok(Windows { length, step: step.max(least), history: self.value(|s| &s.history) })
    }

    pub async fn window_fits(&self, history: History) -> Result<Shared<Refits>> {
        let memo = if history == History::All { &self.study.factors.growing } else { &self.study.factors.rolling };
        let inputs = (self.fitted()?, Windows { history, ..self.windows()? });
        memo.wait(inputs, async |((changes, whole, factors), windows)| {
            let (mut fits, total) = (None, windows.ends(changes.count()).len());
            for run in windows.fits(&changes.values, whole.scaling, *factors) {
                let joined = Refits::join(fits, run, whole);
                self.workers.pause("Walking forward", joined.count() as f64 / total as f64).await;
                fits = Some(joined);
            }
            Ok(fits.expect("a window is shorter than the sample"))
        })
        .await
    }

    pub fn rich_cheap(&self) -> Result<Shared<RichCheap>> {
        let inputs = (self.curves()?, self.value(|s| &s.freq), self.factors()?);
        self.study.factors.rich_cheap.get(inputs, |(curves, frequency, factors)| {
            RichCheap::new(&curves.panel, curves.frequency_for(*frequency), *factors)
                .ok_or_else(super::sample::no_complete_curves)
        })
    }

    /// `None` on a curve of two tenors.
    pub fn butterfly(&self) -> Result<Option<[usize; 3]>> {
        let wanted = self.value(|s| &s.fly);
        Ok(self.places("fly", &wanted, |tenors| fitted_legs(&wanted, tenors))?.try_into().ok())
    }
}
