//! The ladder before and after its hedge.

use super::wording::{decimals, direction, is_lower, rule_name};
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period, in_units};
use crate::figures::{Figure, Spec, Stat, Table};
use crate::math::{Interval, deviation};
use crate::report::{Analysis, Report};
use crate::risk::{Hedger, Method, Rule, THOUSAND};
use crate::settings::Outcome;
use crate::settings::keys::DV01;
use crate::words;

pub const SPEC: Spec = Spec::new("dv01", "The ladder and its hedge", |a| Box::pin(build(a)))
    .moved_by(&[DV01.key])
    .printed_by(Report::Pca, 2);

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let hedger = analysis.hedger()?;
    let hedge = analysis.hedge()?;
    let intervals = analysis.position_intervals().await?;
    let tenors = &changes.tenors;
    let places = decimals(&hedger.dv01);
    let money = analysis.money().beside(hedger.dv01.amax());
    let size = |position: f64| format!("{} {}", direction(money, position), money.thousands(position.abs()));
    let main = hedge.positions.iamax();
    let title = match hedger.dv01.amax() {
        0.0 => "The ladder comes to zero on this curve, so there is nothing to hedge".into(),
        _ => format!(
            "The hedge's largest leg is {} per bp at {}",
            size(hedge.positions[main]),
            tenors[hedger.legs[main]]
        ),
    } + &phrases::unmeasured(analysis)?;
    let legs = hedger.legs.iter().zip(&hedge.positions).zip(intervals.iter()).map(|((&leg, &position), interval)| {
        // As sizes, like the position, unless the interval crosses zero.
        let ends = if interval.high < 0.0 && position < 0.0 {
            [-interval.high, -interval.low]
        } else {
            [interval.low, interval.high]
        };
        let detail = match interval.holds(0.0) && interval.width() > 0.0 {
            true => format!("95%: {} to {}", size(ends[0]), size(ends[1])),
            false => format!("95%: {} to {}", money.thousands(ends[0]), money.thousands(ends[1])),
        };
        Stat::new(format!("{} leg", tenors[leg]), size(position), detail)
    });
    let methods = [Method::Factor, Method::MinVariance];
    let left = methods.map(|method| analysis.past_gains_by(method).map_or(f64::NAN, |gains| deviation(&gains.amounts)));
    let before = deviation(&analysis.past_gains()?.amounts);
    let risk_places = words::decimals_for(before) + 1;
    let remark = |method: Method| {
        let own = left[method as usize];
        let mut remarks = Vec::new();
        if method == hedger.method {
            remarks.push("chosen");
        }
        if is_lower(own, left[method.other() as usize], before) {
            remarks.push("lower");
        }
        if own.is_nan() {
            remarks.push("singular");
        }
        remarks.join(", ")
    };
    let risk = Table::new(format!("Volatility left, thousand a {}", Period::of(&changes).noun))
        .text("Method", [Rule::Unhedged, Rule::Fitted(methods[0]), Rule::Fitted(methods[1])].map(rule_name))
        .numbers("Volatility", risk_places, [before, left[0], left[1]])
        .text("Note", [String::new(), remark(methods[0]), remark(methods[1])]);

    // The bars after the hedge carry their legs' intervals; elsewhere there is no whisker.
    let whiskers = (0..tenors.len()).map(|tenor| {
        let leg = hedger.legs.iter().position(|&leg| leg == tenor);
        let shifted = |end: fn(Interval) -> f64| {
            THOUSAND * leg.map_or(f64::NAN, |leg| hedge.after[tenor] + end(intervals[leg]) - hedge.positions[leg])
        };
        Interval { low: shifted(|interval| interval.low), high: shifted(|interval| interval.high) }
    });
    let pane = Pane::new("", Across::labels(tenors), money.axis("DV01")).marks([
        Mark::new(Shape::Bars, "Before", Ink::Muted, in_units(&hedger.dv01)),
        Mark::new(Shape::Bars, "After the hedge", Ink::Accent, in_units(&hedge.after)).whiskers(whiskers),
    ]);
    let ladder = Table::new("DV01, thousand per bp")
        .text("Tenor", tenors)
        .numbers("Before", places, hedger.dv01.iter().copied())
        .numbers("Hedge", places, (&hedge.after - &hedger.dv01).iter().copied())
        .numbers("After", places, hedge.after.iter().copied());
    let caption = format!(
        "A DV01 is what a position loses when its yield rises one basis point. {} Whiskers are 95% bootstrap \
         intervals. Zero exposure is not the same as least risk, so the table gives what each method leaves.",
        aim(&hedger)
    );
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .stats(legs)
        .warn(analysis.hedge_warnings().await?)
        .chart(Chart::default().row(220.0, [pane]))
        .show(risk)
        .fold(ladder))
}

fn aim(hedger: &Hedger) -> String {
    let factors = phrases::spelled(hedger.neutral, "factor");
    match (hedger.constraints(), hedger.method) {
        (0, Method::MinVariance) => "These positions leave the least variance that the legs can.".into(),
        (0, _) => {
            format!("These legs are too few to cancel {factors}, so the positions leave the least variance instead.")
        }
        _ if hedger.minimises_variance() => {
            format!("Of all positions that cancel {factors}, these leave the least variance.")
        }
        _ => format!("These positions cancel the ladder's exposure to {factors}."),
    }
}
