use crate::curve::BP;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::math::Vector;
use crate::report::Analysis;
use crate::{Result, words};

pub const SPEC: Spec = Spec::new("playground", "Move the factors yourself", |a| Box::pin(async { build(a) }))
    .own_controls(&["level", "slope", "curvature"]);

/// The axes leave room for this many deviations of any one factor.
const ROOM: f64 = 3.0;

fn build(analysis: &Analysis) -> Result<Figure> {
    let ((changes, fit, _), hedger, hedge, latest) =
        (analysis.fitted()?, analysis.hedger()?, analysis.hedge()?, analysis.latest()?);
    let scores = [analysis.value(|s| &s.level), analysis.value(|s| &s.slope), analysis.value(|s| &s.curvature)];
    let count = changes.tenors.len().min(scores.len());
    let rows_a_month = changes.frequency().pick([21.0, 52.0 / 12.0, 1.0]);
    let one_deviation: Vec<Vector> =
        (0..count).map(|k| fit.moves(count).row(k).transpose() * (fit.variances[k] * rows_a_month).sqrt()).collect();
    let parts: Vec<Vector> = one_deviation.iter().zip(scores).map(|(shift, score)| shift * score).collect();
    let total: Vector = parts.iter().sum();
    let moved: Vec<f64> = latest.yields.iter().zip(&total).map(|(level, shift)| level + shift / BP).collect();
    let [before, after] = [&hedger.dv01, &hedge.hedged].map(|dv01| -total.dot(dv01));
    let most_pnl = ROOM * one_deviation.iter().map(|shift| shift.dot(&hedger.dv01).abs()).fold(0.0, f64::max);
    let (places, reach) = (words::decimals_for(most_pnl) + 1, ROOM * one_deviation[0].amax());
    let title = format!(
        "On this move the ladder {} thousand; hedged, it {}",
        super::outcome(before, places),
        super::outcome(after, places)
    );
    let caption = format!(
        "Each slider moves one of the first three factors, in standard deviations of its move over {}. The curve is the sum \
         of the three shapes. A factor hedge does not feel the factors it cancels, however you mix them: neutralise fewer, \
         or use fewer legs, and it does. P&L is to first order.",
        if rows_a_month > 1.0 {
            "a month (by the square root of time)".into()
        } else {
            format!("a {}", phrases::Period::of(&changes).noun)
        }
    );
    let across = || Across::Maturity(changes.tenors.clone());
    let curve = Pane::new("The curve", across(), "Yield, %")
        .reaching(latest.yields.iter().flat_map(|level| [level - reach / BP, level + reach / BP]))
        .marks([
            Mark::new(Shape::Dashed, words::day(latest.date), Ink::Muted, latest.yields.clone()),
            Mark::new(Shape::Dotted, "Moved", Ink::Strong, moved.clone()),
        ]);
    let shapes = Pane::new("What each factor adds", across(), "bp")
        .reaching([-reach, reach])
        .marks((0..count).map(|k| Mark::new(Shape::Line, fit.name(k), Ink::Factor(k), parts[k].iter().copied())));
    let bars = Pane::new("P&L", Across::labels(["Before", "After"]), "Thousand")
        .reaching([-most_pnl, most_pnl])
        .marks([Mark::new(Shape::Bars, "P&L", Ink::Muted, [before, after]).inks([Ink::Muted, Ink::Accent]).unlisted()]);
    let table = Table::new("The moved curve")
        .text("Tenor", &changes.tenors)
        .numbers("Latest, %", 2, latest.yields)
        .numbers("Move, bp", 1, total.iter().copied())
        .numbers("Moved, %", 2, moved);
    Ok(Figure::new(
        title,
        caption,
        format!("{} {}", phrases::latest_curve(analysis, latest.date)?, phrases::basis(&changes)),
    )
    .warn(analysis.unmeasured_warning()?)
    .chart(Chart::default().row(190.0, [curve, shapes, bars]))
    .fold(table)
    .fold(Table::new("P&L, thousand").numbers("Before", places, [before]).numbers("After", places, [after])))
}
