//! The rows that give no change, by reason.

use crate::curve::{Fault, Suspect};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::report::Analysis;
use crate::settings::Outcome;
use crate::settings::keys::{FROM, GAPS, SUSPECTS, TENORS, TO};
use crate::words;

pub const SPEC: Spec = Spec::new("dropped", "Rows that were dropped", |a| Box::pin(async { build(a) }))
    .panel()
    .moved_by(&[FROM.key, TO.key, TENORS.key, GAPS.key, SUSPECTS.key]);

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let study = analysis.study;
    let curves = analysis.curves()?;
    let changes = analysis.changes()?;
    let dropped = curves.dropped;
    let skipped = changes.skipped;
    let while_reading =
        study.source.dropped_rows.iter().map(|(reason, count)| (format!("While reading: {reason}"), *count));
    let afterwards = [
        ("Outside the chosen dates", dropped.outside_dates),
        ("No value at any chosen tenor, once suspects are out", dropped.empty),
        ("The same as the row before, at every tenor", dropped.repeated),
        ("Not the last of its week, month or longer period", skipped.inside_period),
        ("The first curve, with none before it", 1),
        ("A tenor is missing at one end of the change", skipped.incomplete),
        ("Too long after the curve before", skipped.too_far_apart),
        ("No change at any tenor", skipped.unchanged),
    ];
    let reasons: Vec<(String, usize)> = while_reading
        .chain(afterwards.map(|(reason, count)| (reason.into(), count)))
        .filter(|&(_, count)| count > 0)
        .collect();
    let title = format!(
        "{} give {}",
        words::plural(study.panel().dates().len(), "date"),
        words::plural(changes.count(), "change")
    );
    let mut caption = String::from(
        "A change is kept only between two neighbouring curves: bridging a long gap would pass off years as one move.",
    );
    if dropped.stale_cells > 0 {
        caption += &format!(
            " {} counted as missing, since a tenor stayed exactly flat for 60 steps or more.",
            words::plural(dropped.stale_cells, "cell")
        );
    }
    let table = Table::new("Rows that give no change")
        .text("Reason", reasons.iter().map(|(reason, _)| reason))
        .counts("Rows", reasons.iter().map(|&(_, count)| count));
    let figure = Figure::new(title, caption, phrases::basis(&changes)).show(table);
    let suspects = curves.suspects();
    let why = |suspect: &Suspect| match suspect.fault {
        Fault::BadPrint => "It jumps, and does not stay",
        Fault::ZeroRow => "Its row is zero at every tenor",
        Fault::StrayRow => "Its row quotes under half the usual tenors",
    };
    let listed = Table::new("Suspect yields")
        .dates("Date", suspects.iter().map(|suspect| suspect.date))
        .text("Tenor", suspects.iter().map(|suspect| suspect.tenor))
        .text("As written", suspects.iter().map(|suspect| words::exact(analysis.as_written(suspect.percent))))
        .text("Why", suspects.iter().map(why));
    Ok(if suspects.is_empty() { figure } else { figure.fold(listed).fold_label("The suspect yields") })
}
