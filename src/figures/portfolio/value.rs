//! What the portfolio is worth, where its risk lies, and the curve that it was valued on.

use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, in_units};
use crate::figures::{Action, Figure, Spec, Stat, Table};
use crate::portfolio::{CARRY_YEARS, LineRisk, LineRisks, SAMPLES};
use crate::report::{Analysis, Money, Report, Valued};
use crate::risk::THOUSAND;
use crate::settings::Outcome;
use crate::settings::keys::PORTFOLIO;
use crate::words;

pub const SPEC: Spec = Spec::new("portfolio", "The portfolio's value and risk", |a| Box::pin(async { build(a) }))
    .moved_by(&[PORTFOLIO.key])
    .printed_by(Report::Value, 3);

/// What stands in for a figure that needs a portfolio.
pub fn invitation(title: &str) -> Figure {
    let caption = "Drop or paste a table of bonds, swaps or cash flows anywhere on this page, or open a sample. It \
        needs a column of times, such as Maturity or Year, and one of amounts, such as Notional or Cash flow. It is \
        read in your browser, and never leaves it.";
    let figure = Figure::new(title.into(), caption, String::new()).button("Choose a file", Action::ChooseFile);
    SAMPLES
        .iter()
        .fold(figure, |figure, sample| figure.button(sample.name, Action::Set(vec![PORTFOLIO.to(sample.key.into())])))
}

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let Some(valued) = analysis.valued()? else { return Ok(invitation("Bring a portfolio, and value it in full")) };
    let risks = analysis.line_risks()?;
    let total = risks.total;
    let tenors = analysis.tenors()?;
    let ladder = in_units(&analysis.exposure()?.dv01);
    let money = analysis.money().beside(1e-9 * total.gross_value);
    let title = format!(
        "The portfolio is worth {}, and {} when yields rise one basis point",
        money.of(total.value),
        money.outcome(-total.dv01 / THOUSAND)
    );
    let extrapolated = valued.market.extrapolation().map_or_default(|own| {
        format!(" Past {} it is extrapolated towards a forward rate of {}%.", own.liquid, own.ufr)
    });
    let caption = format!(
        "A key-rate DV01 is what is lost when one tenor's yield rises a basis point and the others stay. Together they \
         are the ladder that the Hedge tab offsets. A swap's floating leg counts as its notional on the day that it \
         starts. The curve is built from {} of {}.{extrapolated} A zero rate discounts one payment from its date, and \
         a forward rate is what the curve implies for lending at that date.",
        words::plural(valued.market.years.len(), "quote"),
        valued.market.quotes.described()
    );
    let bars = Mark::new(Shape::Bars, "DV01", Ink::Accent, ladder.clone()).unlisted();
    let key_rates = Pane::new("Key-rate DV01s", Across::labels(tenors), money.axis("DV01")).marks([bars]);
    let (flows_pane, flows_table) = flows(&valued, money);
    let (curve_pane, curve_table) = curves(&valued);
    let shocked = analysis.shocked(&*analysis.exposure()?)?;
    let shocks = Table::new("Regulatory shocks, revalued in full")
        .text("Shock", shocked.iter().map(|(shock, _)| shock.label))
        .numbers("P&L", 0, in_units(shocked.iter().map(|(_, gain)| gain)));
    let basis = format!(
        "{}: {}. {}",
        valued.portfolio.name,
        words::plural(risks.lines.len(), "line"),
        phrases::valued_on(analysis)?
    );
    Ok(Figure::new(title, caption, basis)
        .stats(stats(total, money))
        .chart(Chart::default().row(170.0, [key_rates]).row(150.0, [flows_pane, curve_pane]))
        .fold_label("Key rates, regulatory shocks, each line, cash flows and the curve")
        .fold(Table::new("Key-rate DV01s").text("Tenor", tenors).numbers("DV01", 2, ladder))
        .fold(shocks)
        .fold(measured(Table::new("In total"), &[total]))
        .fold(by_line(&valued, &risks))
        .fold(flows_table)
        .fold(curve_table))
}

