//! Some data, and the latest result of each stage on them. Each memo's key is all that its stage depends on.

use super::memo::{Memo, Shared};
use crate::bayes::{
    Capital, Checks, Clustering, Cuts, ExpertView, FixedAxes, Floor, Forecast, Horizon, Outlook, Posterior, Prior,
    Sample, Sampling, Stresses, Volatility, Walk,
};
use crate::curve::{Changes, Cleaning, Curves, DateRange, Frequency, Panel, Screening, Tenor, TenorChoice};
use crate::math::{Interval, Matrix, Vector};
use crate::pca::{Band, Decomposition, Pca, Refits, Resampling, Scaling, Scores, Windows};
use crate::portfolio::{Gains, Ledger, LineRisks, Market, Portfolio};
use crate::read::{Dataset, Source};
use crate::risk::{Backtest, Exposure, Fading, Hedge, Hedger, ParBonds, RichCheap, WhatIf};
use crate::settings::keys::{BASE, CURRENCY, PORTFOLIO};
use crate::settings::{Notice, Query};
use serde::Serialize;

/// The block lengths whose bands are compared.
pub(super) const STUDIED_BLOCKS: [usize; 10] = [1, 2, 5, 10, 21, 42, 63, 126, 252, 504];
/// A bootstrap or a posterior of more loadings than this, a quarter of the limit, first frees the other's draws.
const LARGE_RUN: usize = 3_000_000;
/// The fingerprint of the bundled Treasury yields. A site may bundle others.
const TREASURY_SNAPSHOT: &str = "2001d69d594c";
const TREASURY_OPENING: &str = "from=2000-01-01&tenors=1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y&currency=USD";

/// Some data, ready to be analysed under any settings.
pub struct Study {
    pub(super) data: Shared<Screened>,
    pub(crate) source: Source,
    pub(crate) fingerprint: String,
    /// The defaults that came with the data.
    pub(super) opening: Query,
    pub(super) portfolio: Option<Held<Shared<Portfolio>>>,
    pub(super) base: Option<Held<Shared<Dataset>>>,
    pub(super) memos: Memos,
}

/// What a setting names by its fingerprint.
#[derive(Clone)]
pub(super) struct Held<T> {
    pub fingerprint: String,
    pub value: T,
}

/// A panel, and the mistakes found in it.
pub(super) struct Screened {
    pub panel: Panel,
    pub screening: Screening,
}

/// One way to choose the sample.
#[derive(Clone, PartialEq)]
pub(super) struct Choice {
    pub dates: DateRange,
    pub tenors: TenorChoice,
}

/// The sample, before the ladder has its say.
pub(super) struct Selection {
    pub choice: Choice,
    pub curves: Shared<Curves>,
    /// Every tenor that has a yield on those dates.
    pub quoted: Vec<Tenor>,
}

/// Changes, and their fit.
#[derive(PartialEq)]
pub(super) struct Factored {
    pub changes: Shared<Changes>,
    pub fit: Shared<Pca>,
}

#[derive(PartialEq)]
pub struct ScoreInputs {
    pub changes: Shared<Changes>,
    pub windows: Windows,
    pub scaling: Scaling,
    pub factors: usize,
}

#[derive(PartialEq)]
pub(super) struct ModelInputs {
    pub sample: Shared<Sample>,
    pub factors: usize,
    pub prior: Prior,
    /// With the volatility that they are about. `None` if there are none, and then volatility has no say.
    pub views: Option<(Vec<ExpertView>, Shared<Volatility>)>,
}

/// The parts of a [`Forecast`], as the stages keep them.
#[derive(Clone, PartialEq)]
pub struct Fitted {
    pub sample: Shared<Sample>,
    pub posterior: Shared<Posterior>,
    pub volatility: Shared<Volatility>,
    pub floor: Floor,
}

impl Fitted {
    pub fn forecast(&self) -> Forecast<'_> {
        Forecast { sample: &self.sample, posterior: &self.posterior, volatility: &self.volatility, floor: self.floor }
    }
}

