use super::{decimals, direction, rule_name};
use crate::curve::Date;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period};
use crate::figures::{Figure, Spec, Stat, Table};
use crate::math::Vector;
use crate::report::Analysis;
use crate::risk::{Method, Rule, Tail, VarRecord, face_millions, pnl, var_today, variance_split};
use crate::{Result, words};

pub const SPEC: Spec = Spec::new("ticket", "The ticket", |a| Box::pin(build(a))).moved_by(&["dv01", "hedge", "method"]);

async fn build(analysis: &Analysis<'_>) -> Result<Figure> {
    let ((changes, fit, factors), hedger, hedge) = (analysis.fitted()?, analysis.hedger()?, analysis.hedge()?);
    let (latest, intervals, period) = (analysis.latest()?, analysis.position_intervals().await?, Period::of(&changes));
    let [before, after] = [&hedger.dv01, &hedge.hedged].map(|dv01| Tail::of(&pnl(&changes.values, dv01)));
    let (places, risk_places) = (decimals(&hedger.dv01), words::decimals_for(before.volatility) + 1);
    let amount = |value: f64| words::fixed(value, risk_places);
    let today = |dv01: &Vector| var_today(pnl(&changes.values, dv01).as_slice());
    let title = format!(
        "At today's volatility, the ticket takes the {} 99% VaR from {} to {} thousand{}",
        period.adjective,
        amount(today(&hedger.dv01)),
        amount(today(&hedge.hedged)),
        phrases::unmeasured(analysis)?
    );

    let face =
        |leg: usize, dv01: f64| face_millions(dv01, changes.tenors[hedger.legs[leg]], latest.yields[hedger.legs[leg]]);
    let legs = || 0..hedger.legs.len();
    let ticket = Table::new("What to trade")
        .text("Leg", hedger.legs.iter().map(|&leg| changes.tenors[leg]))
        .text("Direction", hedge.positions.iter().map(|&position| direction(position, places)))
        .numbers("DV01, thousand", places, hedge.positions.iter().copied())
        .numbers("Low", places, intervals.iter().map(|interval| interval.low))
        .numbers("High", places, intervals.iter().map(|interval| interval.high))
        .numbers("Face, million", places, legs().map(|leg| face(leg, hedge.positions[leg])))
        .numbers("Face low", places, legs().map(|leg| face(leg, intervals[leg].low)))
        .numbers("Face high", places, legs().map(|leg| face(leg, intervals[leg].high)));
    let measures = |dv01: &Vector| {
        let tail = Tail::of(&pnl(&changes.values, dv01));
        [tail.volatility, today(dv01), tail.var_99, tail.es_97_5]
    };
    let other = analysis.hedge_by(hedger.method.other()).map_or([f64::NAN; 4], |other| measures(&other.hedged));
    let column = |method: Method, own: f64, rival: f64| {
        format!(
            "{}{}",
            rule_name(Rule::Fitted(method)),
            if own < rival - 1e-9 * before.volatility { " (lower)" } else { "" }
        )
    };
    let risk = Table::new(format!("Risk over one {}, thousand", period.noun))
        .text("Measure", ["Volatility", "99% VaR today", "Plain 99% VaR", "97.5% expected shortfall"])
        .numbers("Before", risk_places, measures(&hedger.dv01))
        .numbers(
            format!("After: {}", column(hedger.method, after.volatility, other[0])),
            risk_places,
            measures(&hedge.hedged),
        )
        .numbers(column(hedger.method.other(), other[0], after.volatility), risk_places, other);

    let sources = || (0..factors).map(|k| fit.name(k)).chain(["Residual".into()]);
    let [split_before, split_after] = [&hedger.dv01, &hedge.hedged]
        .map(|dv01| -> Vec<f64> { variance_split(&fit, factors, dv01).iter().map(|part| part.sqrt()).collect() });
    let pane = Pane::new("Where the risk comes from", Across::labels(sources()), "Volatility, thousand").marks([
        Mark::new(Shape::Bars, "Before", Ink::Muted, split_before.clone()),
        Mark::new(Shape::Bars, "After the hedge", Ink::Accent, split_after.clone()),
    ]);
    let split = Table::new("Volatility by source, thousand")
        .text("Source", sources())
        .numbers("Before", risk_places, split_before)
        .numbers("After", risk_places, split_after);
    let gross = format!("the ladder's is {}", words::fixed(hedger.dv01.abs().sum(), places));
    let record = analysis.var_record()?;
    let dates = &changes.dates[record.start..];
    let var_stat = |label: &str, ink: Ink, before: f64, after: f64, var: &[f64]| {
        let broken = words::count(record.breaches(var).len());
        let detail =
            format!("{} hedged. Broken on {broken} of {}", amount(after), words::plural(dates.len(), period.noun));
        Stat::new(label, amount(before), detail).ink(ink)
    };
    let stats = [
        var_stat("VaR today", Ink::Accent, today(&hedger.dv01), today(&hedge.hedged), &record.today),
        var_stat("Plain VaR", Ink::Contrast, before.var_99, after.var_99, &record.plain),
        Stat::new("Gross size, thousand per bp", words::fixed(hedge.positions.abs().sum(), places), gross),
        Stat::new(
            "Condition number",
            words::amount(hedge.condition),
            format!("unstable past {}", words::amount(hedger.large_condition())),
        ),
    ];
    let caption = "DV01s are in thousands per basis point, and a positive one loses when yields rise: long means buy the bond, \
        or receive fixed. Face is that of a semiannual par bond at the latest yield. Low and high bound the 95% bootstrap \
        interval. Plain VaR is the loss that 1 in 100 of the past changes passed. VaR today first rescales each to the \
        volatility of the last few dozen, so it rises in a storm. The chart sets each against the loss that came next. \
        The sources of risk add as squares.";
    let breaches = breaches_pane(&record, dates, period.noun);
    let var_history = Table::new("Unhedged loss and VaR, thousand")
        .dates("Date", dates.to_vec())
        .numbers("Loss", risk_places, record.losses)
        .numbers("VaR today", risk_places, record.today)
        .numbers("Plain VaR", risk_places, record.plain);
    Ok(Figure::new(
        title,
        caption,
        format!("{} {}", phrases::latest_curve(analysis, latest.date)?, phrases::basis(&changes)),
    )
    .stats(stats)
    .warn(analysis.method_warning().await)
    .warn(analysis.hedge_warnings().await?)
    .chart(Chart::default().row(170.0, [breaches]).row(110.0, [pane]).marking_estimates(&changes))
    .show(ticket)
    .show(risk)
    .fold(split)
    .fold(var_history))
}

/// Each row's loss under both kinds of VaR, with the rows that broke each.
fn breaches_pane(record: &VarRecord, dates: &[Date], noun: &str) -> Pane {
    let line = |name: &str, ink: Ink, var: &[f64]| Mark::new(Shape::Thin, name, ink, var.to_vec()).on(dates.to_vec());
    let broken = |name: &str, shape: Shape, ink: Ink, var: &[f64]| {
        let rows = record.breaches(var);
        Mark::new(shape, name, ink, rows.iter().map(|&row| record.losses[row])).on(rows.iter().map(|&row| dates[row]))
    };
    Pane::new(format!("The {noun}s that broke each VaR, unhedged"), Across::Dates, "Loss, thousand")
        .reaching([0.0])
        .marks([
            line("VaR today", Ink::Accent, &record.today),
            line("Plain VaR", Ink::Contrast, &record.plain),
            broken("Broke VaR today", Shape::Points, Ink::Accent, &record.today),
            broken("Broke plain VaR", Shape::Rings, Ink::Contrast, &record.plain),
        ])
}
