//! What to trade, and the risk that it leaves.

use super::wording::{decimals, direction, is_lower, rule_name};
use crate::curve::Date;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period, in_units};
use crate::figures::{Figure, Spec, Stat, Table};
use crate::math::Vector;
use crate::report::{Analysis, Money, Report};
use crate::risk::{Method, Rule, Tail, VarRecord, variance_split};
use crate::settings::Outcome;
use crate::settings::keys::{CONTRACTS, DV01, HEDGE, METHOD};
use crate::words;

pub const SPEC: Spec = Spec::new("ticket", "The ticket", |a| Box::pin(build(a)))
    .moved_by(&[DV01.key, HEDGE.key, METHOD.key])
    .own_controls(&[CONTRACTS.key])
    .printed_by(Report::Risk, 3);

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let hedger = analysis.hedger()?;
    let hedge = analysis.hedge()?;
    let record = analysis.var_record()?;
    let period = Period::of(&changes);
    let before = Tail::of(&analysis.past_gains()?.amounts);
    let after = Tail::of(&analysis.past_gains_by(hedger.method)?.amounts);
    let places = words::decimals_for(before.volatility) + 1;
    let money = analysis.money().beside(before.volatility);
    let amount = |thousands: f64| money.thousands(thousands);
    let title = format!(
        "At today's volatility, the ticket takes the {} 99% VaR from {} to {}{}",
        period.adjective,
        amount(before.var_99_today),
        amount(after.var_99_today),
        phrases::unmeasured(analysis)?
    );
    let caption = format!(
        "A positive DV01 loses when yields rise: long means buy the bond, or receive fixed. Face is that of a par bond \
         on the latest curve. Low and high bound the 95% bootstrap interval. Plain value at risk (VaR) is the loss \
         that 1 in 100 of the past changes passed. VaR today first rescales each to the volatility of the last few \
         dozen, so it rises in a storm. The chart sets each against the loss that came next. The sources of risk add \
         as squares. {}",
        phrases::order(&*analysis.exposure()?)
    );

    let dates = &changes.dates[record.start..];
    let var_stat = |label: &str, ink: Ink, before: f64, after: f64, var: &[f64]| {
        let broken = words::count(record.breaches(var).len());
        let detail = format!(
            "Broken on {broken} of {}. Hedged, it is {}",
            words::plural(dates.len(), period.noun),
            amount(after)
        );
        Stat::new(label, amount(before), detail).ink(ink)
    };
    let gross = |dv01: &Vector| amount(dv01.abs().sum());
    let limit = format!("unstable past {}", words::amount(hedger.large_condition()));
    let stats = [
        var_stat("VaR today", Ink::Accent, before.var_99_today, after.var_99_today, &record.today),
        var_stat("Plain VaR", Ink::Contrast, before.var_99, after.var_99, &record.plain),
        Stat::new("Gross size, per bp", gross(&hedge.positions), format!("the ladder's is {}", gross(&hedger.dv01))),
        Stat::new("Condition number", words::amount(hedge.condition()), limit),
    ];

    let sources: Vec<&str> = fit.factors().iter().map(|factor| factor.name.as_str()).chain(["Residual"]).collect();
    let split = |dv01: &Vector| -> Vec<f64> { variance_split(&fit, dv01).into_iter().map(f64::sqrt).collect() };
    let split_pane =
        Pane::new("Where the risk comes from", Across::labels(&sources), money.axis("Volatility")).marks([
            Mark::new(Shape::Bars, "Before", Ink::Muted, in_units(&split(&hedger.dv01))),
            Mark::new(Shape::Bars, "After the hedge", Ink::Accent, in_units(&split(&hedge.after))),
        ]);
    let split_table = Table::new("Volatility by source, thousand")
        .text("Source", sources)
        .numbers("Before", places, split(&hedger.dv01))
        .numbers("After", places, split(&hedge.after));
    let chart =
        Chart::default().row(170.0, [breaches_pane(&record, dates, period.noun, money)]).row(110.0, [split_pane]);
    let var_history = Table::new("Unhedged loss and VaR, thousand")
        .dates("Date", dates.to_vec())
        .numbers("Loss", places, record.losses)
        .numbers("VaR today", places, record.today)
        .numbers("Plain VaR", places, record.plain);
    let other = analysis.past_gains_by(hedger.method.other()).ok().map(|gains| Tail::of(&gains.amounts));
    let mut risks =
        risks(Table::new(format!("Risk over one {}, thousand", period.noun)), hedger.method, before, after, other);
    let mut trades = trades(analysis).await?;
    if let Some(rounded) = analysis.rounded_hedge()? {
        trades = trades.numbers("Contracts", 0, rounded.contracts);
        risks = risks.numbers("In whole contracts", places, measures(Tail::of(&rounded.gains)));
    }
    Ok(Figure::new(title, caption, phrases::basis_with_latest(analysis)?)
        .stats(stats)
        .warn(analysis.method_warning().await)
        .warn(analysis.hedge_warnings().await?)
        .warn(Analysis::floor_warning(analysis.past_gains()?.floored))
        .chart(chart.marking_estimates(&changes))
        .show(trades)
        .show(risks)
        .fold(split_table)
        .fold(var_history))
}

