//! The scores that could have been known at the time, against those of the whole sample's fit.

use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period};
use crate::figures::{Action, Download, Figure, Spec, Stat, Table};
use crate::math::{column, largest};
use crate::pca::History;
use crate::report::{Analysis, Part, feature_name};
use crate::settings::Outcome;
use crate::settings::keys::{HISTORY, STEP, WINDOW};
use crate::words;

pub const SPEC: Spec = Spec::new("scores", "Scores without look-ahead", |a| Box::pin(build(a)))
    .moved_by(&[WINDOW.key, STEP.key])
    .own_controls(&[HISTORY.key]);

const MOST_PANES: usize = 3;
const MOST_DOTS: usize = 250;
/// In standard deviations. The few scores beyond it would squash the rest.
const REACH: f64 = 4.0;

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let whole = analysis.fit()?;
    let (inputs, scores) = match async { Ok((analysis.score_inputs()?, analysis.scores().await?)) }.await {
        Ok(found) => found,
        // The rest of the tab has a use for a short sample.
        Err(why) => {
            let caption = "A score needs a window of earlier changes to fit the factors on.";
            return Ok(Figure::new("There are no point-in-time scores yet".into(), caption, String::new()).warn([why]));
        }
    };
    let changes = &inputs.changes;
    let windows = inputs.windows;
    let noun = Period::of(changes).noun;
    let count = scores.by_factor.len().min(whole.factors().len());
    let unscaled = whole.components.scores(&changes.values, count);
    let with_hindsight: Vec<Vec<f64>> = (0..count)
        .map(|k| {
            column(&unscaled, k)[windows.length..]
                .iter()
                .map(|score| score / whole.components.variances[k].sqrt())
                .collect()
        })
        .collect();
    let opposed = |k: usize| {
        let pairs = scores.by_factor[k].iter().zip(&with_hindsight[k]);
        pairs.filter(|(then, later)| *then * *later < 0.0).count() as f64 / scores.dates.len() as f64
    };
    let name = |k: usize| words::capitalised(&feature_name(k)).replace("Pc", "PC");
    let worst = largest((0..count).map(opposed));
    let title = format!(
        "Knowing only the past, the {} score has the opposite sign on {} of {noun}s",
        phrases::lower(&name(worst)),
        words::percent(opposed(worst), 0)
    );
    let past = match windows.history {
        History::All => "all earlier changes".into(),
        History::Window => format!("the {} before", words::plural(windows.length, "change")),
    };
    let caption = format!(
        "A score says how much of a factor one {noun}'s move held, in standard deviations. Each comes here from a fit \
         to {past}, redone every {}, so it can be a feature in a forecasting model. The whole sample's fit, which the \
         figures above use, has seen the future. The dots set one against the other for a spread of {noun}s: off the \
         line, hindsight changed the score.",
        words::plural(windows.step, noun)
    );
    let stride = scores.dates.len().div_ceil(MOST_DOTS);
    let panes = (0..count.min(MOST_PANES)).map(|k| {
        let pairs = with_hindsight[k].iter().zip(&scores.by_factor[k]).step_by(stride);
        let (later, then): (Vec<f64>, Vec<f64>) =
            pairs.filter(|(later, then)| later.abs().max(then.abs()) < REACH).unzip();
        Pane::new(name(k), Across::Numbers("With hindsight"), "As known then").marks([
            Mark::new(Shape::Dotted, "No difference", Ink::Muted, [-REACH, REACH]).at([-REACH, REACH]),
            Mark::new(Shape::Points, name(k), Ink::Factor(k), then).at(later).unlisted(),
        ])
    });
    let stats = (0..count).map(|k| {
        Stat::new(name(k), words::percent(opposed(k), 1), format!("of {noun}s differ in sign")).ink(Ink::Factor(k))
    });
    let mut table = Table::new("Scores, in standard deviations").dates("Date", scores.dates.clone());
    for (k, later) in with_hindsight.iter().enumerate() {
        table = table.numbers(name(k), 3, scores.by_factor[k].clone()).numbers(
            format!("{}, with hindsight", name(k)),
            3,
            later.clone(),
        );
    }
    let notes: Vec<String> =
        analysis.notes(&[Part::Scores]).into_iter().map(|note| format!(" {}", note.text)).collect();
    Ok(Figure::new(title, caption, phrases::basis(changes) + &notes.concat())
        .stats(stats)
        .chart(Chart::default().row_on_one_scale(190.0, panes))
        .button("Download the scores", Action::Download(Download::Scores))
        .fold(table.dates("Fitted to", scores.fitted_to.clone())))
}
