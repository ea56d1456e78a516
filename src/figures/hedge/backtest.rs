//! How each rule would have done, fitted only on the past.

use super::wording::{decimals, rule_name};
use crate::curve::Date;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period, in_units};
use crate::figures::{Figure, Spec, Table};
use crate::math::running_totals;
use crate::pca::History;
use crate::report::{Analysis, Report};
use crate::risk::{Backtest, Method, Rule, Track};
use crate::settings::Outcome;
use crate::settings::keys::{DV01, HEDGE, HISTORY, STEP, WINDOW};
use crate::words;

pub const SPEC: Spec = Spec::new("backtest", "The hedge, walked forward", |a| Box::pin(build(a)))
    .moved_by(&[DV01.key, HEDGE.key])
    .own_controls(&[HISTORY.key, WINDOW.key, STEP.key])
    .printed_by(Report::Risk, 1);

/// In the order of `Rule::ALL`.
const INKS: [Ink; 4] = [Ink::Strong, Ink::Contrast, Ink::Accent, Ink::Muted];
/// The table has them all.
const MOST_LEGS_DRAWN: usize = 5;

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    // A hedge that is singular on the whole sample never takes a position, and would pass for the unhedged ladder.
    analysis.hedge()?;
    let changes = analysis.changes()?;
    let hedger = analysis.hedger()?;
    let backtest = analysis.backtest().await?;
    let windows = backtest.windows;
    let tracks = &backtest.tracks;
    let period = Period::of(&changes);
    let dates = &changes.dates[windows.length..];
    let starts: Vec<Date> = windows.ends(changes.count()).map(|row| changes.dates[row]).collect();
    let chosen = backtest.track(Rule::Fitted(hedger.method));
    let factor = backtest.track(Rule::Fitted(Method::Factor));
    let places = words::decimals_for(tracks[0].volatility()) + 1;
    let money = analysis.money().beside(tracks[0].volatility());
    let title = format!(
        "Walked forward, the {} hedge leaves {} a {}, where a duration hedge leaves {}",
        rule_name(chosen.rule).to_lowercase(),
        money.thousands(chosen.volatility()),
        period.noun,
        money.thousands(backtest.track(Rule::Duration).volatility())
    );
    let caption = format!(
        "Each rule is fitted on {}, held for the next {}, and refitted; none sees a later row, except through the \
         estimates of gaps. A flat line is a good hedge. Duration offsets the net DV01 at the middle leg. A rule wins \
         a window when its squared P&L is below duration's. Turnover is the DV01 traded at each refit, and costs \
         nothing here. P&L is that of today's ladder, to first order.",
        if windows.history == History::All {
            "all the changes so far".into()
        } else {
            format!("the last {}", words::plural(windows.length, "change"))
        },
        words::plural(windows.step, period.noun)
    );

    let totals = tracks.each_ref().map(|track| running_totals(&track.pnl));
    let shaky = &backtest.nearly_singular;
    let line = |rule: Rule| {
        let index = rule.index();
        Mark::new(Shape::Thin, rule_name(rule), INKS[index], in_units(&totals[index])).on(dates.to_vec())
    };
    let shaky_totals = shaky.iter().map(|window| &totals[factor.rule.index()][window * windows.step]);
    let marked = Mark::new(Shape::Points, "Nearly singular", Ink::Warning, in_units(shaky_totals));
    let cumulative = [
        Pane::new("Cumulative P&L, unhedged", Across::Dates, money.axis("P&L"))
            .marks([line(Rule::Unhedged).unlisted()]),
        Pane::new("Cumulative P&L, hedged", Across::Dates, money.axis("P&L"))
            .marks([Rule::Duration, Rule::Fitted(Method::MinVariance), factor.rule].map(line))
            .marks((!shaky.is_empty()).then(|| marked.on(shaky.iter().map(|&window| starts[window])))),
    ];
    let legs: Vec<String> = hedger.legs.iter().map(|&leg| changes.tenors[leg].to_string()).collect();
    let steps = legs.iter().enumerate().map(|(leg, name)| {
        Mark::new(Shape::Steps, name, Ink::Series(leg), in_units(chosen.positions.row(leg))).on(starts.clone())
    });
    let positions = Pane::new(format!("{}: positions", rule_name(chosen.rule)), Across::Dates, money.axis("DV01"))
        .reaching([0.0])
        .marks(steps.take(MOST_LEGS_DRAWN))
        .labelled_at_ends();
    let chart = Chart::default().row(190.0, cumulative).row(110.0, [positions]).marking_estimates(&changes);

    let mut history = Table::new("Cumulative P&L, thousand").dates("Date", dates.to_vec());
    let mut held = Table::new("Positions, thousand per bp").dates("Held from", starts.clone()).numbers(
        "Factor condition number",
        1,
        factor.conditions.clone(),
    );
    for (track, total) in tracks.iter().zip(totals) {
        history = history.numbers(rule_name(track.rule), places, total);
        for (leg, label) in legs.iter().enumerate().filter(|_| track.rule != Rule::Unhedged) {
            held = held.numbers(
                format!("{} {label}", rule_name(track.rule)),
                decimals(&hedger.dv01),
                track.positions.row(leg).iter().copied(),
            );
        }
    }
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .warn(analysis.unmeasured_warning()?)
        .warn(analysis.backtest_warning().await?)
        .chart(chart)
        .show(summary(&backtest, &starts, places, decimals(&hedger.dv01) + 1))
        .fold(history)
        .fold(held))
}

fn summary(backtest: &Backtest, starts: &[Date], places: usize, dv01_places: usize) -> Table {
    let tracks = &backtest.tracks;
    let worst = backtest.tracks.each_ref().map(Track::worst_window);
    let wildest = tracks.each_ref().map(Track::wildest_window);
    let win_rate =
        |track: &Track| if track.rule == Rule::Duration { f64::NAN } else { 100.0 * backtest.win_rate(track) };
    Table::new(format!("Out of sample, over {}", words::plural(starts.len(), "window")))
        .text("Rule", tracks.iter().map(|track| rule_name(track.rule)))
        .numbers("Volatility", places, tracks.iter().map(Track::volatility))
        .numbers("Wins, %", 0, tracks.iter().map(win_rate))
        .numbers("Turnover", dv01_places, tracks.iter().map(Track::turnover))
        .numbers("Worst loss", places, worst.map(|worst| worst.size))
        .text(
            "In the window from",
            worst.map(|worst| if worst.size > 0.0 { starts[worst.window].to_string() } else { words::NO_VALUE.into() }),
        )
        .dates("Wildest window", wildest.map(|wildest| starts[wildest.window]))
        .numbers("Its share of squared P&L, %", 0, wildest.map(|wildest| 100.0 * wildest.size))
        .counts("Singular", tracks.iter().map(|track| track.singular))
}