/// The headline results under one other choice.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sensitivity {
    /// What was changed, in words.
    pub choice: String,
    /// The same as a setting. It is empty in the row of the settings as they are.
    pub setting: String,
    /// The 1-in-200 rise at the tenor nearest to ten years, in basis points.
    pub move_bp: f64,
    /// The portfolio's 1-in-200 loss, if there is a portfolio.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capital: Option<f64>,
}

/// Positions, and the DV01s added at their hedge's legs.
#[derive(PartialEq)]
pub(super) struct Hedged {
    pub unhedged: Shared<Exposure>,
    pub bonds: Option<Shared<ParBonds>>,
    pub hedger: Hedger,
    pub positions: Vector,
}

/// What some positions would gain from each past change.
pub(super) type Replayed = Memo<(Shared<Changes>, Shared<Exposure>), Gains>;

/// The volatility of some months, under one outlook.
type Simulated = Memo<(Shared<Option<Clustering>>, Outlook, usize), Volatility>;
/// What some positions would lose on simulated curves.
type Stressed = Memo<(Fitted, Shared<Matrix>, Shared<Exposure>), Capital>;

#[derive(Default)]
pub(super) struct Memos {
    pub selection: Memo<(Shared<Screened>, Cleaning, Vec<Choice>), Selection>,
    pub grown_curves: Memo<(Shared<Screened>, Cleaning, Choice), Curves>,
    pub changes: Memo<(Shared<Curves>, Frequency), Changes>,

    pub components: Memo<(Shared<Changes>, Scaling), Pca>,
    pub fit: Memo<(Shared<Pca>, usize), Pca>,
    pub decomposition: Memo<Factored, Decomposition>,
    pub draws: Memo<(Factored, Resampling), Refits>,
    pub bands: Memo<(Factored, Resampling), Vec<Band>>,
    /// One for each studied block length, and one for the chosen.
    pub block_study: [Memo<(Factored, Resampling), Vec<Band>>; STUDIED_BLOCKS.len() + 1],
    /// By `History`.
    pub window_fits: [Memo<(Factored, Windows), Refits>; 2],
    pub rich_cheap: Memo<(Shared<Curves>, Frequency, usize), RichCheap>,
    pub fading: Memo<(Shared<Curves>, Frequency, [usize; 3]), Fading>,
    pub settled: Memo<(Shared<Curves>, Frequency), Changes>,
    pub scores: Memo<ScoreInputs, Scores>,

    pub sample_portfolio: Memo<String, Portfolio>,
    pub ledger: Memo<(Shared<Portfolio>, Market), Ledger>,
    pub line_risks: Memo<(Shared<Portfolio>, Shared<Ledger>, Market), LineRisks>,
    pub revalued: Memo<(Shared<Ledger>, Market), Exposure>,
    pub typed: Memo<Vector, Exposure>,
    pub past_gains: Replayed,
    pub what_if: Memo<(Factored, Vec<usize>), WhatIf>,

    pub par_bonds: Memo<(Vec<Tenor>, Market), ParBonds>,
    /// By `Method`, like the next two.
    pub hedges: [Memo<(Shared<Pca>, Hedger), Hedge>; 2],
    pub hedged: [Memo<Hedged, Exposure>; 2],
    pub past_hedged_gains: [Replayed; 2],
    /// Of the changes themselves, or of their projection on a hedge's series.
    pub covariances: Memo<(Shared<Changes>, Option<Matrix>, Resampling), Matrix>,
    pub position_intervals: Memo<(Factored, Resampling, Hedger), Vec<Interval>>,
    pub backtest: Memo<(Shared<Changes>, Windows, Shared<Refits>, Hedger), Backtest>,

