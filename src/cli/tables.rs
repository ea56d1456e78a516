//! The page's figures as plain text.

use crate::figures::{Figure, Printed, Spec};
use crate::read::Dataset;
use crate::report::{Analysis, Report};
use crate::{Result, words};
use std::fmt::Write;

pub fn data_line(data: &Dataset) -> String {
    let dates = data.panel.dates();
    format!("Data: {}, {} to {}.", data.source.name, words::day(dates[0]), words::day(dates[dates.len() - 1]))
}

pub async fn tables(analysis: &Analysis<'_>, report: Report) -> Result<String> {
    // Each figure, and how many of its tables to print: the later ones are long series.
    let figures: &[(&str, usize)] = match report {
        Report::Data => &[],
        Report::Pca => {
            &[("loadings", 1), ("scree", 1), ("shocks", 0), ("reconstruction", 1), ("dv01", 2), ("exposure", 1)]
        }
        Report::Risk => &[("ticket", 3), ("backtest", 1), ("scenarios", 3), ("rolling", 0), ("rich-cheap", 2)],
        Report::Bayes => {
            &[("headline", 1), ("stresses", 3), ("posterior-variances", 1), ("posterior-loadings", 1), ("checks", 1)]
        }
    };
    let mut text = format!("{}\n\n", data_line(&analysis.study.data));
    let mut last_basis = String::new();
    for &(name, count) in figures {
        let figure: Figure = (Spec::named(name)?.1.build)(analysis).await?;
        writeln!(text, "{}", figure.text.title).ok();
        if figure.text.basis != last_basis {
            last_basis.clone_from(&figure.text.basis);
            writeln!(text, "{last_basis}").ok();
        }
        for stat in &figure.text.stats {
            writeln!(text, "  {}: {} ({})", stat.label, stat.value, stat.detail).ok();
        }
        text.extend(figure.into_tables().iter().take(count).map(|table| aligned(&table.printed())));
        text.push('\n');
    }
    Ok(text)
}

fn aligned(table: &Printed) -> String {
    let labels: Vec<String> = table.labels.iter().map(|label| label.0.clone()).collect();
    let rows = || [&labels].into_iter().chain(&table.rows);
    let widths: Vec<usize> =
        (0..labels.len()).map(|i| rows().map(|row| row[i].chars().count()).max().unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).zip(&table.labels);
        let padded = cells.map(
            |((cell, &width), label)| if label.1 { format!("  {cell:>width$}") } else { format!("  {cell:<width$}") },
        );
        format!("{}\n", padded.collect::<String>().trim_end())
    };
    format!("\n  {}\n{}", table.name, rows().map(line).collect::<String>())
}
