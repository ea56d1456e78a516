//! Every table in one Excel workbook.

use super::Provenance;
use crate::figures::{Cells, Column, Spec, Table};
use crate::report::{Analysis, Part};
use crate::settings::{Notice, Outcome};
use rust_xlsxwriter::{ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError};
use serde::{Deserialize, Serialize};

/// A workbook's contents. The page gathers them in one worker and writes them in another, which it loads on demand.
#[derive(Serialize, Deserialize)]
pub struct Sheets {
    sheets: Vec<Sheet>,
}

#[derive(Serialize, Deserialize)]
struct Sheet {
    name: String,
    lines: Vec<String>,
    tables: Vec<Table>,
}

impl Sheets {
    /// A figure that cannot be computed gets a sheet that says why.
    pub async fn gather(analysis: &Analysis<'_>) -> Self {
        let mut about = Provenance::of(analysis, &Part::ALL).lines().to_vec();
        about.push(analysis.study.source.title());
        about.extend(analysis.notes(&Part::ALL).into_iter().map(|note| note.text));
        let mut sheets = vec![Sheet { name: "about".into(), lines: about, tables: Vec::new() }];
        for spec in Spec::all() {
            sheets.push(match (spec.build)(analysis).await {
                Ok(figure) if figure.is_absent() => continue,
                Ok(figure) => {
                    let mut lines = vec![figure.text.title.clone(), figure.text.basis.clone()];
                    lines.extend(figure.text.warnings.iter().map(|warning| warning.text.clone()));
                    Sheet { name: spec.name.into(), lines, tables: figure.into_tables() }
                }
                Err(error) => Sheet { name: spec.name.into(), lines: vec![error.text], tables: Vec::new() },
            });
        }
        Self { sheets }
    }

    /// Text is written as strings, which Excel never runs as formulas.
    pub fn workbook(&self) -> Outcome<Vec<u8>> {
        let mut workbook = Workbook::new();
        let written = self.sheets.iter().try_for_each(|sheet| sheet.write(workbook.add_worksheet()));
        written
            .and_then(|()| workbook.save_to_buffer())
            .map_err(|error| Notice::new(format!("The workbook could not be written: {error}")))
    }
}

impl Sheet {
    fn write(&self, sheet: &mut Worksheet) -> Result<(), XlsxError> {
        let bold = Format::new().set_bold();
        sheet.set_name(&self.name)?.set_column_range_width(0, 48, 16)?;
        for (row, line) in (0..).zip(&self.lines) {
            sheet.write_string(row, 0, line)?;
        }
        let mut top = self.lines.len() as u32 + 1;
        for table in &self.tables {
            sheet.write_string_with_format(top, 0, &table.name, &bold)?;
            for (column, Column { label, cells }) in (0..).zip(&table.columns) {
                let side = if cells.are_numbers() { FormatAlign::Right } else { FormatAlign::Left };
                sheet.write_string_with_format(
                    top + 1,
                    column,
                    label,
                    &bold.clone().set_align(side).set_text_wrap(),
                )?;
                write_cells(sheet, top + 2, column, cells)?;
            }
            top += table.rows() as u32 + 3;
        }
        Ok(())
    }
}

fn write_cells(sheet: &mut Worksheet, top: u32, column: u16, cells: &Cells) -> Result<(), XlsxError> {
    match cells {
        Cells::Text(texts) => {
            (top..).zip(texts).try_for_each(|(row, text)| sheet.write_string(row, column, text).map(drop))
        }
        Cells::Dates(dates) => {
            let format = Format::new().set_num_format("yyyy-mm-dd").set_align(FormatAlign::Left);
            (top..).zip(dates).try_for_each(|(row, date)| {
                match ExcelDateTime::from_ymd(date.year() as u16, date.month() as u8, date.day() as u8) {
                    Ok(date) => sheet.write_datetime_with_format(row, column, date, &format).map(drop),
                    // Excel's calendar starts in 1900.
                    Err(_) => sheet.write_string(row, column, date.to_string()).map(drop),
                }
            })
        }
        Cells::Numbers { values, decimals } => {
            let format = Format::new().set_num_format(format!("#,##{:.decimals$}", 0.0));
            let mut finite = (top..).zip(values).filter(|(_, value)| value.is_finite());
            finite.try_for_each(|(row, &value)| sheet.write_number_with_format(row, column, value, &format).map(drop))
        }
    }
}
