//! Every setting, declared once: its name, type, label, default and form.

use super::format::{self, Format, IsoDate, OneOf, Real, Text, Whole, parsed};
use super::{Key, Tab, Theme};
use crate::bayes::{Overlap, Prior, Transform, View};
use crate::curve::{Date, Frequency, Gaps, MAX_DATES, Suspects, Tenor, TenorChoice, Weights};
use crate::pca::{History, MAX_FACTORS, Scaling};
use crate::read::{DateOrder, Unit};
use crate::risk::{BOOK_LADDER, Currency, Method};
use crate::{Notice, Result};
use std::sync::LazyLock;

macro_rules! settings {
    ($($name:ident: $type:ty, $label:literal, $default:expr, $format:expr;)*) => {
        /// `None` where a key was left out.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Settings {
            $(pub $name: Option<$type>,)*
        }

        impl Settings {
            pub(super) fn set(&mut self, key: &str, text: &str) -> Result<()> {
                match key {
                    $(stringify!($name) => self.$name = Some(Format::<$type>::read(&$format, text)?),)*
                    _ => return Err(Notice::new("")),
                }
                Ok(())
            }
        }

        pub static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| vec![$(Key {
            name: stringify!($name),
            label: $label,
            default: $default,
            control: Format::<$type>::control(&$format),
        },)*]);
    };
}

const MOST_ROWS: u64 = MAX_DATES as u64;

settings! {
    sheet: String, "Curve or sheet", "", Text(parsed);
    unit: Unit, "Unit", "",
        OneOf([("percent", "Percent", Unit::Percent), ("decimal", "Decimal", Unit::Decimal), ("bp", "Basis points", Unit::Bp)]);
    dates: DateOrder, "Date order", "",
        OneOf([("dmy", "Day first", DateOrder::Dmy), ("mdy", "Month first", DateOrder::Mdy)]);

    from: Date, "From", "", IsoDate;
    to: Date, "To", "", IsoDate;
    tenors: TenorChoice, "Tenors", "", Text(format::tenor_choice);
    gaps: Gaps, "Gaps", "estimate", OneOf([
        ("estimate", "Estimate", Gaps::Estimate),
        ("skip", "Skip", Gaps::Skip),
        ("interpolate", "Interpolate", Gaps::Interpolate),
    ]);
    suspects: Suspects, "Suspect yields", "drop",
        OneOf([("drop", "Drop", Suspects::Drop), ("keep", "Keep", Suspects::Keep)]);
    freq: Frequency, "Frequency", "daily", OneOf([
        ("daily", "Every row", Frequency::Daily),
        ("weekly", "Weekly", Frequency::Weekly),
        ("monthly", "Monthly", Frequency::Monthly),
    ]);

    matrix: Scaling, "Matrix", "correlation",
        OneOf([("correlation", "Correlation", Scaling::Correlation), ("covariance", "Covariance", Scaling::Covariance)]);
    factors: usize, "Factors", "3", Whole(1, MAX_FACTORS as u64);
    resamples: usize, "Resamples", "500", Whole(1, 100_000);
    block: usize, "Block length", "", Whole(1, MOST_ROWS / 10);
    seed: u64, "Seed", "42", Whole(0, u64::MAX);
    rebuild: Tenor, "Tenor to rebuild", "10Y", Text(parsed);
    window: usize, "Window", "", Whole(5, MOST_ROWS);
    step: usize, "Step", "", Whole(1, MOST_ROWS);
    scrub: f64, "Window to show, % of the way", "100", Real(0.0, 100.0);
    fly: [Tenor; 3], "Butterfly", "2Y,5Y,10Y", Text(format::butterfly);

    dv01: Weights, "DV01 ladder", BOOK_LADDER, Text(parsed);
    hedge: Vec<Tenor>, "Legs", "2Y,10Y,30Y", Text(format::tenor_list);
    method: Method, "Method", "factor",
        OneOf([("factor", "Factor", Method::Factor), ("min-variance", "Minimum variance", Method::MinVariance)]);
    neutral: usize, "Factors to neutralise", "", Whole(1, MAX_FACTORS as u64);
    history: History, "Fit on", "all",
        OneOf([("all", "All past data", History::All), ("window", "The last window", History::Window)]);
    currency: Option<Currency>, "Basel currency", "none", OneOf([
        ("none", "Not chosen", None),
        ("USD", "USD", Some(Currency::Usd)),
        ("EUR", "EUR", Some(Currency::Eur)),
        ("GBP", "GBP", Some(Currency::Gbp)),
    ]);
    level: f64, "Level", "2", Real(-10.0, 10.0);
    slope: f64, "Slope", "0", Real(-10.0, 10.0);
    curvature: f64, "Curvature", "0", Real(-10.0, 10.0);

    months: usize, "Horizon, months", "12", Whole(1, 600);
    transform: Transform, "Changes in", "absolute", OneOf([
        ("absolute", "Yield", Transform::Absolute),
        ("log", "Log yield", Transform::Log),
        ("shifted-log", "Shifted log yield", Transform::ShiftedLog),
    ]);
    shift: f64, "Shift, %", "2", Real(0.0, 100.0);
    overlap: Overlap, "Overlap", "adjust",
        OneOf([("adjust", "Adjust for it", Overlap::Adjust), ("ignore", "Ignore it", Overlap::Ignore)]);
    prior: Prior, "Prior", "scale", OneOf([("scale", "Scale", Prior::Scale), ("normal", "Normal", Prior::Normal)]);
    views: Vec<View>, "Expert views", "", Text(format::views);
    chains: usize, "Chains", "4", Whole(1, 64);
    draws: usize, "Draws a chain", "1000", Whole(10, 1_000_000);
    paths: usize, "Simulated curves", "10000", Whole(1, 100_000);

    tab: Tab, "Tab", "factors", OneOf([
        ("factors", "Factors", Tab::Factors),
        ("hedge", "Hedge", Tab::Hedge),
        ("bayes", "Bayesian", Tab::Bayes),
        ("data", "Data", Tab::Data),
    ]);
    theme: Theme, "Theme", "", OneOf([("light", "Light", Theme::Light), ("dark", "Dark", Theme::Dark)]);
    embed: String, "Figure", "", Text(parsed);
    data: String, "Data fingerprint", "", Text(parsed);
    file: String, "File to drop", "", Text(parsed);
}
