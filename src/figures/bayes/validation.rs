//! Each realised move against the envelope that was fitted before it.

use super::latent::Latent;
use crate::bayes::{Contender, FIRST_FIT_MONTHS, MONTHS_BETWEEN_FITS, Score, Tested, Walk};
use crate::curve::Tenor;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Stat, Table};
use crate::report::{Analysis, Entrant, Report};
use crate::settings::Outcome;
use crate::settings::keys::{MONTHS, TESTED, VOLATILITY};
use crate::words;

pub const SPEC: Spec = Spec::new("validation", "The envelope, walked forward", |a| Box::pin(build(a)))
    .moved_by(&[VOLATILITY.key, MONTHS.key])
    .own_controls(&[TESTED.key])
    .printed_by(Report::Validate, 2);

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let latent = Latent::of(analysis).await?;
    let walk = analysis.walk().await?;
    let entrants = analysis.entrants().await?;
    let chosen = Some(Contender::Latent(analysis.outlook()?.value));
    let Some(own) = entrants.iter().find(|entrant| entrant.contender == chosen) else {
        let why = format!(
            "The test needs {FIRST_FIT_MONTHS} months to make its first fit, and then a whole horizon to test it on. \
             A long horizon needs more. Start earlier, or load a longer history."
        );
        return Ok(latent.figure("There is no walk-forward test: the history is too short".into(), why));
    };
    let tenors = &latent.sample.tenors;
    let place = analysis.picked_tenor(TESTED)?.value;
    let score = own.score;
    let title = format!(
        "Walked forward, {} of moves broke the 99% envelope, counting each tenor apart",
        words::percent(score.outside_99, 1)
    );
    let horizons = walk.independent_horizons();
    let caption = format!(
        "Once there are {FIRST_FIT_MONTHS} months, and enough of them at every tenor, the model is refitted every \
         {MONTHS_BETWEEN_FITS} months on earlier data alone, without any views, and held against the moves that start \
         next. The first of those ended in {}. A sound envelope is broken 1% of the time. But the moves overlap and \
         the tenors move together, so this record holds only {}: it can expose a bad model, and cannot prove a \
         1-in-200. Quantile loss charges for width as well as for breaks, and lower is better.",
        own.tested.iter().flatten().map(|test| test.end).min().map_or_default(words::month),
        words::plural(horizons, "independent period")
    );
    let stats = [
        Stat::new(
            "Breaks found",
            words::count(score.breaches),
            format!(
                "of {} at all tenors; {}",
                words::plural(score.moves, "move"),
                words::plural(score.episodes, "episode")
            ),
        ),
        Stat::new("Breaks expected", words::fixed(score.moves as f64 / 100.0, 1), "of a sound envelope"),
        Stat::new(
            "Independent periods",
            words::count(horizons),
            format!("of {} each", words::plural(latent.sample.horizon.months, "month")),
        ),
    ];
    let all_tenors = Table::new("Every tenor's moves together").text("Envelope", entrants.iter().map(|own| own.label));
    Ok(latent
        .figure(title, caption)
        .stats(stats)
        .chart(Chart::default().row(260.0, [pane(&entrants, own, place, tenors[place])]))
        .show(with_scores(all_tenors, &entrants.iter().map(|entrant| entrant.score).collect::<Vec<_>>()))
        .fold(by_tenor(&walk, &entrants, tenors))
        .fold(moves(&own.tested[place], tenors[place])))
}

fn pane(entrants: &[Entrant], own: &Entrant, place: usize, tenor: Tenor) -> Pane {
    let ends = |tested: &[Tested]| tested.iter().map(|test| test.end).collect::<Vec<_>>();
    let tested = &own.tested[place];
    let band = Mark::band("99% envelope", Ink::Accent, tested.iter().map(|test| test.central_99)).on(ends(tested));
    let mut pane =
        Pane::new(format!("The {tenor} yield's move, by the date it ended"), Across::Dates, "bp").marks([band]);
    for (key, shape, ink) in [("classical", Shape::Thin, Ink::Accent), ("solvency_2027", Shape::Dotted, Ink::Contrast)]
    {
        let Some(rival) = entrants.iter().find(|entrant| entrant.key == key) else { continue };
        let tested = &rival.tested[place];
        let (low, high): (Vec<f64>, Vec<f64>) =
            tested.iter().map(|test| (test.central_99.low, test.central_99.high)).unzip();
        pane = pane.marks([low, high].map(|side| Mark::new(shape, rival.label, ink, side).on(ends(tested))));
    }
    let broken: Vec<Tested> = tested.iter().copied().filter(Tested::is_breach).collect();
    let realised = |shape, name, ink, tested: &[Tested]| {
        Mark::new(shape, name, ink, tested.iter().map(|test| test.bp)).on(ends(tested))
    };
    pane.marks([realised(Shape::Line, "What happened", Ink::Strong, tested)])
        .marks((!broken.is_empty()).then(|| realised(Shape::Points, "Broke the envelope", Ink::Warning, &broken)))
}

fn with_scores(table: Table, scores: &[Score]) -> Table {
    table
        .counts("Moves", scores.iter().map(|score| score.moves))
        .numbers(
            "Outside 95%, %",
            1,
            scores.iter().map(|score| score.outside_95.map_or(f64::NAN, |share| 100.0 * share)),
        )
        .numbers("Outside 99%, %", 1, scores.iter().map(|score| 100.0 * score.outside_99))
        .counts("Episodes", scores.iter().map(|score| score.episodes))
        .numbers("Quantile loss, bp", 2, scores.iter().map(|score| score.quantile_loss))
}

fn by_tenor(walk: &Walk, entrants: &[Entrant], tenors: &[Tenor]) -> Table {
    let mut rows: (Vec<Tenor>, Vec<&str>, Vec<Score>) = Default::default();
    for (place, &tenor) in tenors.iter().enumerate() {
        rows.extend(entrants.iter().filter_map(|own| Some((tenor, own.label, walk.score(&own.tested[place])?))));
    }
    let (tenors, labels, scores) = rows;
    with_scores(Table::new("One tenor at a time").text("Tenor", tenors).text("Envelope", labels), &scores)
}

fn moves(tested: &[Tested], tenor: Tenor) -> Table {
    Table::new(format!("The {tenor} yield's moves, bp"))
        .dates("Ends", tested.iter().map(|test| test.end))
        .numbers("Move", 0, tested.iter().map(|test| test.bp))
        .numbers("Envelope, down", 0, tested.iter().map(|test| test.central_99.low))
        .numbers("Envelope, up", 0, tested.iter().map(|test| test.central_99.high))
}
