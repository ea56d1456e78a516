use super::{decimals, rule_name};
use crate::curve::Date;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period};
use crate::figures::{Figure, Spec, Table};
use crate::math::running_totals;
use crate::pca::History;
use crate::report::Analysis;
use crate::risk::{Backtest, Method, Rule, Track};
use crate::{Result, words};

pub const SPEC: Spec = Spec::new("backtest", "The hedge, walked forward", |a| Box::pin(build(a)))
    .moved_by(&["dv01", "hedge"])
    .own_controls(&["history", "window", "step"]);

const INKS: [Ink; 4] = [Ink::Strong, Ink::Contrast, Ink::Accent, Ink::Muted];

async fn build(analysis: &Analysis<'_>) -> Result<Figure> {
    // A hedge that is singular on the whole sample never takes a position, and would pass for the unhedged ladder.
    analysis.hedge()?;
    let (changes, hedger, backtest) = (analysis.changes()?, analysis.hedger()?, analysis.backtest().await?);
    let (windows, tracks, period) = (backtest.windows, &backtest.tracks, Period::of(&changes));
    let dates = &changes.dates[windows.length..];
    let starts: Vec<Date> = windows.ends(changes.count()).map(|row| changes.dates[row]).collect();
    let (chosen, factor) = (backtest.track(Rule::Fitted(hedger.method)), backtest.track(Rule::Fitted(Method::Factor)));
    let places = words::decimals_for(tracks[0].volatility()) + 1;
    let title = format!(
        "Walked forward, the {} hedge leaves {} thousand a {}, where a duration hedge leaves {}",
        rule_name(chosen.rule).to_lowercase(),
        words::fixed(chosen.volatility(), places),
        period.noun,
        words::fixed(backtest.track(Rule::Duration).volatility(), places)
    );
    let caption = format!(
        "Each rule is fitted on {}, held for the next {}, and refitted; none sees a later row, except through the estimates of gaps. A flat line is a good hedge. \
         Duration offsets the net DV01 at the middle leg. A rule wins a window when its squared P&L is below duration's. \
         Turnover is the DV01 traded at each refit, and costs nothing here.",
        if windows.history == History::All {
            "all the changes so far".into()
        } else {
            format!("the last {}", words::plural(windows.length, "change"))
        },
        words::plural(windows.step, period.noun)
    );

    let totals = tracks.each_ref().map(|track| running_totals(&track.pnl));
    let shaky = &backtest.nearly_singular;
    let line =
        |i: usize| Mark::new(Shape::Thin, rule_name(tracks[i].rule), INKS[i], totals[i].clone()).on(dates.to_vec());
    let marked = Mark::new(
        Shape::Points,
        "Nearly singular",
        Ink::Warning,
        shaky.iter().map(|window| totals[2][window * windows.step]),
    );
    let cumulative = [
        Pane::new("Cumulative P&L, unhedged", Across::Dates, "Thousand").marks([line(0)]),
        Pane::new("Cumulative P&L, hedged", Across::Dates, "Thousand")
            .marks([1, 3, 2].map(line))
            .marks((!shaky.is_empty()).then(|| marked.on(shaky.iter().map(|&window| starts[window])))),
    ];
    let legs: Vec<String> = hedger.legs.iter().map(|&leg| changes.tenors[leg].to_string()).collect();
    let shade = |leg: usize| Ink::Shade(if legs.len() > 5 { leg } else { 4 * leg / (legs.len() - 1).max(1) });
    let positions = tracks[1..].iter().map(|track| {
        let steps = (0..legs.len()).map(|leg| {
            Mark::new(Shape::Steps, &legs[leg], shade(leg), track.positions.row(leg).iter().copied()).on(starts.clone())
        });
        Pane::new(format!("{}: positions", rule_name(track.rule)), Across::Dates, "Thousand per bp")
            .reaching([0.0])
            .marks(steps)
    });
    let chart = Chart::default().row(190.0, cumulative).row(110.0, positions).marking_estimates(&changes);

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
    let (tracks, worst) = (&backtest.tracks, backtest.tracks.each_ref().map(Track::worst_window));
    let wildest = tracks.each_ref().map(Track::wildest_window);
    let win_rate =
        |track: &Track| if track.rule == Rule::Duration { f64::NAN } else { 100.0 * backtest.win_rate(track) };
    Table::new(format!("Out of sample, over {}", words::plural(starts.len(), "window")))
        .text("Rule", tracks.iter().map(|track| rule_name(track.rule)))
        .numbers("Volatility", places, tracks.iter().map(Track::volatility))
        .numbers("Wins, %", 0, tracks.iter().map(win_rate))
        .numbers("Turnover", dv01_places, tracks.iter().map(Track::turnover))
        .numbers("Worst loss", places, worst.map(|(_, loss)| loss))
        .text(
            "In the window from",
            worst.map(|(window, loss)| if loss > 0.0 { starts[window].to_string() } else { words::NO_VALUE.into() }),
        )
        .dates("Wildest window", wildest.map(|(window, _)| starts[window]))
        .numbers("Its share of squared P&L, %", 0, wildest.map(|(_, share)| 100.0 * share))
        .counts("Singular", tracks.iter().map(|track| track.singular))
}
