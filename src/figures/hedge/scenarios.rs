//! The worst of history, and the regulators' shocks.

use super::wording::outcome;
use crate::curve::Frequency;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period};
use crate::figures::{Figure, Spec, Table};
use crate::report::{Analysis, Report};
use crate::risk::{Loss, worst_periods};
use crate::settings::Outcome;
use crate::settings::keys::{CURRENCY, DV01};
use crate::words;

pub const SPEC: Spec =
    Spec::new("scenarios", "The worst of history, and the regulators' shocks", |a| Box::pin(async { build(a) }))
        .moved_by(&[DV01.key])
        .own_controls(&[CURRENCY.key])
        .printed_by(Report::Risk, 3);

const WORST: usize = 5;

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let before = &analysis.hedger()?.dv01;
    let after = &analysis.hedge()?.after;
    let scenarios = analysis.scenarios()?;
    let worst_by = |noun, period| Worst { noun, losses: worst_periods(&changes, period, before, after, WORST) };
    let mut lists = vec![worst_by(Period::of(&changes).noun, Frequency::Daily)];
    if changes.frequency() < Frequency::Monthly {
        lists.push(worst_by("month", Frequency::Monthly));
    }
    let noun = lists[0].noun;
    let worst = lists[0].losses[0];
    let places = words::decimals_for(worst.before) + 1;
    let title = match worst.before < 0.0 {
        true => format!(
            "In its worst {noun}, {}, the ladder {} thousand; hedged, it {}",
            lists[0].when(worst),
            outcome(worst.before, places),
            outcome(worst.after, places)
        ),
        false => format!("The ladder lost in no {noun} of the sample"),
    };
    let mut caption = String::from(
        "Today's ladder and hedge, put through the ladder's worst moves in the sample. The regulators' shocks are \
         folded below, to first order and with no floor.",
    );
    if analysis.value(CURRENCY).is_none() {
        caption += " Choose a currency to add Basel's six.";
    }
    caption += " Solvency II is the 2015 calibration, which the EU is replacing in 2027.";
    if !analysis.study.source.zero_coupon {
        caption += " The regulations mean zero-coupon rates, and these yields may be par yields.";
    }
    let regulatory = Table::new("Regulatory shocks: P&L, thousand")
        .text("Shock", scenarios.iter().map(|scenario| scenario.label))
        .numbers("Before", places, scenarios.iter().map(|scenario| scenario.pnl(before)))
        .numbers("After", places, scenarios.iter().map(|scenario| scenario.pnl(after)));
    let figure = Figure::new(title, caption, phrases::basis_with_latest(analysis)?)
        .warn(analysis.unmeasured_warning()?)
        .chart(Chart::default().row(180.0, lists.iter().map(Worst::pane)))
        .fold_label("Basel and Solvency II shocks, and the numbers")
        .fold(regulatory);
    Ok(lists.iter().fold(figure, |figure, list| figure.fold(list.table(places))))
}

/// The worst days, or weeks, or months.
struct Worst {
    noun: &'static str,
    losses: Vec<Loss>,
}

impl Worst {
    fn when(&self, loss: Loss) -> String {
        if self.noun == "month" { words::month(loss.ending) } else { words::day(loss.ending) }
    }

    fn pane(&self) -> Pane {
        let two_lines = |&loss: &Loss| self.when(loss).rsplit_once(' ').map(|(start, year)| format!("{start}\n{year}"));
        let across = Across::labels(self.losses.iter().filter_map(two_lines));
        Pane::new(format!("Worst {}s", self.noun), across, "P&L, thousand").marks([
            Mark::new(Shape::Bars, "Before", Ink::Muted, self.losses.iter().map(|loss| loss.before)),
            Mark::new(Shape::Bars, "After the hedge", Ink::Accent, self.losses.iter().map(|loss| loss.after)),
        ])
    }

    fn table(&self, places: usize) -> Table {
        Table::new(format!("Worst {}s: P&L, thousand", self.noun))
            .dates("Ending", self.losses.iter().map(|loss| loss.ending))
            .numbers("Before", places, self.losses.iter().map(|loss| loss.before))
            .numbers("After", places, self.losses.iter().map(|loss| loss.after))
    }
}
