//! The curve moving through time, with each year's move as a sum of the factors.

use crate::curve::{BP, Curve, Date, Panel};
use crate::figures::chart::{Across, Chart, Heat, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Stat, Table, phrases};
use crate::math::{Vector, interpolate, largest};
use crate::report::Analysis;
use crate::risk::Move;
use crate::settings::Outcome;
use crate::settings::keys::WHEN;
use crate::{Error, words};
use jiff::SignedDuration;

pub const SPEC: Spec =
    Spec::new("history", "The curve through time", |a| Box::pin(async { build(a) })).own_controls(&[WHEN.key]);

/// In the history of US Treasuries. Each date ends a year in which the curve moved much.
pub const EVENTS: [(&str, Date); 6] = [
    ("1994: the bond rout", Date::constant(1994, 12, 30)),
    ("2001: the dot-com bust", Date::constant(2001, 12, 31)),
    ("2008: the financial crisis", Date::constant(2008, 12, 31)),
    ("2013: the taper tantrum", Date::constant(2013, 12, 31)),
    ("2020: the pandemic", Date::constant(2020, 7, 31)),
    ("2022: inflation returns", Date::constant(2022, 12, 30)),
];
const YEAR: SignedDuration = SignedDuration::from_hours(24 * 365);
/// A dial turns most of the way at this many standard deviations of a year's move, and never reaches its end.
const DIAL_REACH: f64 = 3.0;
const MOST_DIALS: usize = 3;

/// The setting that shows `date`, if the dates hold it and the year before it.
pub fn percent_of_the_way(dates: &[Date], date: Date) -> Option<f64> {
    let is_held = dates[0] <= date.saturating_sub(YEAR) && date <= dates[dates.len() - 1];
    let row = dates.partition_point(|&own| own < date);
    is_held.then(|| (1e4 * row as f64 / (dates.len() - 1) as f64).round() / 100.0)
}

/// The move that ends on this row. It lasts a year, if the data reach back.
fn year_to(panel: &Panel, row: usize) -> Move {
    let year_before = panel.dates()[row].saturating_sub(YEAR);
    let start = panel.dates().partition_point(|&date| date < year_before).min(row - 1);
    Move { start: panel.curve(start), end: panel.curve(row) }
}

/// Fills a curve's gaps in a straight line between the tenors that it has.
fn bridged(curve: &Curve, years: &[f64]) -> Option<Curve> {
    let (known, yields): (Vec<f64>, Vec<f64>) =
        years.iter().zip(&curve.yields).filter(|(_, own)| !own.is_nan()).unzip();
    let filled = years.iter().map(|&years| interpolate(years, &known, &yields));
    (!known.is_empty()).then(|| Curve { date: curve.date, yields: filled.collect() })
}

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let panel = &analysis.curves()?.panel;
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let tenors = panel.tenors();
    let years: Vec<f64> = tenors.iter().map(|tenor| tenor.years()).collect();
    let row = ((analysis.value(WHEN) / 100.0 * (panel.dates().len() - 1) as f64).round() as usize).max(1);
    let observed = year_to(panel, row);
    let whole = |curve: &Curve| bridged(curve, &years).ok_or(Error::NoCompleteCurves);
    let moved = Move { start: whole(&observed.start)?, end: whole(&observed.end)? };
    let split = analysis.split(moved.shift_bp())?;
    let title = format!(
        "From {}, the move is rebuilt from {} to within {} bp",
        words::span(moved.start.date, moved.end.date),
        phrases::spelled(split.factors.len(), "shape"),
        words::fixed(split.residual.amax().ceil(), 0)
    );
    let caption = "Play or drag through time. The dials show how much of each shape the past year's move held. Add \
        those to the earlier curve, and compare the sum with the real one: where they agree, a few numbers describe \
        what every yield did. The shapes are fitted to the whole sample, and a missing yield is drawn in line with its \
        neighbours.";

    let rows_a_year =
        365.25 * changes.count() as f64 / (changes.last_date().duration_since(changes.start).as_hours() as f64 / 24.0);
    let dials = fit.factors().iter().zip(&split.factors).take(MOST_DIALS).map(|(factor, part)| {
        let unit = Vector::from_column_slice(&factor.moves_bp);
        let deviations =
            part.dot(&unit) / unit.norm_squared() / (fit.components.variances[factor.index] * rows_a_year).sqrt();
        // Here the move's sign agrees with the word for it.
        let most = largest(factor.moves_bp.iter().copied());
        let [down, up] = match factor.name.as_str() {
            "Level" => ["Lower", "Higher"],
            "Slope" => ["Flatter", "Steeper"],
            "Curvature" => ["Belly down", "Belly up"],
            _ => ["Down", "Up"],
        };
        let detail = format!("{} bp at {}", words::fixed(part[most], 0), tenors[most]);
        let direction = if deviations < 0.0 { down } else { up };
        let turn = deviations / (deviations.powi(2) + DIAL_REACH.powi(2)).sqrt();
        Stat::new(&factor.name, direction.into(), detail).ink(Ink::Factor(factor.index)).dial(turn)
    });

    let summed: Vec<f64> =
        moved.end.yields.iter().zip(&split.residual).map(|(end, missed)| end - missed / BP).collect();
    let (lowest, highest) =
        panel.rows().flatten().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &x| (low.min(x), high.max(x)));
    let margin = (highest - lowest) / 20.0;
    let curve = Pane::new("", Across::Maturity(tenors.to_vec()), "Yield, %")
        .reaching([lowest - margin, highest + margin])
        .marks([
            Mark::new(Shape::Dotted, "The earlier curve", Ink::Muted, moved.start.yields.clone()),
            Mark::new(Shape::Line, "The real curve", Ink::Strong, moved.end.yields.clone()),
            Mark::new(Shape::Rings, "The earlier curve plus the shapes", Ink::Accent, summed.clone()),
        ]);
    let cursor = Mark::new(Shape::Strokes, "Date shown", Ink::Strong, [-0.5, tenors.len() as f64 - 0.5]);
    let heat = Pane::heat("", Heat::of(panel)).marks([cursor.on([moved.end.date; 2]).unlisted()]);
    let mut table = Table::new("The move")
        .text("Tenor", tenors)
        .numbers(format!("{}, %", moved.start.date), 2, observed.start.yields)
        .numbers(format!("{}, %", moved.end.date), 2, observed.end.yields);
    for (factor, part) in fit.factors().iter().zip(&split.factors) {
        table = table.numbers(format!("{}, bp", factor.name), 1, part.iter().copied());
    }
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .stats(dials)
        .chart(Chart::default().row(220.0, [curve]).row(120.0, [heat]))
        .fold(table.numbers("Their sum, %", 2, summed)))
}
