//! The worst of history, and the regulators' shocks.

use crate::curve::Frequency;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period, in_units};
use crate::figures::{Figure, Spec, Table};
use crate::report::{Analysis, Money, Report};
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
    let before = &*analysis.exposure()?;
    let after = &*analysis.hedged()?;
    let subject = phrases::subject(before);
    let worst_by = |noun, period| Worst { noun, losses: worst_periods(&changes, period, before, after, WORST) };
    let mut lists = vec![worst_by(Period::of(&changes).noun, Frequency::Daily)];
    if changes.frequency() < Frequency::Monthly {
        lists.push(worst_by("month", Frequency::Monthly));
    }
    let noun = lists[0].noun;
    let worst = lists[0].losses[0];
    let places = words::decimals_for(worst.before) + 1;
    let money = analysis.money().beside(worst.before);
    let title = match worst.before < 0.0 {
        true => format!(
            "In its worst {noun}, {}, the {subject} {}; hedged, it {}",
            lists[0].when(worst),
            money.outcome(worst.before),
            money.outcome(worst.after)
        ),
        false => format!("The {subject} lost in no {noun} of the sample"),
    };
    let mut caption = format!(
        "Today's {subject} and hedge, put through its worst moves in the sample. The regulators' shocks are folded \
         below. Of Solvency II's two calibrations, the UK keeps that of 2015, and the EU's new one applies from 30 \
         January 2027. {}",
        phrases::order(before)
    );
    if analysis.currency().is_none() {
        caption += " Choose a currency to add Basel's six shocks.";
    }
    if before.valuation.is_none() && !analysis.study.source.zero_coupon {
        caption += " The regulations mean zero-coupon rates, and these yields may be par yields.";
    }
    let shocked = analysis.shocked(before)?;
    let regulatory = Table::new("Regulatory shocks: P&L, thousand")
        .text("Shock", shocked.iter().map(|(shock, _)| shock.label))
        .numbers("Before", places, shocked.iter().map(|&(_, gain)| gain))
        .numbers("After", places, analysis.shocked(after)?.into_iter().map(|(_, gain)| gain));
    let figure = Figure::new(title, caption, phrases::basis_with_latest(analysis)?)
        .warn(analysis.unmeasured_warning()?)
        .chart(Chart::default().row(180.0, lists.iter().map(|list| list.pane(money))))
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

    fn pane(&self, money: Money) -> Pane {
        let two_lines = |&loss: &Loss| self.when(loss).rsplit_once(' ').map(|(start, year)| format!("{start}\n{year}"));
        let across = Across::labels(self.losses.iter().filter_map(two_lines));
        Pane::new(format!("Worst {}s", self.noun), across, money.axis("P&L")).marks([
            Mark::new(Shape::Bars, "Before", Ink::Muted, in_units(self.losses.iter().map(|loss| &loss.before))),
            Mark::new(
                Shape::Bars,
                "After the hedge",
                Ink::Accent,
                in_units(self.losses.iter().map(|loss| &loss.after)),
            ),
        ])
    }

    fn table(&self, places: usize) -> Table {
        Table::new(format!("Worst {}s: P&L, thousand", self.noun))
            .dates("Ending", self.losses.iter().map(|loss| loss.ending))
            .numbers("Before", places, self.losses.iter().map(|loss| loss.before))
            .numbers("After", places, self.losses.iter().map(|loss| loss.after))
    }
}
