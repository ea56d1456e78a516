//! What holds for a whole table of positions: its decimal mark, scale, order of dates and unit of coupons.

use super::Answers;
use super::cells::{self, Time};
use super::header::{AMOUNTS, Header, TIMES};
use super::vocabulary::{self, Role};
use crate::number::{DecimalMark, Marking, Number};
use crate::portfolio::line::MAX_LINES;
use crate::read::{DateOrder, Words};
use crate::{Error, Result, words};

/// Coupons that all lie under this could be decimals, or could be the lowest of Japan's and Britain's.
const LOWEST_CERTAIN_COUPON: f64 = 0.2;

pub struct Conventions<'a> {
    pub header: Header<'a>,
    /// Those under the labels that hold anything.
    pub rows: Vec<usize>,
    pub time: usize,
    /// The years that a plain number there counts.
    pub period: f64,
    pub amounts: Vec<Amounts>,
    pub mark: DecimalMark,
    pub order: DateOrder,
    /// What turns an unmarked coupon into percent.
    pub coupon_scale: f64,
    pub notes: Vec<String>,
}

/// A column of amounts.
pub struct Amounts {
    pub column: usize,
    pub scale: f64,
    /// -1 where positive amounts are paid out.
    pub sign: f64,
}

impl<'a> Conventions<'a> {
    pub fn of(header: Header<'a>, file_name: &str, answers: &Answers) -> Result<Self> {
        let cells = header.cells;
        let is_filled = |row: &usize| (0..header.roles.len()).any(|column| !cells.cell(*row, column).is_empty());
        let rows: Vec<usize> = (header.row + 1..cells.height()).filter(is_filled).collect();
        // Totals and notes come to far fewer rows than this.
        if rows.len() > MAX_LINES + 1000 {
            return Err(too_many_lines(&cells.row_name(rows[MAX_LINES])));
        }
        let time = header.first_of(&TIMES).expect("a header has a time");
        let mut table = Self {
            period: Words::of(header.label(time)).period().unwrap_or(1.0),
            header,
            rows,
            time,
            amounts: Vec::new(),
            mark: DecimalMark::Point,
            order: DateOrder::Dmy,
            coupon_scale: 1.0,
            notes: Vec::new(),
        };
        table.mark = table.decimal_mark();
        table.find_amounts(file_name, answers)?;
        table.settle_dates(answers)?;
        table.settle_coupons(answers)?;
        Ok(table)
    }

