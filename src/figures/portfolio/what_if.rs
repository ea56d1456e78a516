//! A move at some tenors, the curve that follows it, and its P&L.

use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, in_units};
use crate::figures::{Figure, Spec, Stat, Table};
use crate::math::{Interval, Vector};
use crate::report::{Analysis, Report};
use crate::risk::{Exposure, FARTHEST_BP};
use crate::settings::keys::{LOSS, PIN};
use crate::settings::{Notice, Outcome};
use crate::words;

pub const SPEC: Spec = Spec::new("what-if", "What if some yields move?", |a| Box::pin(async { build(a) }))
    .own_controls(&[PIN.key, LOSS.key])
    .printed_by(Report::Value, 2);

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let tenors = analysis.tenors()?;
    let exposure = analysis.exposure()?;
    let hedged = analysis.hedged()?;
    let pinned = analysis.pinned()?;
    let history = &pinned.history;
    let shift = history.shift_bp(&pinned.bp);
    let span = history.span_for(&pinned.bp);
    let money = analysis.money().beside(shift.amax() * exposure.dv01.amax());
    let pins = pinned.places.iter().zip(&pinned.bp).map(|(&place, &bp)| format!("{} {}", tenors[place], moves_by(bp)));
    let title = format!(
        "If {}, the {} {}; hedged, it {}",
        words::list(pins),
        phrases::subject(&exposure),
        money.outcome(exposure.gain(&shift)),
        money.outcome(hedged.gain(&shift))
    );
    let caption = format!(
        "The other tenors follow as they did on average. The band holds 95% of how far they strayed from that over a \
         {}. A move counts as being as large whichever way it went. {}",
        span.frequency.noun(),
        phrases::order(&exposure)
    );
    let rarities = history.spans.iter().zip(history.rarities(&pinned.bp));
    let stats = rarities.map(|(span, share)| {
        Stat::new(format!("So large a move in a {}", span.frequency.noun()), odds(share), "in the sample")
    });

    let band: Vec<Interval> = span
        .strays
        .iter()
        .zip(&shift)
        .map(|(stray, bp)| Interval { low: bp + stray.low, high: bp + stray.high })
        .collect();
    let at_pins = pinned.places.iter().map(|&place| tenors[place].years().sqrt());
    let mut pane = Pane::new("", Across::Maturity(tenors.to_vec()), "Move, bp").reaching([0.0]).marks([
        Mark::band("95% band", Ink::Accent, band.clone()),
        Mark::new(Shape::Line, "The curve follows", Ink::Accent, shift.iter().copied()),
        Mark::new(Shape::Points, "Your moves", Ink::Strong, pinned.bp.iter().copied()).at(at_pins),
    ]);
    let mut table = Table::new("The move, bp")
        .text("Tenor", tenors)
        .numbers("Move", 1, shift.iter().copied())
        .numbers("Low", 1, band.iter().map(|band| band.low))
        .numbers("High", 1, band.iter().map(|band| band.high));
    let mut outcomes: Vec<(String, Vector)> = vec![("Your moves".into(), shift)];
    let mut figure = Figure::new(title, caption, phrases::basis_with_latest(analysis)?).stats(stats);
    match (analysis.given(LOSS), analysis.reverse_stress()?) {
        (Some(loss), Some(reverse)) => {
            let name = format!("The likeliest move that loses {}", money.of(loss));
            let most = reverse.iamax();
            figure = figure.stats([Stat::new(
                &name,
                format!("{} {}", tenors[most], moves_by(reverse[most])),
                "where it moves most",
            )]);
            pane = pane.marks([Mark::new(Shape::Marked, &name, Ink::Warning, reverse.iter().copied())]);
            table = table.numbers("Reverse stress", 1, reverse.iter().copied());
            outcomes.push((name, reverse));
        }
        (Some(loss), None) => {
            let text = format!(
                "In the likeliest direction, no move of up to {} bp loses {}.",
                words::fixed(FARTHEST_BP, 0),
                money.of(loss)
            );
            figure = figure.warn([Notice::new(text)]);
        }
        (None, _) => {}
    }
    let gains =
        |exposure: &Exposure| in_units(&outcomes.iter().map(|(_, shift)| exposure.gain(shift)).collect::<Vec<_>>());
    let pnl = Table::new("P&L")
        .text("Move", outcomes.iter().map(|(name, _)| name))
        .numbers("Without the hedge", 0, gains(&exposure))
        .numbers("With the hedge", 0, gains(&hedged));
    Ok(figure.warn(analysis.unmeasured_warning()?).chart(Chart::default().row(220.0, [pane])).fold(pnl).fold(table))
}

/// "rises 25 bp"
fn moves_by(bp: f64) -> String {
    let size = words::fixed(bp.abs(), usize::from(bp.abs() < 10.0 && bp.fract() != 0.0));
    match bp {
        0.0 => "stays".into(),
        ..0.0 => format!("falls {size} bp"),
        _ => format!("rises {size} bp"),
    }
}

fn odds(share: f64) -> String {
    match share {
        0.0 => "Never".into(),
        0.4.. => format!("{} times in 10", words::fixed(10.0 * share, 0)),
        _ => format!("1 time in {}", words::fixed(1.0 / share, 0)),
    }
}
