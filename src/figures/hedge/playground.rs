//! A move of the curve made by hand, and its P&L.

use crate::curve::{BP, Frequency};
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, in_units};
use crate::figures::{Figure, Spec, Table};
use crate::report::Analysis;
use crate::risk::Playground;
use crate::settings::Outcome;
use crate::settings::keys::{CURVATURE, DV01, FOURTH, LEVEL, SLOPE};
use crate::words;

pub const SPEC: Spec = Spec::new("playground", "Move the factors yourself", |a| Box::pin(async { build(a) }))
    .moved_by(&[DV01.key])
    .own_controls(&[LEVEL.key, SLOPE.key, CURVATURE.key, FOURTH.key]);

/// The axes leave room for this many deviations of any one factor.
const ROOM: f64 = 3.0;

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let exposure = analysis.exposure()?;
    let latest = analysis.latest()?;
    let scores = [LEVEL, SLOPE, CURVATURE, FOURTH].map(|setting| analysis.value(setting));
    let Playground { unit_moves, parts, total } = Playground::new(&changes, &fit, scores);
    let moved: Vec<f64> = latest.yields.iter().zip(&total).map(|(level, shift)| level + shift / BP).collect();
    let before = exposure.gain(&total);
    let after = analysis.hedged()?.gain(&total);
    let by_duration = analysis.duration_hedged()?.gain(&total);
    let most_pnl = ROOM * unit_moves.iter().map(|shift| shift.dot(&exposure.dv01).abs()).fold(0.0, f64::max);
    let places = words::decimals_for(most_pnl) + 1;
    let reach = ROOM * unit_moves[0].amax();
    let money = analysis.money().beside(most_pnl);
    let title = format!(
        "On this move the {} {}. Hedged by duration alone it {}, and fully hedged it {}",
        phrases::subject(&exposure),
        money.outcome(before),
        money.outcome(by_duration),
        money.outcome(after)
    );
    let caption = format!(
        "Each slider moves one shape, in standard deviations of its move over {}, and the curve is their sum. A \
         duration hedge offsets only a parallel shift. A factor hedge does not feel the factors it cancels, however \
         you mix them. It does feel the fourth shape, which is why some risk is always left. {}",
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
    let bars = Pane::new("P&L, by hedge", Across::labels(["None", "Duration", "Full"]), money.axis("P&L"))
        .reaching(in_units(&[-most_pnl, most_pnl]))
        .marks([Mark::new(Shape::Bars, "P&L", Ink::Muted, in_units(&[before, by_duration, after]))
            .inks([Ink::Muted, Ink::Contrast, Ink::Accent])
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
        .fold(
            Table::new("P&L, thousand").numbers("Before", places, [before]).numbers("After", places, [after]).numbers(
                "Hedged by duration",
                places,
                [by_duration],
            ),
        ))
}
