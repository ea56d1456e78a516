//! Applies the user's corrections to the series that they name.

use super::dated::Located;
use crate::read::Correction;
use crate::read::label::Yield;
use crate::{Error, Result, words};

pub fn correct(tables: &mut [Located], corrections: &[Correction]) -> Result<()> {
    for correction in corrections {
        let mut is_found = false;
        for Located { origin, table, .. } in tables.iter_mut() {
            for series in &mut table.series {
                if !correction.is_of(&series.label) && !correction.is_of(&series.label_in(origin)) {
                    continue;
                }
                is_found = true;
                series.unit = correction.unit.or(series.unit);
                if correction.skips {
                    series.meaning = Err("it was set to be skipped".into());
                } else if let Some(tenor) = correction.tenor {
                    let as_labelled = series.meaning.clone().unwrap_or(Yield::at(tenor));
                    series.meaning = Ok(Yield { tenor, ..as_labelled });
                    series.is_placed = true;
                }
            }
        }
        if !is_found {
            let labels = tables.iter().flat_map(|located| &located.table.series).map(|series| &series.label);
            let labels = words::list(labels.map(|label| words::quoted(label)));
            return Err(Error::NoSuchColumn { label: correction.label.clone(), labels });
        }
    }
    Ok(())
}
