//! Results as CSV. Lines that start with `#` say how to reproduce them.

use crate::bayes::Posterior;
use crate::curve::{Panel, Tenor};
use crate::figures::{Cells, Table};
use crate::pca::Scores;
use crate::portfolio::{Field, Portfolio};
use crate::report::{feature_name, residual_name};
use csv::{Writer, WriterBuilder};
use std::fmt::Write as _;
use std::io::{self, Write};

/// Rows of cells, under lines of comment.
pub(super) struct Rows<'a> {
    writer: Writer<&'a mut dyn Write>,
    /// Reused for each number.
    digits: String,
}

impl<'a> Rows<'a> {
    /// With no comma or semicolon, a spreadsheet keeps each comment in one cell, which its `#` makes harmless.
    pub fn under(comments: &[String], out: &'a mut dyn Write) -> io::Result<Self> {
        for line in comments {
            writeln!(out, "# {}", line.replace(", ", " · ").replace("; ", " · ").replace([',', ';'], ""))?;
        }
        // With a comment mark, the writer quotes the cells that hold it.
        Ok(Self { writer: WriterBuilder::new().comment(Some(b'#')).from_writer(out), digits: String::new() })
    }

    /// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Where cells are split
    /// at semicolons or tabs, what follows one is such a start too.
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        let is_formula = |piece: &str| piece.trim_start().starts_with(['=', '+', '-', '@']);
        let pieces =
            text.split_inclusive([';', '\t']).flat_map(|piece| [if is_formula(piece) { "'" } else { "" }, piece]);
        Ok(self.writer.write_field(pieces.collect::<String>())?)
    }

    /// NaN is an empty cell.
    pub fn number(&mut self, value: f64) -> io::Result<()> {
        self.digits.clear();
        if value.is_finite() {
            write!(self.digits, "{value}").expect("a string takes any text");
        }
        Ok(self.writer.write_field(&self.digits)?)
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    pub fn header(&mut self, labels: impl IntoIterator<Item = impl ToString>) -> io::Result<()> {
        labels.into_iter().try_for_each(|label| self.text(&label.to_string()))?;
        self.end_row()
    }

    /// A name, and then numbers.
    pub fn row(&mut self, name: &str, values: impl IntoIterator<Item = f64>) -> io::Result<()> {
        self.text(name)?;
        values.into_iter().try_for_each(|value| self.number(value))?;
        self.end_row()
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// One after another, each under its name.
pub fn tables_csv(heading: &[String], tables: &[Table], out: &mut dyn Write) -> io::Result<()> {
    Rows::under(heading, out)?.finish()?;
    for (index, table) in tables.iter().enumerate() {
        writeln!(out, "{}# {}", if index == 0 { "" } else { "\n" }, table.name.replace(',', ";"))?;
        let mut rows = Rows::under(&[], out)?;
        rows.header(table.columns.iter().map(|column| &column.label))?;
        for row in 0..table.rows() {
            table.columns.iter().try_for_each(|column| match &column.cells {
                Cells::Numbers { values, .. } => rows.number(values[row]),
                cells => rows.text(&cells.shown(row)),
            })?;
            rows.end_row()?;
        }
        rows.finish()?;
    }
    Ok(())
}

/// The chain, the draw, then one column a quantity.
pub fn draws_csv(heading: &[String], posterior: &Posterior, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = Rows::under(heading, out)?;
    rows.header(["chain", "draw"].into_iter().chain(posterior.quantities.iter().map(|quantity| quantity.name())))?;
    for row in 0..posterior.chains * posterior.draws {
        let draw = (row % posterior.draws + 1) as f64;
        let values = posterior.quantities.iter().map(|quantity| quantity.draws[row]);
        rows.row(&(row / posterior.draws + 1).to_string(), [draw].into_iter().chain(values))?;
    }
    rows.finish()
}

/// `date,3M,1Y,...` in percent, oldest first, with an empty cell where there is no value.
pub fn panel_csv(panel: &Panel, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = Rows::under(&[], out)?;
    rows.header(["date".into()].into_iter().chain(panel.tenors().iter().map(ToString::to_string)))?;
    for (date, yields) in panel.dates().iter().zip(panel.rows()) {
        rows.row(&date.to_string(), yields.iter().copied())?;
    }
    rows.finish()
}

/// A row a change, with no comments, so that any tool reads it as it is.
pub fn scores_csv(scores: &Scores, tenors: &[Tenor], out: &mut dyn Write) -> io::Result<()> {
    let mut rows = Rows::under(&[], out)?;
    let names = (0..scores.by_factor.len()).map(feature_name).chain(tenors.iter().copied().map(residual_name));
    rows.header(["date".into()].into_iter().chain(names).chain(["fitted_to".into()]))?;
    for (row, (date, fitted_to)) in scores.dates.iter().zip(&scores.fitted_to).enumerate() {
        rows.text(&date.to_string())?;
        scores.by_factor.iter().chain(&scores.residuals).try_for_each(|column| rows.number(column[row]))?;
        rows.text(&fitted_to.to_string())?;
        rows.end_row()?;
    }
    rows.finish()
}

/// The clean table of positions, which reads back to the same lines.
pub fn positions_csv(portfolio: &Portfolio, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = Rows::under(&[], out)?;
    rows.header(Field::ALL.map(Field::label))?;
    for line in &portfolio.lines {
        for text in Field::ALL.map(|field| field.of(line)) {
            match text.parse::<f64>() {
                Ok(number) if number < 0.0 => rows.number(number)?,
                _ => rows.text(&text)?,
            }
        }
        rows.end_row()?;
    }
    rows.finish()
}
