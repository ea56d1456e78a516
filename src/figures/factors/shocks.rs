//! Each factor's recent scores, through time.

use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period};
use crate::figures::{Figure, Spec, Table};
use crate::math::largest;
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::{FROM, TO};
use crate::words;

pub const SPEC: Spec = Spec::new("shocks", "Factor shocks through time", |a| Box::pin(async { build(a) }))
    .moved_by(&[FROM.key, TO.key])
    .printed_by(Report::Pca, 0);

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let factors = fit.factors();
    let parts = analysis.decomposition()?;
    let dates = &changes.dates[parts.span - 1..];
    // Scores are in each factor's own deviations, so they cannot say which factor moved yields most.
    let strongest = largest(parts.recent_moves.row_iter().map(|moves| moves.norm()));
    let moves = parts.recent_moves.row(strongest);
    let tenor = largest(moves.iter().map(|bp| bp.abs()));
    let recently = format!("Over the last {}", words::plural(parts.span, Period::of(&changes).noun));
    let title = match parts.recent_moves.amax() < 1.0 {
        true => format!("{recently}, no factor moved any yield by as much as 1 bp"),
        false => format!(
            "{recently}, {} moved the curve most: {} bp at {}",
            phrases::lower(&factors[strongest].name),
            words::fixed(moves[tenor], 0),
            changes.tenors[tenor]
        ),
    };
    let caption = format!(
        "Each line is a factor's score in standard deviations, averaged over {}. Level tends to follow news on \
         inflation and growth, slope the expected path of policy, and curvature its timing and the price of \
         volatility. Shocks describe recent changes: a negative slope shock is a flattening, not an inverted curve, \
         and no recession signal. They come from a fit to the whole sample, so they use later data: for features, take \
         the scores without look-ahead.",
        words::plural(parts.span, "change")
    );
    let mut panes = Vec::new();
    let mut table = Table::new("Mean shock, in standard deviations").dates("Date", dates.to_vec());
    for (factor, shocks) in factors.iter().zip(&parts.shocks) {
        let line = Mark::new(Shape::Thin, &factor.name, Ink::Factor(factor.index), shocks.clone());
        panes.push(Pane::new(&factor.name, Across::Dates, "Deviations").marks([line.on(dates.to_vec()).unlisted()]));
        table = table.numbers(&factor.name, 3, shocks.clone());
    }
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .chart(Chart::default().row_on_one_scale(92.0, panes).marking_estimates(&changes))
        .fold(table))
}
