//! Five curves across the sample.

use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::report::Analysis;
use crate::settings::Outcome;
use crate::settings::keys::{FROM, TO};
use crate::words;

pub const SPEC: Spec = Spec::new("curves", "Five curves across the sample", |a| Box::pin(async { build(a) }))
    .moved_by(&[FROM.key, TO.key]);

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let curves = analysis.curves()?.five_across()?;
    let tenors = analysis.tenors()?;
    let yields = || curves.iter().flat_map(|curve| &curve.yields).copied();
    let title = format!(
        "On five dates across the sample, yields ranged from {}% to {}%",
        words::fixed(yields().fold(f64::INFINITY, f64::min), 2),
        words::fixed(yields().fold(f64::NEG_INFINITY, f64::max), 2)
    );
    let caption = "Each line is the whole curve on one date. Yields drift for years with no fixed centre, so a PCA of \
        these levels would mostly find the trend. Their changes are far steadier, and they are what a portfolio gains \
        or loses on, so the factors are fitted to changes.";
    let mut pane = Pane::new("", Across::Maturity(tenors.to_vec()), "Yield, %").labelled_at_ends();
    let mut table = Table::new("Yields, %").text("Tenor", tenors);
    for (series, curve) in curves.iter().enumerate() {
        pane =
            pane.marks([Mark::new(Shape::Marked, words::day(curve.date), Ink::Series(series), curve.yields.clone())]);
        table = table.numbers(curve.date.to_string(), 2, curve.yields.clone());
    }
    let [first, .., last] = &curves;
    let basis = format!("Complete curves, {}.", phrases::span(first.date, last.date, tenors));
    Ok(Figure::new(title, caption, basis).chart(Chart::default().row(260.0, [pane])).fold(table))
}
