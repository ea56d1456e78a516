use crate::curve::{Date, Frequency};
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period};
use crate::figures::{Figure, Spec, Table};
use crate::report::Analysis;
use crate::risk::worst_periods;
use crate::{Result, words};

pub const SPEC: Spec =
    Spec::new("scenarios", "The worst of history, and the regulators' shocks", |a| Box::pin(async { build(a) }))
        .moved_by(&["dv01"])
        .own_controls(&["currency"]);

const WORST: usize = 5;

fn build(analysis: &Analysis) -> Result<Figure> {
    let (changes, hedger, hedge, scenarios) =
        (analysis.changes()?, analysis.hedger()?, analysis.hedge()?, analysis.scenarios()?);
    let (ladders, noun) = ([&hedger.dv01, &hedge.hedged], Period::of(&changes).noun);
    let mut worst = vec![(noun, worst_periods(&changes, Frequency::Daily, ladders, WORST))];
    if changes.frequency() != Frequency::Monthly {
        worst.push(("month", worst_periods(&changes, Frequency::Monthly, ladders, WORST)));
    }
    let when = |noun: &str, date: Date| if noun == "month" { words::month(date) } else { words::day(date) };
    let (date, [before, after]) = worst[0].1[0];
    let places = words::decimals_for(before) + 1;
    let worst_loss = format!(
        "In its worst {noun}, {}, the ladder {} thousand; hedged, it {}",
        when(noun, date),
        super::outcome(before, places),
        super::outcome(after, places)
    );
    let title = if before < 0.0 { worst_loss } else { format!("The ladder lost in no {noun} of the sample") };
    let par = if analysis.study.data.source.zero_coupon {
        ""
    } else {
        " The regulations mean zero-coupon rates, and these yields may be par yields."
    };
    let waiting = if analysis.value(|s| &s.currency).is_none() { " Choose a currency to add Basel's six." } else { "" };
    let caption = format!(
        "Today's ladder and hedge, put through the ladder's worst moves in the sample. The regulators' shocks are folded \
         below, to first order and with no floor.{waiting} Solvency II is the 2015 calibration, which the EU is replacing in 2027.{par}"
    );
    let regulatory = Table::new("Regulatory shocks: P&L, thousand")
        .text("Shock", scenarios.iter().map(|scenario| scenario.label))
        .numbers("Before", places, scenarios.iter().map(|scenario| scenario.pnl(ladders[0])))
        .numbers("After", places, scenarios.iter().map(|scenario| scenario.pnl(ladders[1])));
    let basis = format!("{} {}", phrases::latest_curve(analysis, analysis.latest()?.date)?, phrases::basis(&changes));
    let (mut figure, mut panes) = (Figure::new(title, caption, basis).fold(regulatory), Vec::new());
    for (noun, periods) in worst {
        let (name, pnl) = (format!("Worst {noun}s"), |side: usize| periods.iter().map(move |period| period.1[side]));
        let two_lines = |date: Date| when(noun, date).rsplit_once(' ').map(|(start, year)| format!("{start}\n{year}"));
        panes.push(
            Pane::new(&name, Across::labels(periods.iter().filter_map(|period| two_lines(period.0))), "P&L, thousand")
                .marks([
                    Mark::new(Shape::Bars, "Before", Ink::Muted, pnl(0)),
                    Mark::new(Shape::Bars, "After the hedge", Ink::Accent, pnl(1)),
                ]),
        );
        let table = Table::new(format!("{name}: P&L, thousand")).dates("Ending", periods.iter().map(|period| period.0));
        figure = figure.fold(table.numbers("Before", places, pnl(0)).numbers("After", places, pnl(1)));
    }
    let figure =
        figure.fold_label("Basel and Solvency II shocks, and the numbers").warn(analysis.unmeasured_warning()?);
    Ok(figure.chart(Chart::default().row(180.0, panes)))
}
