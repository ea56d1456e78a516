//! The page's figures as plain text.

use crate::curve::Panel;
use crate::figures::{Printed, Spec};
use crate::read::Source;
use crate::report::{Analysis, Report};
use crate::settings::{Outcome, Tab};
use crate::words;

pub fn data_line(source: &Source, panel: &Panel) -> String {
    format!("Data: {}, {}.", source.title(), words::span(panel.first_date(), panel.last_date()))
}

pub async fn tables(analysis: &Analysis<'_>, report: Report) -> Outcome<String> {
    if report == Report::Value {
        analysis.needed_portfolio()?;
    }
    let mut specs: Vec<&Spec> = Spec::all().collect();
    // The risk report leads with the ticket.
    specs.sort_by_key(|spec| report == Report::Risk && spec.tab() != Tab::Hedge);
    let mut text = format!("{}\n\n", data_line(&analysis.study.source, analysis.study.panel()));
    let mut last_basis = String::new();
    for spec in specs {
        let Some((_, table_count)) = spec.printed_by.filter(|&(printer, _)| printer == report) else { continue };
        let figure = (spec.build)(analysis).await?;
        if figure.text.basis.is_empty() {
            // It only invites a portfolio.
            continue;
        }
        text += &format!("{}\n", figure.text.title);
        if figure.text.basis != last_basis {
            last_basis.clone_from(&figure.text.basis);
            text += &format!("{last_basis}\n");
        }
        text.extend(
            figure.text.stats.iter().map(|stat| format!("  {}: {} ({})\n", stat.label, stat.value, stat.detail)),
        );
        text.extend(figure.into_tables().iter().take(table_count).map(|table| aligned(&table.printed())));
        text.push('\n');
    }
    Ok(text)
}

fn aligned(table: &Printed) -> String {
    let rows = || [&table.labels].into_iter().chain(&table.rows);
    let width = |column: usize| rows().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table.labels.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&widths).zip(&table.holds_numbers).map(|((cell, &width), &is_number)| {
            if is_number { format!("  {cell:>width$}") } else { format!("  {cell:<width$}") }
        });
        format!("{}\n", padded.collect::<String>().trim_end())
    };
    format!("\n  {}\n{}", table.name, rows().map(line).collect::<String>())
}
