//! Every setting, declared once. The URL, the command line and its help, the sidebar and the exports all follow.

use super::format::{self, Format, between, one_of, plain};
use super::key::Declaration;
use super::{Control, Group, Key, Reach, Scope, Setting, Slider, Tab, Theme};
use crate::bayes::{
    ExpertView, Floor, MAX_CHAINS, MAX_DRAWS, MAX_MONTHS, MAX_SIMULATED, Outlook, Overlap, Prior, Transform,
};
use crate::curve::{Currency, Date, Frequency, Gaps, MAX_DATES, Quotes, Suspects, Tenor, TenorChoice, Weights};
use crate::pca::{History, MAX_FACTORS, MAX_RESAMPLES, Scaling};
use crate::portfolio::{Answers, MAX_LINES};
use crate::read::{Correction, DateOrder, Unit};
use crate::risk::{BOOK_LADDER, Method};
use Group::{Fit, InView, Legs, Model, Sample, Sampler, Valuation};
use Tab::{Bayes, Data, Factors, Hedge, Portfolio};
use serde::{Deserialize, Deserializer, de};

macro_rules! settings {
    ($($scope:ident {$(
        $constant:ident: $type:ty = $name:literal, $label:literal, default $default:expr,
            $format:expr, $control:expr, $places:expr;
    )*})*) => {
        $($(pub const $constant: Setting<$type> = {
            const FORMAT: &dyn Format<$type> = &$format;
            static DECLARATION: Declaration = Declaration {
                name: $name,
                scope: Scope::$scope,
                label: $label,
                default: $default,
                control: $control,
                places: &$places,
                check: |text| FORMAT.read(text).map(drop),
                options: || FORMAT.options(),
            };
            Setting { key: Key { declaration: &DECLARATION }, format: FORMAT }
        };)*)*

        /// In the order that each part of the sidebar shows them.
        pub const ALL: &[Key] = &[$($($constant.key,)*)*];
    };
}

const WITH_THE_SAMPLE: [(Tab, Group); 5] =
    [(Factors, Sample), (Hedge, Sample), (Portfolio, Sample), (Bayes, Sample), (Data, InView)];
const WITH_THE_LEGS: [(Tab, Group); 2] = [(Hedge, Legs), (Portfolio, Legs)];
const DEVIATIONS: Control = Control::slider("standard deviations", -3.0, 3.0, 0.1);

