//! A past move of the curve, split into factors and replayed on today's positions.

use crate::curve::Date;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, in_units};
use crate::figures::{Figure, Spec, Table};
use crate::math::{Vector, largest, running_totals};
use crate::report::{Analysis, Report};
use crate::risk::{Attribution, Move};
use crate::settings::keys::PERIOD;
use crate::settings::{Notice, Outcome};
use crate::words;

pub const SPEC: Spec = Spec::new("period", "A past move, replayed", |a| Box::pin(async { build(a) }))
    .own_controls(&[PERIOD.key])
    .printed_by(Report::Value, 2);

/// Each runs from the last curve on or before one date to the last on or before the other.
pub const PERIODS: [(&str, [Date; 2]); 5] = [
    ("1994", [Date::constant(1993, 12, 31), Date::constant(1994, 12, 31)]),
    ("2008", [Date::constant(2007, 12, 31), Date::constant(2008, 12, 31)]),
    ("2013", [Date::constant(2012, 12, 31), Date::constant(2013, 12, 31)]),
    ("March 2020", [Date::constant(2020, 2, 29), Date::constant(2020, 3, 31)]),
    ("2022", [Date::constant(2021, 12, 31), Date::constant(2022, 12, 31)]),
];

/// A move is named after a factor that makes this share of its parts' squared sizes.
const MOSTLY: f64 = 0.6;

/// Whether a curve is too old to stand for a date. Monthly data may be dated at each month's start.
pub fn is_too_old(curve: Date, wanted: Date) -> bool {
    wanted.duration_since(curve).as_hours() > 31 * 24
}

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let tenors = analysis.tenors()?;
    let fit = analysis.fit()?;
    let exposure = analysis.exposure()?;
    let period = analysis.period()?;
    let split = analysis.split(period.shift_bp())?;
    let before = split.on(&exposure);
    let after = split.on(&*analysis.hedged()?);
    let money = analysis.money().beside(split.shift.amax() * exposure.dv01.amax());
    let sizes: Vec<f64> = split.factors.iter().chain([&split.residual]).map(Vector::norm_squared).collect();
    let main = largest(sizes.iter().copied());
    let kind = match fit.factors().get(main) {
        _ if split.shift.amax() == 0.0 => "nil".into(),
        Some(factor) if sizes[main] > MOSTLY * sizes.iter().sum::<f64>() => {
            format!("mostly {}", phrases::lower(&factor.name))
        }
        _ => "a mix of shapes".into(),
    };
    let title = format!(
        "The move from {} was {kind}. On it, today's {} {}; hedged, it {}",
        words::span(period.start.date, period.end.date),
        phrases::subject(&exposure),
        money.outcome(before.total),
        money.outcome(after.total)
    );
    let is_revalued = exposure.valuation.is_some();
    let caption = format!(
        "The move is the sum of one shape for each factor and a residual. The bars price each part through today's \
         DV01s, as if it came at once.{} {}",
        if is_revalued { " Convexity is what those miss." } else { "" },
        phrases::order(&exposure)
    );

    let mut names: Vec<&str> = fit.factors().iter().map(|factor| factor.name.as_str()).chain(["Residual"]).collect();
    let mut inks: Vec<Ink> = (0..fit.factors().len()).map(Ink::Factor).chain([Ink::Muted]).collect();
    let mut shapes = Pane::new("The move", Across::Maturity(tenors.to_vec()), "bp").reaching([0.0]);
    let mut moves = Table::new("The move, bp").text("Tenor", tenors).numbers("Whole", 1, split.shift.iter().copied());
    for ((name, &ink), part) in names.iter().zip(&inks).zip(split.factors.iter().chain([&split.residual])) {
        let shape = if ink == Ink::Muted { Shape::Dotted } else { Shape::Line };
        shapes = shapes.marks([Mark::new(shape, *name, ink, part.iter().copied())]);
        moves = moves.numbers(*name, 1, part.iter().copied());
    }
    shapes = shapes.marks([Mark::new(Shape::Marked, "The whole move", Ink::Strong, split.shift.iter().copied())]);

    names.extend(is_revalued.then_some("Convexity").into_iter().chain(["Total"]));
    inks.extend(is_revalued.then_some(Ink::Accent).into_iter().chain([Ink::Strong]));
    let steps = |parts: &Attribution| {
        in_units(
            parts
                .factors
                .iter()
                .chain([&parts.residual])
                .chain(is_revalued.then_some(&parts.convexity))
                .chain([&parts.total]),
        )
    };
    let waterfall = |title: &str, steps: Vec<f64>| {
        let total = steps[steps.len() - 1];
        let parts = &steps[..steps.len() - 1];
        let spans = running_totals(parts).into_iter().zip(parts).map(|(end, part)| (end - part, end));
        let bars = Mark::floating("P&L", Ink::Strong, spans.chain([(0.0, total)])).inks(inks.clone()).unlisted();
        Pane::new(title, Across::labels(&names), money.axis("P&L")).marks([bars])
    };
    let waterfalls = [waterfall("Without the hedge", steps(&before)), waterfall("With the hedge", steps(&after))];
    let pnl = Table::new("P&L by part").text("Part", &names).numbers("Without the hedge", 0, steps(&before)).numbers(
        "With the hedge",
        0,
        steps(&after),
    );
    Ok(Figure::new(title, caption, phrases::basis_with_latest(analysis)?)
        .warn(age_warning(analysis, &period))
        .warn(analysis.unmeasured_warning()?)
        .chart(Chart::default().row(170.0, [shapes]).row_on_one_scale(150.0, waterfalls))
        .fold(pnl)
        .fold(moves))
}

fn age_warning(analysis: &Analysis, period: &Move) -> Option<Notice> {
    let ends = [period.start.date, period.end.date].into_iter().zip(analysis.given(PERIOD)?);
    let (curve, wanted) = ends.into_iter().find(|&(curve, wanted)| is_too_old(curve, wanted))?;
    Some(Notice::new(format!(
        "The last curve with every chosen tenor by {} is that of {}.",
        words::day(wanted),
        words::day(curve)
    )))
}
