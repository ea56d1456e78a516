//! What was read, and what was left out.

use crate::figures::{Action, Download, Figure, Spec, Stat, Table};
use crate::report::Analysis;
use crate::settings::Outcome;
use crate::words;

pub const SPEC: Spec = Spec::new("source", "What was read", |a| Box::pin(async { build(a) })).panel();

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let panel = analysis.study.panel();
    let source = &analysis.study.source;
    let dates = panel.dates();
    let tenors = panel.tenors();
    let stats = [
        Stat::new("Dates", words::count(dates.len()), words::span(panel.first_date(), panel.last_date())),
        Stat::new("Tenors", words::count(tenors.len()), format!("{} to {}", tenors[0], tenors[tenors.len() - 1])),
    ];
    let sentences: Vec<&str> = [&source.description].into_iter().chain(&source.notes).map(String::as_str).collect();
    let figure =
        Figure::new(source.title(), sentences.join(" ").trim(), format!("Fingerprint {}.", analysis.study.fingerprint))
            .stats(stats)
            .button("Download the clean table", Action::Download(Download::CleanTable));
    let left_out = Table::new("Columns left out")
        .text("Column", source.left_out.iter().map(|(label, _)| label))
        .text("Why", source.left_out.iter().map(|(_, why)| why));
    Ok(match left_out.rows() {
        0 => figure,
        1..=12 => figure.show(left_out),
        count => figure.fold(left_out).fold_label(format!("{count} columns left out")),
    })
}
