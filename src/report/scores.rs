//! Point-in-time scores, and what `eigencurve scores` prints.

use super::factors::{STEPS, WINDOWS};
use super::study::ScoreInputs;
use super::{Analysis, Header, Noted, Report, Shared};
use crate::curve::{Date, Suspects, Tenor};
use crate::pca::{Scores, Windows};
use crate::settings::keys::{FREQ, HISTORY, MATRIX, STEP, SUSPECTS, WINDOW};
use crate::settings::{Notice, Outcome};
use crate::words;
use serde::Serialize;

/// The shortest window that the setting takes.
const LEAST_WINDOW: usize = 5;

/// Each change's factor scores, from a fit that ends before it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScoresReport {
    /// The data, the settings and the notes.
    #[serde(flatten)]
    pub header: Header,
    /// `level`, `slope`, `curvature`, `pc4` and so on. They go by rank, so that they do not change with the data.
    pub names: Vec<String>,
    /// When each change ends.
    pub dates: Vec<Date>,
    /// The last date of the fit that scored it.
    pub fitted_to: Vec<Date>,
    /// For each factor, each change's score in standard deviations.
    pub scores: Vec<Vec<f64>>,
    /// For each tenor, what the factors leave of each change.
    pub residuals_bp: Vec<Vec<f64>>,
}

/// A factor's name as a feature.
pub fn feature_name(factor: usize) -> String {
    ["level", "slope", "curvature"].get(factor).map_or(format!("pc{}", factor + 1), |&name| name.into())
}

pub fn residual_name(tenor: Tenor) -> String {
    format!("residual_{tenor}_bp")
}

impl Analysis<'_> {
    pub fn score_inputs(&self) -> Outcome<Noted<ScoreInputs>> {
        let inputs = (self.curves()?.value.clone(), self.value(FREQ));
        let changes = self.study.memos.settled.get(inputs, |(curves, frequency)| curves.settled_changes(*frequency))?;
        // The default never shrinks to fit, or more rows would change the earlier scores.
        let length = self.given(WINDOW).unwrap_or(changes.frequency().pick(WINDOWS));
        if length >= changes.count() {
            let half = (changes.count() / 2).max(LEAST_WINDOW);
            let text = format!(
                "Scores start after a window of {}, and these data have {}. Choose a shorter window.",
                words::plural(length, "change"),
                words::count(changes.count())
            );
            return Err(Notice::new(text).about(WINDOW.key).fix(format!("Use {half}"), WINDOW.to(half)));
        }
        let step = self.given(STEP).unwrap_or(changes.frequency().pick(STEPS));
        let windows = Windows { length, step, history: self.value(HISTORY) };
        let Noted { value: factors, mut notes } = self.factors_within(usize::MAX)?;
        let unscored = changes.skipped.incomplete + changes.skipped.too_far_apart;
        if unscored > 0 {
            let count = words::plural(unscored, "change");
            let text = format!("No score is given for {count} with a gap, since an estimate would use later data.");
            notes.push(Notice::new(text).into());
        }
        notes.extend(self.hindsight_note()?.map(Into::into));
        Ok(Noted { value: ScoreInputs { changes, windows, scaling: self.value(MATRIX), factors }, notes })
    }

    /// Cleaning is the one step that looks at later rows.
    fn hindsight_note(&self) -> Outcome<Option<Notice>> {
        let curves = self.curves()?;
        let is_dropped = self.value(SUSPECTS) == Suspects::Drop;
        let suspects = curves.suspects.iter().filter(|own| is_dropped && curves.panel.tenors().contains(&own.tenor));
        let count = suspects.count() + curves.dropped.stale_cells;
        let text = format!(
            "Later rows showed {} to be stale or misprinted, and they are left out. Scores made on those days would \
             have included them.",
            words::plural(count, "yield")
        );
        Ok((count > 0).then(|| Notice::new(text)))
    }

    pub async fn scores(&self) -> Outcome<Shared<Scores>> {
        let walk = async |ScoreInputs { changes, windows, scaling, factors }: &ScoreInputs| {
            let pause = async |done| self.workers.pause("Scoring", done).await;
            Ok(Scores::walk(changes, *windows, *scaling, *factors, pause).await?)
        };
        self.study.memos.scores.wait(self.score_inputs()?.value, walk).await
    }

    pub async fn scores_report(&self) -> Outcome<ScoresReport> {
        let scores = self.scores().await?;
        Ok(ScoresReport {
            header: self.header(Report::Scores).await?,
            names: (0..scores.by_factor.len()).map(feature_name).collect(),
            dates: scores.dates.clone(),
            fitted_to: scores.fitted_to.clone(),
            scores: scores.by_factor.clone(),
            residuals_bp: scores.residuals.clone(),
        })
    }
}