    pub sample: Memo<(Shared<Curves>, Horizon), Sample>,
    /// Only to say what gaps cost.
    pub monthly_changes: Memo<Shared<Curves>, Changes>,
    pub fixed_axes: Memo<(Shared<Sample>, usize), Vec<FixedAxes>>,
    /// Without views, and with them.
    pub posteriors: [Memo<(ModelInputs, Sampling), Posterior>; 2],
    pub clustering: Memo<(Shared<Curves>, Horizon), Option<Clustering>>,
    /// By `Outlook`.
    pub volatilities: [Simulated; 3],
    pub stresses: Memo<Fitted, Stresses>,
    pub checks: Memo<(Fitted, u64), Checks>,
    pub simulated: Memo<(Fitted, u64), Matrix>,
    /// Without the hedge, and with it.
    pub capital: [Stressed; 2],
    pub cuts: Memo<(Shared<Curves>, Horizon), Cuts>,
    pub walk: Memo<(Shared<Cuts>, Horizon, usize, Prior), Walk>,
    pub sensitivities: Memo<String, Vec<Sensitivity>>,
}

impl Memos {
    pub fn make_room_for_resamples(&self, loadings: usize) {
        if loadings > LARGE_RUN {
            self.posteriors.iter().for_each(Memo::clear);
            self.forget_what_holds_a_posterior();
        }
    }

    pub fn make_room_for_posterior(&self, loadings: usize) {
        if loadings > LARGE_RUN {
            self.draws.clear();
            self.forget_what_holds_a_posterior();
        }
    }

    fn forget_what_holds_a_posterior(&self) {
        self.stresses.clear();
        self.checks.clear();
        self.simulated.clear();
        self.capital.iter().for_each(Memo::clear);
    }
}

impl Study {
    /// It fails only if the data come with opening settings that are not valid.
    pub fn new(Dataset { panel, source }: Dataset) -> Result<Self, Notice> {
        let saved = Query::parse(&source.opening).without_unknown_names().without_page_keys();
        let published =
            source.currency.filter(|_| !saved.has(CURRENCY.key)).map(|currency| CURRENCY.to(Some(currency)));
        let opening = saved.with(published);
        opening.check()?;
        Ok(Self {
            fingerprint: panel.fingerprint(),
            data: Shared::new(Screened { screening: Screening::of(&panel), panel }),
            source,
            opening,
            portfolio: None,
            base: None,
            memos: Memos::default(),
        })
    }

    /// The same, with a portfolio in place of the typed ladder.
    pub fn with_portfolio(mut self, portfolio: Portfolio) -> Self {
        let name = self.hold_portfolio(portfolio);
        self.opening.set(PORTFOLIO.to(name));
        self
    }

    /// The same, with portfolios valued on the last curve of other data. Its shifts still come from the history.
    pub fn with_base(mut self, base: Dataset) -> Self {
        let name = self.hold_base(base);
        self.opening.set(BASE.to(name));
        self
    }

    /// For settings that name it by the fingerprint that this returns.
    pub(crate) fn hold_portfolio(&mut self, portfolio: Portfolio) -> String {
        let held = Held { fingerprint: portfolio.fingerprint(), value: Shared::new(portfolio) };
        self.portfolio.insert(held).fingerprint.clone()
    }

    pub(crate) fn hold_base(&mut self, base: Dataset) -> String {
        self.base.insert(Held { fingerprint: base.panel.fingerprint(), value: Shared::new(base) }).fingerprint.clone()
    }

    /// The same data with nothing remembered, for trying other settings without losing these results.
    pub(super) fn scratch(&self) -> Self {
        Self {
            data: self.data.clone(),
            source: self.source.clone(),
            fingerprint: self.fingerprint.clone(),
            opening: self.opening.clone(),
            portfolio: self.portfolio.clone(),
            base: self.base.clone(),
            memos: Memos::default(),
        }
    }

    /// The yields, as they were read.
    pub fn panel(&self) -> &Panel {
        &self.data.panel
    }

    pub(crate) fn is_of_the_bundled_treasuries(&self) -> bool {
        self.fingerprint == TREASURY_SNAPSHOT
    }

    /// True of the bundled data, and of a site's later extensions of them.
    pub(crate) fn is_of_us_treasuries(&self) -> bool {
        self.source.opening == TREASURY_OPENING
    }

    /// Whether the command line has these data, with their opening settings, when it is given no file.
    pub(crate) fn needs_no_file(&self) -> bool {
        self.is_of_the_bundled_treasuries() && self.is_of_us_treasuries()
    }
}
