//! Settles the order of day and month for a whole table.

use super::dated::{DatedTable, Row};
use crate::curve::Date;
use crate::read::DateOrder::{self, Dmy, Mdy};
use crate::{Error, Result, words};

pub struct Dates {
    /// One for each of the table's rows.
    pub dates: Vec<Date>,
    /// `None` if the spelling leaves no doubt.
    pub order: Option<DateOrder>,
    pub note: Option<String>,
}

fn name(order: DateOrder) -> &'static str {
    if order == Dmy { "day first" } else { "month first" }
}

impl DatedTable<'_> {
    pub fn dates(&self, chosen: Option<DateOrder>) -> Result<Dates> {
        self.check_year_is_last()?;
        let is_open = self.rows.iter().any(|row| row.date.order_is_open);
        let against = |order| self.rows.iter().find(|row| row.date.date(order).is_none());
        let (order, why) = match (chosen, is_open.then(|| (against(Dmy), against(Mdy)))) {
            (_, None) => (Dmy, String::new()),
            (_, Some((Some(month_first), Some(day_first)))) => {
                return Err(Error::unreadable(format!(
                    "The dates are written both ways: {} has the day first and {} the month first. Make them agree.",
                    self.quote_date(day_first),
                    self.quote_date(month_first)
                )));
            }
            (Some(order), _) => match against(order) {
                None => (order, "as chosen".into()),
                Some(row) => {
                    let text = format!("{} is not a date with the {}.", self.quote_date(row), name(order));
                    return Err(Error::WrongDateOrder(text));
                }
            },
            (None, Some((Some(row), None))) => (Mdy, format!("as {} shows", self.quote_date(row))),
            (None, Some((None, Some(row)))) => (Dmy, format!("as {} shows", self.quote_date(row))),
            (None, Some((None, None))) => match self.rows.iter().find(|row| row.date.date(Dmy) != row.date.date(Mdy)) {
                Some(row) => return Err(self.ask(row)),
                None => (Dmy, "which here is the same as month first".into()),
            },
        };
        let dates = self.rows.iter().map(|row| row.date.date(order).expect("no row is against the order")).collect();
        let note = is_open.then(|| format!("The dates are read {}, {why}.", name(order)));
        Ok(Dates { dates, order: is_open.then_some(order), note })
    }

    pub fn date_order_is_in_doubt(&self) -> bool {
        matches!(self.dates(None), Err(Error::DateOrderInDoubt { .. }))
    }

    fn quote_date(&self, row: &Row) -> String {
        format!(
            "{} in {}",
            words::quoted(self.view.cell(row.index(), self.dates.index)),
            self.view.row_name(row.index())
        )
    }

    fn ask(&self, row: &Row) -> Error {
        Error::DateOrderInDoubt {
            example: self.quote_date(row),
            day_first: row.date.date(Dmy),
            month_first: row.date.date(Mdy),
        }
    }

    /// 24/01/15, 24/01/16 and 24/01/17 also read as one day in each of three years, and so do Jan-15, Jan-16, Jan-17.
    fn check_year_is_last(&self) -> Result<()> {
        let other: Option<Vec<Date>> = self.rows.iter().map(|row| row.date.with_year_first()).collect();
        let runs_in_order = other.is_some_and(|dates| dates.is_sorted() || dates.iter().rev().is_sorted());
        let lacks_days = self.rows.iter().all(|row| row.date.may_lack_its_year());
        let steps = || self.rows.windows(2).filter(|pair| pair[0].date != pair[1].date);
        let new_years = || steps().filter(|pair| pair[0].date.year != pair[1].date.year).count();
        if (runs_in_order || lacks_days) && 2 * new_years() > steps().count().max(2) {
            return Err(Error::unreadable(format!(
                "Dates such as {} do not show their year. Write the years with four digits.",
                self.quote_date(&self.rows[0])
            )));
        }
        Ok(())
    }
}