fn stats(total: LineRisk, money: Money) -> [Stat; 5] {
    let ratio = |label: &str, ratio: Option<f64>, unit: &str| match ratio {
        Some(ratio) => Stat::new(label, words::amount(ratio), unit),
        None => Stat::new(label, words::NO_VALUE.into(), "the net value is too near zero"),
    };
    [
        Stat::new("Value", money.of(total.value), "with accrued interest"),
        Stat::new("DV01", money.of(total.dv01), "lost per bp of rise"),
        ratio("Duration", total.duration(), "years"),
        ratio("Convexity", total.convexity(), "years squared"),
        Stat::new(
            "Carry and roll",
            money.of(total.carry),
            format!("in {} months on an unchanged curve, after financing", 12.0 * CARRY_YEARS),
        ),
    ]
}

fn measured(table: Table, lines: &[LineRisk]) -> Table {
    table
        .numbers("Value", 0, lines.iter().map(|line| line.value))
        .numbers("DV01", 2, lines.iter().map(|line| line.dv01))
        .numbers("Duration", 2, lines.iter().map(|line| line.duration().unwrap_or(f64::NAN)))
        .numbers("Convexity", 1, lines.iter().map(|line| line.convexity().unwrap_or(f64::NAN)))
        .numbers("Carry and roll", 0, lines.iter().map(|line| line.carry))
}

fn by_line(Valued { portfolio, ledger, market }: &Valued, risks: &LineRisks) -> Table {
    let table = Table::new("By line")
        .counts("Line", ledger.valued.iter().map(|(index, _)| index + 1))
        .text("Name", ledger.valued.iter().map(|&(index, _)| portfolio.lines[index].title()));
    let mut table =
        measured(table, &risks.lines).numbers("Spread, bp", 1, ledger.valued.iter().map(|(_, spread)| 1e4 * spread));
    let tenors = &market.shifted;
    for (place, tenor) in tenors.iter().enumerate().filter(|_| !risks.key_rates.is_empty()) {
        table =
            table.numbers(format!("DV01 {tenor}"), 2, risks.key_rates[place..].iter().copied().step_by(tenors.len()));
    }
    table
}

fn flows(valued: &Valued, money: Money) -> (Pane, Table) {
    let yearly = &valued.ledger.yearly;
    let side = |side: usize| yearly.iter().map(move |year| year[side]);
    let years = || (1..=yearly.len()).map(|year| year as f64);
    let bars =
        |name: &str, ink: Ink, at: usize| Mark::floating(name, ink, side(at).map(|amount| (0.0, amount))).at(years());
    let pane = Pane::new("Cash flows", Across::Numbers("Year"), money.axis("Amount"))
        .marks([bars("Received", Ink::Accent, 0), bars("Paid", Ink::Contrast, 1)]);
    (
        pane,
        Table::new("Cash flows").numbers("Year", 0, years()).numbers("Received", 0, side(0)).numbers(
            "Paid",
            0,
            side(1),
        ),
    )
}

fn curves(Valued { ledger, market, .. }: &Valued) -> (Pane, Table) {
    let curve = market.curve();
    let last = ledger.flows.last().map_or(0.0, |&(time, _)| time).max(market.shifted[market.shifted.len() - 1].years());
    let mut times = curve.nodes_and_years(last);
    times.retain(|&time| time <= last.ceil());
    let ends = &times[1..];
    let zeros: Vec<f64> = ends.iter().map(|&time| 100.0 * curve.forward(0.0, time)).collect();
    let forwards: Vec<f64> = times.array_windows().map(|&[from, to]| 100.0 * curve.forward(from, to)).collect();
    let middles = times.array_windows().map(|[from, to]| (from + to) / 2.0);
    let pane = Pane::new("The curve", Across::Numbers("Years"), "%, continuous").marks([
        Mark::new(Shape::Thin, "Forward rate", Ink::Muted, forwards.clone()).at(middles),
        Mark::new(Shape::Line, "Zero rate", Ink::Strong, zeros.clone()).at(ends.to_vec()),
    ]);
    let table = Table::new("The curve, compounded continuously")
        .numbers("Years", 2, ends.to_vec())
        .numbers("Zero rate, %", 4, zeros)
        .numbers("Forward rate up to then, %", 4, forwards)
        .numbers("Discount factor", 6, ends.iter().map(|&time| curve.discount(time)));
    (pane, table)
}