    fn texts(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |&row| self.header.cells.cell(row, column))
    }

    fn numbers(&self, column: usize) -> impl Iterator<Item = f64> {
        self.texts(column).filter_map(|text| cells::amount(text, self.mark)).map(|(amount, _)| amount)
    }

    /// The words above the labels, and the sheet's name.
    fn titles(&self) -> String {
        let cells = self.header.cells;
        let above =
            (0..self.header.row).flat_map(|row| (0..self.header.roles.len()).map(move |at| cells.cell(row, at)));
        above.chain(cells.grid.sheet.as_deref()).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" | ")
    }

    /// The first number that leaves no doubt decides how "1,500" and "1.500" are read.
    fn decimal_mark(&self) -> DecimalMark {
        let columns = (0..self.header.roles.len()).filter(|&column| self.header.roles[column].is_some());
        let texts = columns.flat_map(|column| self.texts(column).take(1000)).filter(|text| text.contains(['.', ',']));
        let mut marks = texts.filter_map(Number::read).map(|number| number.marking);
        marks
            .find_map(|marking| if let Marking::Certain(mark) = marking { Some(mark) } else { None })
            .unwrap_or(self.mark)
    }

    fn find_amounts(&mut self, file_name: &str, answers: &Answers) -> Result<()> {
        let mut columns = self.header.sided_flows();
        if columns.is_empty() {
            columns.extend(self.header.first_of(&AMOUNTS));
        }
        let titles = self.titles();
        let in_titles = titles.split(" | ").filter(|title| says_its_scale(title)).find_map(vocabulary::scale);
        for column in columns {
            let label = words::quoted(self.header.label(column));
            let scale = vocabulary::scale(self.header.label(column)).or(in_titles).unwrap_or(1.0);
            if scale > 1.0 {
                self.notes.push(format!("Each amount under {label} counts {}.", words::fixed(scale, 0)));
            }
            let sign = self.sign_of(column, &format!("{titles} | {file_name}"), answers)?;
            if sign < 0.0 {
                self.notes.push(format!("Positive amounts under {label} are paid out."));
            }
            self.amounts.push(Amounts { column, scale, sign });
        }
        // A face of 1,000 on every row is that of one bond, and the quantity says how many are held.
        if let (Some(face), Some(quantity)) = (self.header.column(Role::Face), self.header.column(Role::Quantity))
            && let Some(each) = [100.0, 1000.0].into_iter().find(|&each| self.numbers(face).all(|own| own == each))
        {
            self.amounts = vec![Amounts { column: quantity, scale: each, sign: 1.0 }];
            self.notes.push(format!("The quantity counts bonds with a face of {each} each."));
        }
        Ok(())
    }

    fn sign_of(&self, column: usize, context: &str, answers: &Answers) -> Result<f64> {
        let has = |sign: f64| self.numbers(column).any(|amount| amount * sign > 0.0);
        let label = words::quoted(self.header.label(column));
        let is_plain_flow = self.header.first_of(&[Role::Kind, Role::Coupon, Role::Side]).is_none();
        let question = match self.header.roles[column] {
            Some(Role::Liabilities) if has(1.0) && has(-1.0) => format!("The amounts under {label} have both signs."),
            Some(Role::Liabilities) => return Ok(if has(1.0) { -1.0 } else { 1.0 }),
            Some(Role::Flow) if is_plain_flow && !has(-1.0) && vocabulary::names_liabilities(&Words::of(context)) => {
                format!("The table seems to be of liabilities, but the amounts under {label} are positive.")
            }
            Some(Role::Flow) if is_plain_flow => return Ok(if answers.are_paid == Some(true) { -1.0 } else { 1.0 }),
            _ => return Ok(1.0),
        };
        let options = [("They are paid out", "paid"), ("They are received", "received")];
        let ask = || answers.ask(format!("{question} Are the positive ones paid out, or received?"), &options);
        Ok(if answers.are_paid.ok_or_else(ask)? { -1.0 } else { 1.0 })
    }

    /// One date that fits only one order of day and month settles them all. Any that then does not fit is a bad cell.
    fn settle_dates(&mut self, answers: &Answers) -> Result<()> {
        let texts =
            [self.time].into_iter().chain(self.header.column(Role::Start)).flat_map(|column| self.texts(column));
        let mut doubtful = None;
        let mut told = None;
        let mut has_calendar_years = false;
        for text in texts {
            match Time::read(text, 1.0) {
                Some(Time::Date(written)) => match (written.date(DateOrder::Dmy), written.date(DateOrder::Mdy)) {
                    (Some(_), None) => told = told.or(Some(DateOrder::Dmy)),
                    (None, Some(_)) => told = told.or(Some(DateOrder::Mdy)),
                    (day_first, month_first) => doubtful = doubtful.or((day_first != month_first).then_some(text)),
                },
                Some(Time::CalendarYear(_)) => has_calendar_years = true,
                _ => {}
            }
        }
        if let (None, Some(text)) = (told.or(answers.dates), doubtful) {
            let question = format!("The dates could have the day or the month first, as in {}.", words::quoted(text));
            return Err(answers.ask(question, &[("Day first", "dmy"), ("Month first", "mdy")]));
        }
        self.order = told.or(answers.dates).unwrap_or(self.order);
        self.notes.extend(has_calendar_years.then(|| "A calendar year stands for its last day.".into()));
        Ok(())
    }

    fn settle_coupons(&mut self, answers: &Answers) -> Result<()> {
        let Some(column) = self.header.column(Role::Coupon) else { return Ok(()) };
        let unmarked = self.texts(column).filter_map(cells::coupon).filter(|&(_, is_percent)| !is_percent);
        let largest = unmarked.map(|(coupon, _)| coupon.abs()).fold(0.0, f64::max);
        // Binary workbooks do not show that 0.04 is displayed as 4%.
        let says_percent = self.header.label(column).contains('%') && !self.header.cells.grid.hides_percent_signs;
        if largest > 0.0 && largest < LOWEST_CERTAIN_COUPON && !says_percent {
            let question = format!("The largest coupon is {largest}, which could be in percent or a decimal.");
            let [as_decimal, as_percent] =
                [100.0 * largest, largest].map(|percent| format!("It is {}%", words::exact(percent)));
            let ask = || answers.ask(question, &[(&as_decimal, "decimal"), (&as_percent, "percent")]);
            if answers.coupons_are_decimals.ok_or_else(ask)? {
                self.coupon_scale = 100.0;
                self.notes.push("The coupons are decimals.".into());
            }
        }
        Ok(())
    }
}

/// A title may mention a million in passing, as in "Limit: 50 million".
fn says_its_scale(title: &str) -> bool {
    !title.replace("000", "").contains(|c: char| c.is_ascii_digit())
        && (title.contains(['$', '£', '€']) || Words::of(title).has("in,amounts,figures,millions,thousands"))
}

pub fn too_many_lines(place: &str) -> Error {
    Error::unreadable(format!(
        "There are more than {} lines, the limit, from {place} on. Add up those that are alike, or split the \
         portfolio.",
        words::count(MAX_LINES)
    ))
}
