//! Random panels, written in random layouts, must read back exactly.

use super::support::{csv, file};
use crate::curve::{Date, Panel, Tenor};
use crate::read::{self, Choices};
use crate::tests::support::panel_csv;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const MONTHS: [u32; 12] = [1, 3, 6, 12, 18, 24, 36, 60, 84, 120, 240, 360];

/// Whole basis points, so that every unit writes them exactly. The last two tenors have no gaps.
struct Sample {
    dates: Vec<Date>,
    months: Vec<u32>,
    bp: Vec<Vec<Option<i32>>>,
}

impl Sample {
    fn draw(random: &mut Pcg64) -> Self {
        let start = Date::new(random.random_range(1960..2040), random.random_range(1..=12), 13).unwrap();
        let step = jiff::Span::new().days(*[1, 7, 30].choose(random).unwrap());
        let dates: Vec<Date> = start.series(step).take(random.random_range(4..40)).collect();
        let months: Vec<u32> = MONTHS.into_iter().filter(|&months| months > 120 || random.random()).collect();
        let mut cell = |months: u32| match months {
            240.. => Some(random.random_range(200..1500)),
            _ => random.random_bool(0.9).then(|| random.random_range(-90..900)),
        };
        let mut bp: Vec<Vec<_>> = dates.iter().map(|_| months.iter().map(|&months| cell(months)).collect()).collect();
        bp[1].iter_mut().for_each(|cell| *cell = Some(cell.unwrap_or(1) | 1));
        Self { dates, months, bp }
    }

    fn panel(&self) -> Panel {
        let tenors = self.months.iter().map(|&months| Tenor::from_years(f64::from(months) / 12.0).unwrap());
        let yields = self.bp.iter().flatten().map(|bp| bp.map_or(f64::NAN, |bp| f64::from(bp) / 100.0));
        Panel::new(self.dates.clone(), tenors.collect(), yields.collect()).unwrap()
    }

    fn cells(&self, random: &mut Pcg64) -> Vec<Vec<String>> {
        let formats =
            ["%Y-%m-%d", "%d/%m/%Y", "%-m/%-d/%y", "%d.%m.%Y", "%d-%b-%Y", "%B %-d, %Y", "%Y%m%d", "%Y/%m/%d 00:00"];
        let format = *formats.choose(random).unwrap();
        let &(divisor, sign) = [(100.0, ""), (100.0, "%"), (1e4, ""), (1.0, "")].choose(random).unwrap();
        let point = *[".", ","].choose(random).unwrap();
        let missing = *["", "NA", ".", "#N/A", "-", "ND"].choose(random).unwrap();
        let style = random.random_range(0..5);
        let label = |&months: &u32| match (style, months % 12) {
            (0, _) => format!("{months}M"),
            (1, 0) => format!("{} Yr", months / 12),
            (1, _) => format!("{months} Mo"),
            (2, _) => format!("Rendite, {:.4} Jahre", f64::from(months) / 12.0).replace('.', point),
            (3, _) => format!("yield_{months}_months"),
            _ => format!("{:.4}", f64::from(months) / 12.0).replace('.', point),
        };
        let value = |bp: &Option<i32>| {
            bp.map_or(missing.to_owned(), |bp| format!("{}{sign}", f64::from(bp) / divisor).replace('.', point))
        };
        let mut columns: Vec<usize> = (0..self.months.len()).collect();
        columns.shuffle(random);
        let line = |first: String, cell: &dyn Fn(usize) -> String| {
            std::iter::once(first).chain(columns.iter().map(|&column| cell(column))).collect::<Vec<_>>()
        };
        let dated = self.dates.iter().zip(&self.bp);
        let mut rows: Vec<_> =
            dated.map(|(date, bp)| line(date.strftime(format).to_string(), &|at| value(&bp[at]))).collect();
        rows.shuffle(random);
        rows.insert(0, line("Date".into(), &|at| label(&self.months[at])));
        rows
    }
}

fn reshape(wide: Vec<Vec<String>>, random: &mut Pcg64) -> Vec<Vec<String>> {
    match random.random_range(0..3) {
        0 => wide,
        1 => (0..wide[0].len()).map(|column| wide.iter().map(|row| row[column].clone()).collect()).collect(),
        _ => {
            let triple = |row: &[String], at: usize| vec![row[0].clone(), wide[0][at].clone(), row[at].clone()];
            let mut long: Vec<_> = wide[1..].iter().flat_map(|row| (1..row.len()).map(|at| triple(row, at))).collect();
            long.shuffle(random);
            long.insert(0, ["Date", "Tenor", "Value"].map(String::from).to_vec());
            long
        }
    }
}

fn write(rows: &[Vec<String>], random: &mut Pcg64) -> String {
    let separator = *[",", ";", "\t", "|"].choose(random).unwrap();
    let end = *["\n", "\r\n", "\r", "\n\n"].choose(random).unwrap();
    let quote_all = random.random_bool(0.2);
    let quote =
        |cell: &String| if quote_all || cell.contains(separator) { format!("\"{cell}\"") } else { cell.clone() };
    let preamble =
        ["", "\u{feff}", "Government yields, daily\n\n", "Source: a bank\nAs of 2024-05-01\n"].choose(random);
    let footer = ["", "\nFigures are provisional."].choose(random).unwrap();
    let lines = rows.iter().map(|row| row.iter().map(quote).collect::<Vec<_>>().join(separator) + "\n");
    format!("{}{}{footer}", preamble.unwrap(), lines.collect::<String>()).replace('\n', end)
}

#[test]
fn any_layout_reads_back() {
    for seed in 0..600 {
        let random = &mut Pcg64::seed_from_u64(seed);
        let sample = Sample::draw(random);
        // A second file holds the same yields in another layout, and must agree with the first.
        let texts: Vec<_> =
            (0..random.random_range(1..=2)).map(|_| write(&reshape(sample.cells(random), random), random)).collect();
        let files: Vec<_> = texts.iter().map(|text| file("random.csv", &**text)).collect();
        let found = csv(read::dataset(&files, &Choices::default()));
        assert_eq!(found, panel_csv(&sample.panel()), "seed {seed}:\n{}", texts.join("\n====\n").replace('\r', "\n"));
    }
}
