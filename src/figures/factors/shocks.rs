use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period};
use crate::figures::{Figure, Spec, Table};
use crate::report::Analysis;
use crate::{Result, words};

pub const SPEC: Spec =
    Spec::new("shocks", "Factor shocks through time", |a| Box::pin(async { build(a) })).moved_by(&["from", "to"]);

fn build(analysis: &Analysis) -> Result<Figure> {
    let ((changes, fit, factors), parts) = (analysis.fitted()?, analysis.decomposition()?);
    let dates = &changes.dates[parts.span - 1..];
    // Scores are in each factor's own deviations, so they cannot say which factor moved yields most.
    let strongest = crate::math::largest(parts.recent_moves.row_iter().map(|moves| moves.norm()));
    let moves = parts.recent_moves.row(strongest);
    let tenor = crate::math::largest(moves.iter().map(|bp| bp.abs()));
    let recently = format!("Over the last {}", words::plural(parts.span, Period::of(&changes).noun));
    let title = match parts.recent_moves.amax() < 1.0 {
        true => format!("{recently}, no factor moved any yield by as much as 1 bp"),
        false => format!(
            "{recently}, {} moved the curve most: {} bp at {}",
            phrases::lower(&fit.name(strongest)),
            words::fixed(moves[tenor], 0),
            changes.tenors[tenor]
        ),
    };
    let caption = format!(
        "Each line is a factor's score in standard deviations, averaged over {}. Level tends to follow news on inflation \
         and growth, slope the expected path of policy, and curvature its timing and the price of volatility. Shocks \
         describe recent changes: a negative slope shock is a flattening, not an inverted curve, and no recession signal.",
        words::plural(parts.span, "change")
    );
    let panes = (0..factors).map(|k| {
        let line = Mark::new(Shape::Thin, fit.name(k), Ink::Factor(k), parts.shocks[k].clone());
        Pane::new(fit.name(k), Across::Dates, "Deviations").marks([line.on(dates.to_vec()).unlisted()])
    });
    let table = Table::new("Mean shock, in standard deviations").dates("Date", dates.to_vec());
    let table = (0..factors).fold(table, |table, k| table.numbers(fit.name(k), 3, parts.shocks[k].clone()));
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .chart(Chart::default().row_on_one_scale(92.0, panes).marking_estimates(&changes))
        .fold(table))
}
