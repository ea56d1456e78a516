//! The library's errors in terms of the settings: which one is at fault, and what would mend it.

use crate::bayes::Transform;
use crate::curve::{Frequency, Gaps, Tenor, TenorChoice};
use crate::read::{DateOrder, Unit};
use crate::settings::Notice;
use crate::settings::keys::*;
use crate::{Error, Shortage, words};

/// More buttons than this would bury the question.
const MOST_CURVES_OFFERED: usize = 40;

impl From<Error> for Notice {
    fn from(error: Error) -> Self {
        with_remedies(Self::new(error.to_string()), error)
    }
}

fn with_remedies(notice: Notice, error: Error) -> Notice {
    match error {
        Error::Within { cause, .. } => with_remedies(notice, *cause),
        Error::UnitInDoubt { example, .. } => {
            [Unit::Percent, Unit::Decimal, Unit::Bp].into_iter().fold(notice.about(UNIT.key), |notice, unit| {
                let label =
                    format!("{} ({}%)", words::capitalised(unit.name()), words::amount(unit.in_percent(example)));
                notice.fix(label, UNIT.to(unit))
            })
        }
        Error::DateOrderInDoubt { day_first, month_first, .. } => {
            let label = |order: &str, example: Option<_>| format!("{order} ({})", example.map_or_default(words::day));
            notice
                .about(DATES.key)
                .fix(label("Day first", day_first), DATES.to(DateOrder::Dmy))
                .fix(label("Month first", month_first), DATES.to(DateOrder::Mdy))
        }
        Error::WrongDateOrder(_) => notice.about(DATES.key).fix("Tell from the file", DATES.cleared()),
        Error::CurveInDoubt { names, .. } => offer_curves(notice, names),
        Error::NoSuchCurve { names, .. } => offer_curves(notice, names).fix("Choose for me", SHEET.cleared()),
        Error::NoSuchColumn { .. } => notice.about(COLUMNS.key).fix("Drop the corrections", COLUMNS.cleared()),

        Error::NoDates { ends_too_early, .. } => {
            let end = if ends_too_early { TO } else { FROM };
            notice.about(end.key).fix("Clear this date", end.cleared())
        }
        Error::NoSuchTenor { .. } | Error::NoCompleteCurves => offer_default_tenors(notice),
        Error::OneTenor(_) | Error::TooFewTenors { .. } | Error::PoorCoverage { .. } | Error::TooManyTenors { .. } => {
            notice.about(TENORS.key)
        }
        Error::TooFewChanges { cause, .. } => with_shortage_remedies(notice, cause),
        Error::StillTenor { tenor, chosen } => offer_without(notice.about(TENORS.key), tenor, &chosen),

        Error::PositionsInDoubt { options, .. } => {
            options.into_iter().fold(notice.about(POSITIONS.key), |notice, (label, answers)| {
                notice.fix(label, POSITIONS.key.to_text(answers))
            })
        }
        Error::BadLine { number, .. } => notice.fix("Show that line", LINE.to(number)),
        Error::BadForwardWeights(_) => notice.about(LLFR.key).fix("Use the last liquid point alone", LLFR.cleared()),
        Error::PinsMoveAlike => notice.about(PIN.key).fix("Pin one tenor", PIN.cleared()),

        Error::LadderNeedsTenors { needed, chosen } => offer_with(notice.about(DV01.key), &needed, &chosen),
        Error::SingularHedge { legs } => {
            let middle = legs[legs.len() / 2];
            notice.about(HEDGE.key).fix(format!("Hedge at {middle} alone"), HEDGE.to(vec![middle]))
        }
        Error::SingularInEveryResample => notice.about(HEDGE.key),

        Error::HorizonBetweenRows { next, .. } => offer_months(notice.about(MONTHS.key), next),
        Error::ShortSample { cause, longest_horizon, interpolating_helps, .. } => {
            let mut notice = with_shortage_remedies(notice, cause);
            if let Some(months) = longest_horizon {
                notice = offer_months(notice, months);
            }
            if interpolating_helps { notice.fix("Fill the gaps", GAPS.to(Gaps::Interpolate)) } else { notice }
        }
        Error::WindowTooSimple { factors, .. } => {
            notice.about(FACTORS.key).fix("Keep one fewer", FACTORS.to((factors - 1).max(1)))
        }
        Error::NothingVaries { .. } => notice.about(MONTHS.key),
        Error::NotPositive { .. } => offer_absolute(
            notice.about(TRANSFORM.key).fix("Shift the yields first", TRANSFORM.to(Transform::ShiftedLog)),
        ),
        Error::ShiftTooSmall { enough, .. } => {
            offer_absolute(notice.about(SHIFT.key).fix(format!("Shift by {enough}"), SHIFT.to(enough)))
        }
        Error::TooManyViews { .. } | Error::BadView { .. } => notice.about(VIEWS.key),

        Error::Malformed { .. }
        | Error::OutOfRange { .. }
        | Error::Inconsistent(_)
        | Error::RepeatedTenor(_)
        | Error::AmountOutOfRange(_)
        | Error::Unreadable(_)
        | Error::NotATable(_)
        | Error::TooLarge { .. }
        | Error::UnitChanges { .. } => notice,
    }
}

fn with_shortage_remedies(notice: Notice, cause: Shortage) -> Notice {
    match cause {
        Shortage::OneTenor { tenor, chosen } => offer_without(notice.about(TENORS.key), tenor, &chosen),
        Shortage::SeveralTenors => offer_default_tenors(notice),
        Shortage::RepeatedCurves => notice,
        Shortage::CoarseFrequency => notice.about(FREQ.key).fix("Use every row", FREQ.to(Frequency::Daily)),
        Shortage::FewDates => notice.about(FROM.key),
        Shortage::LongHorizon { .. } => notice.about(MONTHS.key),
    }
}

fn offer_curves(notice: Notice, names: Vec<String>) -> Notice {
    let offered = names.into_iter().take(MOST_CURVES_OFFERED);
    offered.fold(notice.about(SHEET.key), |notice, name| notice.fix(name.clone(), SHEET.to(name)))
}

fn offer_default_tenors(notice: Notice) -> Notice {
    notice.about(TENORS.key).fix("Use the default tenors", TENORS.cleared())
}

fn offer_months(notice: Notice, months: usize) -> Notice {
    notice.fix(format!("Use {}", words::plural(months, "month")), MONTHS.to(months))
}

pub(super) fn offer_absolute(notice: Notice) -> Notice {
    notice.fix("Use absolute changes", TRANSFORM.to(Transform::Absolute))
}

/// Adds the fix that leaves one tenor out, if that leaves a curve.
pub(super) fn offer_without(notice: Notice, tenor: Tenor, chosen: &[Tenor]) -> Notice {
    let others: Vec<Tenor> = chosen.iter().copied().filter(|&other| other != tenor).collect();
    if others.len() < 2 {
        notice
    } else {
        notice.fix(format!("Leave out {tenor}"), TENORS.to(TenorChoice::List(others)))
    }
}

/// Adds the fix that takes in more tenors.
pub(super) fn offer_with(notice: Notice, more: &[Tenor], chosen: &[Tenor]) -> Notice {
    notice.fix(format!("Add {}", words::list(more)), TENORS.to(joined(chosen, more)))
}

pub(super) fn joined(tenors: &[Tenor], more: &[Tenor]) -> TenorChoice {
    let mut all = [tenors, more].concat();
    all.sort();
    TenorChoice::List(all)
}
