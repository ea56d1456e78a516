//! Results as CSV. Lines that start with `#` say how to reproduce them.

use crate::Notice;
use crate::bayes::Posterior;
use crate::figures::{Cells, Table};
use crate::report::{Analysis, VERSION};
use crate::settings::Query;
use std::io::{self, Write};

/// What reproduces a result: the version, the data and the settings. The user's own text in it is escaped.
pub fn provenance(analysis: &Analysis) -> Vec<String> {
    let mut data = Query::default();
    data.set("data", &analysis.study.fingerprint);
    data.set("file", &analysis.study.data.source.name);
    vec![
        format!("Eigencurve {VERSION}"),
        data.escaped(),
        format!("settings: {}", analysis.reproducing_query().escaped()),
    ]
}

/// The lines above a file's table: its provenance, and each caveat. With no comma or semicolon, a spreadsheet keeps
/// each line in one cell, which its `#` makes harmless.
pub fn heading<'a>(analysis: &Analysis, caveats: impl IntoIterator<Item = &'a Notice>) -> Vec<String> {
    let one_cell = |text: &str| text.replace(", ", " · ").replace("; ", " · ").replace([',', ';'], "");
    let caveats = caveats.into_iter().map(|caveat| format!("note: {}", one_cell(&caveat.text)));
    provenance(analysis).into_iter().chain(caveats).collect()
}

pub(super) fn comments(lines: &[String], out: &mut dyn Write) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(out, "# {}", line.replace(',', ";")))
}

/// One after another, each under its name.
pub fn tables_csv(provenance: &[String], tables: &[Table], out: &mut dyn Write) -> io::Result<()> {
    comments(provenance, out)?;
    for (index, table) in tables.iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"\n" })?;
        comments(std::slice::from_ref(&table.name), out)?;
        writeln!(out, "{}", table.columns.iter().map(|column| text_cell(&column.0)).collect::<Vec<_>>().join(","))?;
        for row in 0..table.rows() {
            let cell = |(_, cells): &(String, Cells)| match cells {
                Cells::Numbers(values, _) if values[row].is_finite() => values[row].to_string(),
                Cells::Numbers(..) => String::new(),
                _ => text_cell(&cells.shown(row)),
            };
            writeln!(out, "{}", table.columns.iter().map(cell).collect::<Vec<_>>().join(","))?;
        }
    }
    Ok(())
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn text_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    match text.contains([',', ';', '"', '#', '\t', '\n', '\r']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}

/// The chain, the draw, then one column a quantity.
pub fn draws_csv(heading: &[String], posterior: &Posterior, out: &mut dyn Write) -> io::Result<()> {
    comments(heading, out)?;
    writeln!(out, "chain,draw,{}", crate::words::commas(posterior.quantities.iter().map(|quantity| &quantity.name)))?;
    for row in 0..posterior.chains * posterior.draws {
        write!(out, "{},{}", row / posterior.draws + 1, row % posterior.draws + 1)?;
        posterior.quantities.iter().try_for_each(|quantity| write!(out, ",{}", quantity.draws[row]))?;
        writeln!(out)?;
    }
    Ok(())
}
