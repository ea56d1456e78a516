//! The fit, its bootstrap, and the fits through time.

use super::analysis::Note;
use super::study::{Factored, STUDIED_BLOCKS};
use super::{Analysis, Noted, Shared};
use crate::curve::Tenor;
use crate::pca::{Band, Bootstrap, Decomposition, History, Pca, Refits, Resampling, Windows, longest_block};
use crate::risk::{RichCheap, fitted_legs};
use crate::settings::keys::{BLOCK, FACTORS, FLY, FREQ, HISTORY, MATRIX, PAIR, RESAMPLES, SEED, STEP, WINDOW};
use crate::settings::{Notice, Outcome, Setting};
use crate::{Error, words};

/// The study of block lengths is ten bootstraps, so it does not follow the resamples setting.
pub const STUDY_RESAMPLES: usize = 500;

// The defaults for daily, weekly and monthly rows.
const BLOCKS: [usize; 3] = [21, 8, 6];
pub(super) const WINDOWS: [usize; 3] = [504, 104, 60];
pub(super) const STEPS: [usize; 3] = [21, 4, 1];

/// The bands at one block length.
pub struct BlockTrial {
    pub block: usize,
    pub bands: Shared<Vec<Band>>,
}

impl Analysis<'_> {
    pub fn fit(&self) -> Outcome<Noted<Shared<Pca>>> {
        let memos = &self.study.memos;
        let inputs = (self.changes()?.value, self.value(MATRIX));
        let components = memos.components.get(inputs, |(changes, scaling)| Pca::fit(changes, *scaling))?;
        let Noted { value: count, notes } = self.factors_within(components.components.rank())?;
        let fit = memos.fit.get((components, count), |(components, count)| components.with_factors(*count))?;
        Ok(Noted { value: fit, notes })
    }

    /// The number of factors, given how many independent ways the changes move.
    pub(super) fn factors_within(&self, rank: usize) -> Outcome<Noted<usize>> {
        let tenors = self.tenors()?.len();
        let why = || match rank < tenors - 1 {
            true => format!("these changes move in only {}", words::plural(rank, "independent way")),
            false => format!("factors must be fewer than the {tenors} tenors"),
        };
        self.at_most(FACTORS, self.value(FACTORS), rank.min(tenors - 1), why)
    }

    pub(super) fn factored(&self) -> Outcome<Factored> {
        Ok(Factored { changes: self.changes()?.value, fit: self.fit()?.value })
    }

    pub fn decomposition(&self) -> Outcome<Shared<Decomposition>> {
        let memo = &self.study.memos.decomposition;
        Ok(memo.get(self.factored()?, |Factored { changes, fit }| Ok(Decomposition::new(changes, fit)))?)
    }

    /// The place of the tenor that a figure looks at.
    pub fn picked_tenor(&self, setting: Setting<Tenor>) -> Outcome<Noted<usize>> {
        let wanted = self.value(setting);
        let nearest = |tenors: &[Tenor]| vec![tenors[wanted.nearest(tenors)]];
        let Noted { value: places, notes } = self.places(&[wanted], nearest, |tenors| setting.to(tenors[0]))?;
        Ok(Noted { value: places[0], notes })
    }

    /// The places of the two tenors whose changes are shown as a cloud.
    pub fn pair(&self) -> Outcome<Noted<Vec<usize>>> {
        let wanted = self.value(PAIR);
        self.places(&wanted, |tenors| fitted_legs(&wanted, tenors), |tenors| PAIR.to(tenors))
    }

    pub fn resampling(&self) -> Outcome<Noted<Resampling>> {
        let Factored { changes, fit } = self.factored()?;
        let block = self.at_most(BLOCK, changes.frequency().pick(BLOCKS), longest_block(changes.count()), || {
            format!(
                "a block longer than a tenth of the {} gives false certainty",
                words::plural(changes.count(), "change")
            )
        })?;
        let resamples = self.at_most(RESAMPLES, self.value(RESAMPLES), fit.most_refits(), || {
            format!("each keeps {} loadings, and the limit is 12 million in all", words::count(fit.loading_count()))
        })?;
        Ok(Noted {
            value: Resampling { block: block.value, resamples: resamples.value, seed: self.value(SEED) },
            notes: [block.notes, resamples.notes].concat(),
        })
    }

    async fn resample(&self, Factored { changes, fit }: &Factored, resampling: Resampling) -> Outcome<Refits> {
        let job = Bootstrap::new(changes, fit, resampling.block)?.job(resampling.resamples, resampling.seed)?;
        Ok(self.workers.finish("Resampling", job).await?.refits())
    }

    pub async fn draws(&self) -> Outcome<Shared<Refits>> {
        let memos = &self.study.memos;
        let draws = async |(factored, resampling): &(Factored, Resampling)| {
            memos.make_room_for_resamples(resampling.resamples * factored.fit.loading_count());
            self.resample(factored, *resampling).await
        };
        memos.draws.wait((self.factored()?, self.resampling()?.value), draws).await
    }

    pub async fn bands(&self) -> Outcome<Shared<Vec<Band>>> {
        let bands = async |_: &_| Ok(self.draws().await?.bands());
        self.study.memos.bands.wait((self.factored()?, self.resampling()?.value), bands).await
    }

    /// The bands at a range of block lengths, shortest first, the chosen one among them.
    pub async fn block_study(&self) -> Outcome<Vec<BlockTrial>> {
        let chosen = self.resampling()?.value;
        let longest = longest_block(self.changes()?.count());
        let mut trials: Vec<BlockTrial> = Vec::new();
        for (block, memo) in STUDIED_BLOCKS.into_iter().chain([chosen.block]).zip(&self.study.memos.block_study) {
            if block <= longest && trials.iter().all(|trial| trial.block != block) {
                let inputs = (self.factored()?, Resampling { block, resamples: STUDY_RESAMPLES, ..chosen });
                let bands =
                    memo.wait(inputs, async |(factored, each)| Ok(self.resample(factored, *each).await?.bands()));
                trials.push(BlockTrial { block, bands: bands.await? });
            }
        }
        trials.sort_by_key(|trial| trial.block);
        Ok(trials)
    }

    pub fn windows(&self) -> Outcome<Noted<Windows>> {
        let Factored { changes, fit } = self.factored()?;
        let count = changes.count();
        // A deviation needs two changes to test on, and a default leaves half of them.
        let longest = if self.query.has(WINDOW.key) { count - 2 } else { count / 2 };
        let why = || format!("the sample has {}, and some must be left to test on", words::plural(count, "change"));
        let Noted { value: length, mut notes } =
            self.at_most(WINDOW, changes.frequency().pick(WINDOWS), longest, why)?;

        let step = self.given(STEP).unwrap_or(changes.frequency().pick(STEPS));
        let least = (count - length).div_ceil(fit.most_refits());
        if step < least {
            let text =
                format!("With a step of {step} the windows would keep more than 12 million loadings, the limit.");
            if self.query.has(STEP.key) {
                return Err(Notice::new(text).about(STEP.key).fix(format!("Use {least}"), STEP.to(least)));
            }
            notes.push(Note::gave_way(STEP.to(least), format!("{text} It gave way to {least}.")));
        }
        Ok(Noted { value: Windows { length, step: step.max(least), history: self.value(HISTORY) }, notes })
    }

    pub async fn window_fits(&self, history: History) -> Outcome<Shared<Refits>> {
        let inputs = (self.factored()?, Windows { history, ..self.windows()?.value });
        let fits = async |(Factored { changes, fit }, windows): &(Factored, Windows)| {
            Ok(windows.fits(&changes.values, fit, async |done| self.workers.pause("Refitting", done).await).await)
        };
        self.study.memos.window_fits[history as usize].wait(inputs, fits).await
    }

    pub fn rich_cheap(&self) -> Outcome<Shared<RichCheap>> {
        let inputs = (self.curves()?.value.clone(), self.value(FREQ), self.fit()?.factors().len());
        Ok(self.study.memos.rich_cheap.get(inputs, |(curves, frequency, factors)| {
            RichCheap::new(&curves.panel, curves.frequency_for(*frequency), *factors).ok_or(Error::NoCompleteCurves)
        })?)
    }

    /// The places of the butterfly's tenors: three, unless the curve has only two.
    pub fn butterfly(&self) -> Outcome<Noted<Vec<usize>>> {
        let wanted = self.value(FLY);
        self.places(&wanted, |tenors| fitted_legs(&wanted, tenors), |tenors| FLY.to(tenors))
    }
}
