//! A move of the curve made by hand, and its P&L.

use crate::curve::{BP, Frequency};
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, in_units};
use crate::figures::{Figure, Spec, Table};
use crate::report::Analysis;
use crate::risk::Playground;
use crate::settings::Outcome;
use crate::settings::keys::{CURVATURE, LEVEL, SLOPE};
use crate::words;

pub const SPEC: Spec = Spec::new("playground", "Move the factors yourself", |a| Box::pin(async { build(a) }))
    .own_controls(&[LEVEL.key, SLOPE.key, CURVATURE.key]);

/// The axes leave room for this many deviations of any one factor.
const ROOM: f64 = 3.0;

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let exposure = analysis.exposure()?;
    let latest = analysis.latest()?;
    let scores = [analysis.value(LEVEL), analysis.value(SLOPE), analysis.value(CURVATURE)];
    let Playground { unit_moves, parts, total } = Playground::new(&changes, &fit, scores);
    let moved: Vec<f64> = latest.yields.iter().zip(&total).map(|(level, shift)| level + shift / BP).collect();
    let before = exposure.gain(&total);
    let after = analysis.hedged()?.gain(&total);
    let most_pnl = ROOM * unit_moves.iter().map(|shift| shift.dot(&exposure.dv01).abs()).fold(0.0, f64::max);
    let places = words::decimals_for(most_pnl) + 1;
    let reach = ROOM * unit_moves[0].amax();
    let money = analysis.money().beside(most_pnl);
    let title = format!(
        "On this move the {} {}; hedged, it {}",
        phrases::subject(&exposure),
        money.outcome(before),
        money.outcome(after)
    );
    let caption = format!(
        "Each slider moves one of the first three factors, in standard deviations of its move over {}. The curve is \
         the sum of the three shapes. A factor hedge does not feel the factors it cancels, however you mix them: \
         neutralise fewer, or use fewer legs, and it does. {}",
        if changes.frequency() < Frequency::Monthly {
            "a month (by the square root of time)".into()
        } else {
            format!("a {}", phrases::Period::of(&changes).noun)
        },
        phrases::order(&exposure)
    );
    let across = || Across::Maturity(changes.tenors.clone());
    let curve = Pane::new("The curve", across(), "Yield, %")
        .reaching(latest.yields.iter().flat_map(|level| [level - reach / BP, level + reach / BP]))
        .marks([
            Mark::new(Shape::Dotted, words::day(latest.date), Ink::Muted, latest.yields.clone()),
            Mark::new(Shape::Marked, "Moved", Ink::Strong, moved.clone()),
        ]);
    let shapes = Pane::new("What each factor adds", across(), "bp").reaching([-reach, reach]).marks(
        parts.iter().enumerate().map(|(factor, part)| {
            Mark::new(Shape::Line, fit.components.name(factor), Ink::Factor(factor), part.iter().copied())
        }),
    );
    let bars = Pane::new("P&L", Across::labels(["Before", "After"]), money.axis("P&L"))
        .reaching(in_units(&[-most_pnl, most_pnl]))
        .marks([Mark::new(Shape::Bars, "P&L", Ink::Muted, in_units(&[before, after]))
            .inks([Ink::Muted, Ink::Accent])
            .unlisted()]);
    let table = Table::new("The moved curve")
        .text("Tenor", &changes.tenors)
        .numbers("Latest, %", 2, latest.yields)
        .numbers("Move, bp", 1, total.iter().copied())
        .numbers("Moved, %", 2, moved);
    Ok(Figure::new(title, caption, phrases::basis_with_latest(analysis)?)
        .warn(analysis.unmeasured_warning()?)
        .chart(Chart::default().row(190.0, [curve, shapes, bars]))
        .fold(table)
        .fold(Table::new("P&L, thousand").numbers("Before", places, [before]).numbers("After", places, [after])))
}
