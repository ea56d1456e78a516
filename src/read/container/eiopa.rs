//! EIOPA's monthly workbooks of risk-free rates, which hold one date: maturities run down, and countries across.

use crate::curve::Currency;
use crate::read::grid::{Grid, Oriented};
use crate::{Error, Result};

/// The sheets of rates, and what each adds to a country's name. The sheets of shocks hold stale formulas.
const SHEETS: [(&str, &str); 2] = [("RFR_spot_no_VA", ""), ("RFR_spot_with_VA", " with VA")];
const NAMES_ROW: usize = 1;
/// Of codes like `EUR_30_06_2022_SWP_LLP_20`.
const CODES_ROW: usize = 2;
const MATURITIES_COLUMN: usize = 1;

struct Country<'a> {
    name: String,
    sheet: Oriented<'a>,
    column: usize,
}

/// The chosen country's curve as a table of one row. Any other workbook is left as it is.
pub fn turned<'a>(grids: Vec<Grid<'a>>, chosen: Option<&str>) -> Result<Vec<Grid<'a>>> {
    let countries = countries(&grids);
    let names: Vec<String> = countries.iter().map(|country| country.name.clone()).collect();
    let country = match (chosen, &countries[..]) {
        (_, []) => return Ok(grids),
        (None, [only]) => only,
        (None, _) => return Err(Error::CurveInDoubt { cause: "The workbook has many countries.".into(), names }),
        (Some(name), _) => match countries.iter().find(|country| country.name.eq_ignore_ascii_case(name.trim())) {
            Some(country) => country,
            None => return Err(Error::NoSuchCurve { name: name.into(), names }),
        },
    };
    let mut grid = table(country)?;
    grid.sheet = Some(country.name.clone());
    grid.other_curves = names;
    Ok(vec![grid])
}

fn countries<'a>(grids: &'a [Grid]) -> Vec<Country<'a>> {
    let mut countries = Vec::new();
    for (sheet_name, suffix) in SHEETS {
        let Some(grid) = grids.iter().find(|grid| grid.sheet.as_deref() == Some(sheet_name)) else { continue };
        let sheet = Oriented { grid, transposed: false };
        for column in (0..sheet.width()).filter(|&column| sheet.cell(CODES_ROW, column).split('_').count() > 4) {
            countries.push(Country { name: format!("{}{suffix}", sheet.cell(NAMES_ROW, column)), sheet, column });
        }
    }
    countries
}

fn table(Country { sheet, column, .. }: &Country) -> Result<Grid<'static>> {
    let code: Vec<&str> = sheet.cell(CODES_ROW, *column).split('_').collect();
    // A currency's code starts with its country's.
    let country = if code[0] == "UK" { "GB" } else { code[0] };
    let currency = Currency::all().find(|currency| currency.code().starts_with(country)).map_or("", Currency::code);
    let rows = || (0..sheet.height()).filter(|&row| sheet.cell(row, MATURITIES_COLUMN).parse::<u8>().is_ok());
    let lines: [Vec<String>; 3] = [
        vec![format!("EIOPA {currency} spot rates, in decimals")],
        ["Date".into()]
            .into_iter()
            .chain(rows().map(|row| format!("{}Y", sheet.cell(row, MATURITIES_COLUMN))))
            .collect(),
        [format!("{}-{}-{}", code[3], code[2], code[1])]
            .into_iter()
            .chain(rows().map(|row| sheet.cell(row, *column).into()))
            .collect(),
    ];
    let mut grid = Grid::default();
    for line in lines {
        grid.start_line()?;
        line.iter().enumerate().try_for_each(|(place, cell)| grid.put(place, cell))?;
    }
    Ok(grid)
}