// Each is: its type, its name in a query, its label, its default, its format, its control, and its places.
settings! {
    Reading {
        SHEET: String = "sheet", "Curve or sheet", default "", plain(), Control::Menu, [];
        UNIT: Unit = "unit", "Unit", default "",
            one_of(&[
                ("percent", "Percent", Unit::Percent),
                ("decimal", "Decimal", Unit::Decimal),
                ("bp", "Basis points", Unit::Bp),
            ]),
            Control::Menu, [];
        DATES: DateOrder = "dates", "Date order", default "",
            one_of(&[("dmy", "Day first", DateOrder::Dmy), ("mdy", "Month first", DateOrder::Mdy)]),
            Control::Menu, [];
        COLUMNS: Vec<Correction> = "columns", "Corrections to columns", default "",
            format::separated(), Control::Text, [];
        POSITIONS: Answers = "positions", "Answers about the positions", default "", plain(), Control::Text, [];
        BASE_SHEET: String = "base-sheet", "Base curve's sheet", default "", plain(), Control::Text, [];
    }
    Analysis {
        FROM: Date = "from", "From", default "", format::DATE, Control::Date, WITH_THE_SAMPLE;
        TO: Date = "to", "To", default "", format::DATE, Control::Date, WITH_THE_SAMPLE;
        TENORS: TenorChoice = "tenors", "Tenors", default "", format::TENOR_CHOICE, Control::Text, WITH_THE_SAMPLE;
        FREQ: Frequency = "freq", "Frequency", default "daily",
            one_of(&[
                ("daily", "Every row", Frequency::Daily),
                ("weekly", "Weekly", Frequency::Weekly),
                ("monthly", "Monthly", Frequency::Monthly),
            ]),
            Control::Menu, [(Factors, Sample), (Hedge, Sample), (Portfolio, Sample), (Data, InView)];
        GAPS: Gaps = "gaps", "Gaps", default "estimate",
            one_of(&[
                ("estimate", "Estimate", Gaps::Estimate),
                ("skip", "Skip", Gaps::Skip),
                ("interpolate", "Interpolate", Gaps::Interpolate),
            ]),
            Control::Menu, WITH_THE_SAMPLE;
        SUSPECTS: Suspects = "suspects", "Suspect yields", default "drop",
            one_of(&[("drop", "Drop", Suspects::Drop), ("keep", "Keep", Suspects::Keep)]),
            Control::Menu, WITH_THE_SAMPLE;

        DV01: Weights = "dv01", "DV01 ladder", default BOOK_LADDER, plain(), Control::Ladder,
            [(Hedge, InView), (Portfolio, InView)];
        PORTFOLIO: String = "portfolio", "Portfolio", default "", plain(), Control::Portfolio,
            [(Hedge, InView), (Portfolio, InView), (Bayes, InView)];
        BASE: String = "base", "Base curve", default "", plain(), Control::Base, [(Portfolio, Valuation)];
        QUOTES: Quotes = "quotes", "Its yields are", default "",
            one_of(&[
                ("par-semiannual", "Par, semiannual", Quotes::ParSemiannual),
                ("par-annual", "Par, annual", Quotes::ParAnnual),
                ("zero-continuous", "Zero, continuous", Quotes::ZeroContinuous),
                ("zero-annual", "Zero, annual", Quotes::ZeroAnnual),
                ("zero-semiannual", "Zero, semiannual", Quotes::ZeroSemiannual),
            ]),
            Control::Menu, [(Portfolio, Valuation)];
        UFR: f64 = "ufr", "Ultimate forward rate, %", default "",
            between(-10.0, 30.0), Control::Number, [(Portfolio, Valuation)];
        LIQUID: Tenor = "liquid", "Last liquid point", default "", plain(), Control::Text, [(Portfolio, Valuation)];
        LLFR: Weights = "llfr", "Forward weights", default "", plain(), Control::Text, [(Portfolio, Valuation)];
        LINE: usize = "line", "From line", default "1", between(1, MAX_LINES), Control::Number, [];
        PERIOD: [Date; 2] = "period", "Period", default "", format::PERIOD, Control::Period, [];
        PIN: Weights = "pin", "Moves, in basis points", default "10Y:25", format::PINS, Control::Pins, [];
        LOSS: f64 = "loss", "Or find the likeliest move that loses", default "", format::AMOUNT, Control::Text, [];

        HEDGE: Vec<Tenor> = "hedge", "Legs", default "2Y,10Y,30Y", format::TENOR_LIST, Control::Text, WITH_THE_LEGS;
        METHOD: Method = "method", "Method", default "factor",
            one_of(&[("factor", "Factor", Method::Factor), ("min-variance", "Minimum variance", Method::MinVariance)]),
            Control::Menu, WITH_THE_LEGS;
        NEUTRAL: usize = "neutral", "Factors to neutralise", default "",
            between(1, MAX_FACTORS), Control::Number, WITH_THE_LEGS;
        CONTRACTS: Weights = "contracts", "For futures, a contract's DV01 (not in thousands)", default "",
            format::CONTRACTS, Control::ByLeg, [];
        HISTORY: History = "history", "Fit on", default "all",
            one_of(&[("all", "All past data", History::All), ("window", "The last window", History::Window)]),
            Control::Menu, [];
        CURRENCY: Option<Currency> = "currency", "Currency", default "none", format::Currencies, Control::Menu, [];
        LEVEL: f64 = "level", "Level", default "2", between(-10.0, 10.0), DEVIATIONS, [];
        SLOPE: f64 = "slope", "Slope", default "0", between(-10.0, 10.0), DEVIATIONS, [];
        CURVATURE: f64 = "curvature", "Curvature", default "0", between(-10.0, 10.0), DEVIATIONS, [];
        FOURTH: f64 = "fourth", "A fourth shape", default "0", between(-10.0, 10.0), DEVIATIONS, [];

        RESAMPLES: usize = "resamples", "Resamples", default "500",
            between(1, MAX_RESAMPLES),
            Control::Slider(Slider { unit: "resamples", reach: Reach::Log { low: 100.0, high: MAX_RESAMPLES as f64 } }),
            [(Factors, InView), (Hedge, InView)];
        BLOCK: usize = "block", "Block length", default "",
            between(1, MAX_DATES / 10), Control::slider("changes", 1.0, 252.0, 1.0),
            [(Factors, InView), (Hedge, InView)];
        MONTHS: usize = "months", "Horizon, months", default "12",
            between(1, MAX_MONTHS), Control::slider("months", 1.0, 36.0, 1.0), [(Bayes, InView)];
        FACTORS: usize = "factors", "Factors", default "3",
            between(1, MAX_FACTORS), Control::slider("factors", 1.0, MAX_FACTORS as f64, 1.0),
            [(Factors, Fit), (Hedge, Fit), (Portfolio, Fit), (Bayes, InView)];
        MATRIX: Scaling = "matrix", "Matrix", default "correlation",
            one_of(&[
                ("correlation", "Correlation", Scaling::Correlation),
                ("covariance", "Covariance", Scaling::Covariance),
            ]),
            Control::Menu, [(Factors, Fit), (Hedge, Fit), (Portfolio, Fit)];

        VOLATILITY: Outlook = "volatility", "Volatility", default "cycle",
            one_of(&[
                ("cycle", "Through the cycle", Outlook::Cycle),
                ("today", "From today's", Outlook::Today),
                ("constant", "Constant", Outlook::Constant),
            ]),
            Control::Menu, [(Bayes, InView)];
        VIEWS: Vec<ExpertView> = "views", "Expert views", default "",
            format::separated(), Control::Views, [(Bayes, InView)];
        TRANSFORM: Transform = "transform", "Changes in", default "absolute",
            one_of(&[
                ("absolute", "Yield", Transform::Absolute),
                ("log", "Log yield", Transform::Log),
                ("shifted-log", "Shifted log yield", Transform::ShiftedLog),
            ]),
            Control::Menu, [(Bayes, Model)];
        SHIFT: f64 = "shift", "Shift, %", default "2", between(0.0, 100.0), Control::Number, [(Bayes, Model)];
        FLOOR: Floor = "floor", "Lowest yield: eu, none or a %", default "eu", plain(), Control::Text, [(Bayes, Model)];
        OVERLAP: Overlap = "overlap", "Overlap", default "adjust",
            one_of(&[("adjust", "Adjust for it", Overlap::Adjust), ("ignore", "Ignore it", Overlap::Ignore)]),
            Control::Menu, [(Bayes, Model)];
        PRIOR: Prior = "prior", "Prior", default "scale",
            one_of(&[("scale", "Scale", Prior::Scale), ("normal", "Normal", Prior::Normal)]),
            Control::Menu, [(Bayes, Model)];
        CHAINS: usize = "chains", "Chains", default "4", between(1, MAX_CHAINS), Control::Number, [(Bayes, Sampler)];
        DRAWS: usize = "draws", "Draws a chain", default "1000",
            between(10, MAX_DRAWS), Control::Number, [(Bayes, Sampler)];
        SEED: u64 = "seed", "Seed", default "42",
            format::SEED, Control::Seed, [(Factors, Fit), (Hedge, Fit), (Bayes, Sampler)];
        PATHS: usize = "paths", "Simulated curves", default "10000",
            between(1, MAX_SIMULATED), Control::Number, [(Bayes, Sampler)];

        WINDOW: usize = "window", "Window", default "", between(5, MAX_DATES), Control::Number, [(Factors, Fit)];
        STEP: usize = "step", "Step", default "", between(1, MAX_DATES), Control::Number, [(Factors, Fit)];
        SCRUB: f64 = "scrub", "Window to show, % of the way", default "100",
            between(0.0, 100.0), Control::slider("percent", 0.0, 100.0, 0.1), [];
        WHEN: f64 = "when", "Date, % of the way", default "100", between(0.0, 100.0), Control::Player, [];
        PAIR: Vec<Tenor> = "pair", "Two tenors", default "2Y,10Y", format::PAIR, Control::Text, [];
        ANGLE: f64 = "angle", "Angle of the axis", default "120",
            between(0.0, 180.0), Control::slider("degrees", 0.0, 180.0, 1.0), [];
        REBUILD: Tenor = "rebuild", "Tenor to rebuild", default "10Y", plain(), Control::TenorMenu, [];
        TESTED: Tenor = "tested", "Tenor to show", default "10Y", plain(), Control::TenorMenu, [];
        FLY: Vec<Tenor> = "fly", "Butterfly", default "2Y,5Y,10Y", format::BUTTERFLY, Control::Text, [];
        COST: f64 = "cost", "Cost of a round trip, bp", default "1",
            between(0.0, 100.0), Control::slider("basis points", 0.0, 5.0, 0.05), [];
    }
    Page {
        TAB: Tab = "tab", "Tab", default "factors",
            one_of(&[
                ("factors", "Factors", Factors),
                ("hedge", "Hedge", Hedge),
                ("portfolio", "Portfolio", Portfolio),
                ("bayes", "Bayesian", Bayes),
                ("data", "Data", Data),
            ]),
            Control::Menu, [];
        THEME: Theme = "theme", "Theme", default "",
            one_of(&[("light", "Light", Theme::Light), ("dark", "Dark", Theme::Dark)]), Control::Menu, [];
        EMBED: String = "embed", "Figure", default "", plain(), Control::Text, [];
        DATA: String = "data", "Data fingerprint", default "", plain(), Control::Text, [];
        SNAPSHOT: String = "snapshot", "The data that a link was made on", default "", plain(), Control::Text, [];
        FILE: String = "file", "File to drop", default "", plain(), Control::Text, [];
    }
}

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        ALL.iter().copied().find(|key| key.name == name)
    }

    pub fn in_scope(scope: Scope) -> impl Iterator<Item = Self> {
        ALL.iter().copied().filter(move |key| key.scope == scope)
    }

    /// The controls of one part of a tab's sidebar.
    pub fn placed(tab: Tab, group: Group) -> Vec<Self> {
        ALL.iter().copied().filter(|key| key.places.contains(&(tab, group))).collect()
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(deserializer)?).ok_or_else(|| de::Error::custom("there is no such setting"))
    }
}
