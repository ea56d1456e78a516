//! The portfolio's 1-in-200 loss, what causes it, and the standard formula beside it.

use super::latent::Latent;
use crate::bayes::{Capital, MAX_SIMULATED};
use crate::curve::BP;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, in_units};
use crate::figures::portfolio::invitation;
use crate::figures::{Figure, Spec, Stat, Table};
use crate::math::{binned, quantile};
use crate::report::{Analysis, Money, Report, Shared};
use crate::risk::{Attribution, Exposure, SOLVENCY_2015, SOLVENCY_2027, Split, THOUSAND};
use crate::settings::keys::{MONTHS, PORTFOLIO, VOLATILITY};
use crate::settings::{Notice, Outcome};
use crate::words;

pub const SPEC: Spec = Spec::new("capital", "Capital for the portfolio", |a| Box::pin(build(a)))
    .moved_by(&[PORTFOLIO.key, VOLATILITY.key, MONTHS.key])
    .printed_by(Report::Bayes, 3);

const BINS: usize = 60;
/// The histogram leaves out this share of the curves at each end.
const UNSHOWN: f64 = 0.0005;
const NOTABLE_SHARE: f64 = 0.05;

/// The portfolio, with or without its hedge.
struct Case {
    name: &'static str,
    exposure: Shared<Exposure>,
    capital: Shared<Capital>,
}

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    if analysis.portfolio()?.is_none() {
        return Ok(invitation("Bring a portfolio to see its 1-in-200 loss"));
    }
    let latent = Latent::of(analysis).await?;
    let sample = &latent.sample;
    let mut cases = vec![Case { name: "Unhedged", exposure: analysis.exposure()?, capital: analysis.capital().await? }];
    let hedged = analysis.hedged();
    if let Ok(exposure) = hedged.clone() {
        cases.push(Case { name: "Hedged", exposure, capital: analysis.hedged_capital().await? });
    }
    let capital = &cases[0].capital;
    let money = analysis.money().beside(capital.loss_99_5);
    let title = format!(
        "The portfolio's 1-in-200 loss over {} is {}",
        words::plural(sample.horizon.months, "month"),
        money.thousands(capital.loss_99_5)
    );
    let caption = format!(
        "The portfolio is revalued in full on {} simulated curves, each applied at once to today's. The curve that \
         bites is the mean of those that lose about the 1-in-200 amount. The standard formula takes the worse of its \
         two shocks, and is meant for a year. The hedge is that of the Hedge tab, fitted to small moves and never \
         rebalanced. Only interest-rate risk is counted. {}",
        words::count(MAX_SIMULATED),
        phrases::valued_on(analysis)?
    );
    let split = |case: &Case| {
        Split::new(case.capital.biting_shift.clone(), &sample.classical, latent.posterior.factors).on(&case.exposure)
    };
    let losses_by_part = |Attribution { factors, residual, convexity, .. }: Attribution| -> Vec<f64> {
        factors.into_iter().chain([residual, convexity]).map(|gain| -THOUSAND * gain).collect()
    };
    let factors = 0..latent.posterior.factors;
    let parts: Vec<String> =
        factors.clone().map(|k| latent.name(k)).chain(["Rest".into(), "Convexity".into()]).collect();
    let bars = Mark::new(Shape::Bars, "Loss", Ink::Muted, losses_by_part(split(&cases[0])));
    let parts_pane = Pane::new("Each factor's part", Across::labels(&parts), money.axis("Loss"))
        .marks([bars.inks(factors.map(Ink::Factor)).unlisted()]);
    let latest = &sample.latest.yields;
    let bitten = latest.iter().zip(&capital.biting_shift).map(|(latest, shift)| latest + shift / BP);
    let curve_pane = Pane::new("The curve that bites", Across::Maturity(sample.tenors.clone()), "Yield, %").marks([
        Mark::new(Shape::Dotted, words::day(sample.latest.date), Ink::Muted, latest.clone()),
        Mark::new(Shape::Marked, "After the move", Ink::Warning, bitten).unlisted(),
    ]);

    let mut summary = Table::new("Loss").text(
        "Measure",
        ["1-in-200", "Low end of its 95% interval", "High end", "Standard formula, 2015", "Standard formula, 2027"],
    );
    let mut by_part = Table::new("Loss on the curve that bites, by part").text("Part", parts);
    let mut shifts = Table::new("The move that bites, bp").text("Tenor", &sample.tenors);
    let mut stats = Vec::new();
    for case in &cases {
        let [of_2015, of_2027] = standard_formula(analysis, &case.exposure)?;
        let Capital { loss_99_5, interval, biting_shift, .. } = &*case.capital;
        let [low, high] = interval.map_or([f64::NAN; 2], |own| [own.low, own.high]);
        let range = match low.is_nan() {
            true => "no one curve causes it".into(),
            false => format!("95%: {} to {}", money.thousands(low), money.thousands(high)),
        };
        stats.push(Stat::new(case.name, money.thousands(*loss_99_5), range));
        let formula = format!("Standard formula, {}", case.name.to_lowercase());
        stats.push(Stat::new(
            formula,
            money.thousands(of_2027),
            format!("from 2027; {} under 2015's", money.thousands(of_2015)),
        ));
        summary = summary.numbers(case.name, 0, in_units(&[*loss_99_5, low, high, of_2015, of_2027]));
        by_part = by_part.numbers(case.name, 0, losses_by_part(split(case)));
        shifts = shifts.numbers(case.name, 0, biting_shift.iter().copied());
    }
    let two_sided = format!(
        "The portfolio can lose both ways: {} of the curves that lose this much move against the one that is shown.",
        words::percent(capital.share_opposed, 0)
    );
    Ok(latent
        .figure(title, caption)
        .stats(stats)
        .warn(hedged.err().map(|why| Notice::new(format!("There is no hedged figure. {}", why.text))))
        .warn((capital.share_opposed > NOTABLE_SHARE).then(|| Notice::new(two_sided)))
        .warn(Analysis::floor_warning(capital.floored))
        .chart(Chart::default().row(150.0, [distribution(capital, money)]).row(150.0, [curve_pane, parts_pane]))
        .fold(summary)
        .fold(by_part)
        .fold(shifts))
}

/// The loss under the worse shock of each calibration, in thousands.
fn standard_formula(analysis: &Analysis, exposure: &Exposure) -> Outcome<[f64; 2]> {
    let tenors = analysis.tenors()?;
    let latest = analysis.latest()?;
    let loss = |shock| -exposure.gain_under(shock, tenors, &latest);
    Ok([SOLVENCY_2015, SOLVENCY_2027].map(|shocks| shocks.map(loss).into_iter().fold(0.0, f64::max)))
}

fn distribution(capital: &Capital, money: Money) -> Pane {
    let mut losses = in_units(&capital.losses);
    let range = [UNSHOWN, 1.0 - UNSHOWN].map(|share| quantile(&mut losses, share));
    let (middles, counts) = binned(&losses, range, BINS);
    let shares: Vec<f64> = counts.iter().map(|count| 100.0 * count / losses.len() as f64).collect();
    let tallest = shares.iter().copied().fold(0.0, f64::max);
    Pane::new(money.axis("The distribution of losses"), Across::Numbers("Loss; a gain is negative"), "% of curves")
        .marks([
            Mark::new(Shape::Bars, "Curves", Ink::Muted, shares).at(middles).unlisted(),
            Mark::new(Shape::Line, "1-in-200", Ink::Warning, [0.0, tallest]).at([THOUSAND * capital.loss_99_5; 2]),
        ])
}