async fn trades(analysis: &Analysis<'_>) -> Outcome<Table> {
    let tenors = analysis.tenors()?;
    let hedger = analysis.hedger()?;
    let positions = analysis.hedge()?.positions().to_vec();
    let money = analysis.money().beside(hedger.dv01.amax());
    let intervals = analysis.position_intervals().await?;
    let lows: Vec<f64> = intervals.iter().map(|interval| interval.low).collect();
    let highs: Vec<f64> = intervals.iter().map(|interval| interval.high).collect();
    let places = decimals(&hedger.dv01);
    // A position that is printed as zero is neither long nor short.
    let unseen = 0.5 / 10f64.powi(places as i32);
    Ok(Table::new("What to trade")
        .text("Leg", hedger.leg_tenors(tenors))
        .text(
            "Direction",
            positions.iter().map(|&position| direction(money, if position.abs() < unseen { 0.0 } else { position })),
        )
        .numbers("DV01, thousand", places, positions.clone())
        .numbers("Low", places, lows.clone())
        .numbers("High", places, highs.clone())
        .numbers("Face, million", places, analysis.faces_in_millions(&positions)?)
        .numbers("Face low", places, analysis.faces_in_millions(&lows)?)
        .numbers("Face high", places, analysis.faces_in_millions(&highs)?))
}

fn measures(tail: Tail) -> [f64; 4] {
    [tail.volatility, tail.var_99_today, tail.var_99, tail.es_97_5]
}

/// `other` is the risk that the other method leaves, unless its hedge is singular.
fn risks(table: Table, method: Method, before: Tail, after: Tail, other: Option<Tail>) -> Table {
    let places = words::decimals_for(before.volatility) + 1;
    let other_volatility = other.map_or(f64::NAN, |other| other.volatility);
    let label = |method: Method, own: f64, rival: f64| {
        rule_name(Rule::Fitted(method)) + if is_lower(own, rival, before.volatility) { " (lower)" } else { "" }
    };
    table
        .text("Measure", ["Volatility", "99% VaR today", "Plain 99% VaR", "97.5% expected shortfall"])
        .numbers("Before", places, measures(before))
        .numbers(format!("After: {}", label(method, after.volatility, other_volatility)), places, measures(after))
        .numbers(
            label(method.other(), other_volatility, after.volatility),
            places,
            other.map_or([f64::NAN; 4], measures),
        )
}

/// Each row's loss under both kinds of VaR, with the rows that broke each.
fn breaches_pane(record: &VarRecord, dates: &[Date], noun: &str, money: Money) -> Pane {
    let line = |name: &str, ink: Ink, var: &[f64]| Mark::new(Shape::Thin, name, ink, in_units(var)).on(dates.to_vec());
    let broken = |name: &str, shape: Shape, ink: Ink, var: &[f64]| {
        let rows = record.breaches(var);
        Mark::new(shape, name, ink, in_units(rows.iter().map(|&row| &record.losses[row])))
            .on(rows.iter().map(|&row| dates[row]))
    };
    Pane::new(format!("The {noun}s that broke each VaR, unhedged"), Across::Dates, money.axis("Loss"))
        .reaching([0.0])
        .marks([
            line("VaR today", Ink::Accent, &record.today),
            line("Plain VaR", Ink::Contrast, &record.plain),
            broken("Broke VaR today", Shape::Points, Ink::Accent, &record.today),
            broken("Broke plain VaR", Shape::Rings, Ink::Contrast, &record.plain),
        ])
}
