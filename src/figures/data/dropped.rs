use crate::curve::{Fault, Suspect};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::report::Analysis;
use crate::{Result, words};

pub const SPEC: Spec = Spec::new("dropped", "Rows that were dropped", |a| Box::pin(async { build(a) }))
    .panel()
    .moved_by(&["from", "to", "tenors", "gaps", "suspects"]);

fn build(analysis: &Analysis) -> Result<Figure> {
    let (data, curves, changes) = (&analysis.study.data, analysis.curves()?, analysis.changes()?);
    let (dropped, skipped) = (curves.dropped, changes.skipped);
    let while_reading =
        data.source.dropped_rows.iter().map(|(reason, count)| (format!("While reading: {reason}"), *count));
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
    let reasons: Vec<(String, usize)> =
        while_reading.chain(afterwards.map(|(reason, count)| (reason.into(), count))).filter(|row| row.1 > 0).collect();
    let title = format!(
        "{} give {}",
        words::plural(data.panel.dates().len(), "date"),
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
        .text("Reason", reasons.iter().map(|row| &row.0))
        .counts("Rows", reasons.iter().map(|row| row.1));
    let figure = Figure::new(title, caption, phrases::basis(&changes)).show(table);
    let suspects = analysis.suspects();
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
