//! Histories with ordinary mistakes in them give the clean answer, or an error that names the mistake.

use crate::curve::{Date, Fault, Frequency, Panel, Screening};
use crate::read;
use crate::report::{Report, Study};
use crate::settings::Outcome;
use crate::tests::support::{
    blamed, figure, numbers, panel_csv, random_panel, report, shared, shared_study, snapshot, study_of,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;

const BOOK_TENORS: &str = "tenors=1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y";
const TEN_YEARS: usize = 10;

/// A panel that can be edited.
#[derive(Clone)]
struct History {
    like: Panel,
    rows: Vec<(Date, Vec<f64>)>,
}

impl History {
    fn of(panel: &Panel) -> Self {
        let rows = panel.dates().iter().enumerate().map(|(row, &date)| (date, panel.row(row).to_vec())).collect();
        Self { like: panel.clone(), rows }
    }

    fn treasuries() -> Self {
        let mut history = Self::of(snapshot().panel());
        history.rows.retain(|(date, _)| *date >= day("2006-02-09"));
        history
    }

    fn row(&self, date: &str) -> usize {
        self.rows.iter().position(|(own, _)| *own == day(date)).unwrap()
    }

    fn with_cell(mut self, row: usize, tenor: usize, change: impl Fn(f64) -> f64) -> Self {
        let (_, yields) = &mut self.rows[row];
        yields[tenor] = change(yields[tenor]);
        self
    }

    fn with_zeros_on(mut self, dates: impl IntoIterator<Item = Date>) -> Self {
        let width = self.like.tenors().len();
        self.rows.extend(dates.into_iter().map(|date| (date, vec![0.0; width])));
        self.rows.sort_by_key(|(date, _)| *date);
        self
    }

    fn scaled_from(mut self, row: usize, factor: f64) -> Self {
        let later = self.rows[row..].iter_mut().flat_map(|(_, yields)| yields);
        later.for_each(|value| *value = crate::words::rounded(*value * factor));
        self
    }

    /// Only each period's last row is kept before `row`.
    fn thinned_before(mut self, row: usize, frequency: Frequency) -> Self {
        let ends = self.panel().period_ends(frequency);
        let kept = (0..self.rows.len()).filter(|at| *at >= row || ends.binary_search(at).is_ok());
        self.rows = kept.map(|at| self.rows[at].clone()).collect();
        self
    }

    fn panel(&self) -> Panel {
        let (dates, rows): (Vec<Date>, Vec<Vec<f64>>) = self.rows.iter().cloned().unzip();
        Panel::new(dates, self.like.tenors().to_vec(), rows.concat()).unwrap()
    }

    /// Through a file, as a user would load it.
    fn study(&self) -> Outcome<Study> {
        let file = read::File { name: "yields.csv".into(), bytes: panel_csv(&self.panel()).into() };
        Study::new(read::dataset(&[file], &read::Choices::default())?)
    }

    fn report(&self, kind: Report, settings: &str) -> Outcome<Value> {
        report(&self.study()?, kind, settings)
    }
}

fn day(text: &str) -> Date {
    text.parse().unwrap()
}

fn notes(report: &Value) -> String {
    report["notes"].to_string()
}

fn assert_near(found: &Value, clean: &Value, share: f64) {
    let found = numbers(found);
    let clean = numbers(clean);
    let largest = clean.iter().fold(0.0, |most: f64, value| most.max(value.abs()));
    assert!(found.len() == clean.len() && largest > 0.0);
    assert!(found.iter().zip(&clean).all(|(a, b)| (a - b).abs() <= share * largest), "{found:?} is not {clean:?}");
}

#[test]
fn a_bad_print_is_dropped_and_named_and_can_be_kept() {
    let clean = History::treasuries();
    let [hedge, stress] = [Report::Risk, Report::Bayes].map(|kind| clean.report(kind, BOOK_TENORS).unwrap());
    for (date, written) in
        [("2010-03-31", 38.4), ("2010-03-31", 0.0), ("2015-06-30", 99.0), ("2024-09-24", 37.4), ("2006-02-09", 99.0)]
    {
        let spoilt = clean.clone().with_cell(clean.row(date), TEN_YEARS, |_| written);
        let found = spoilt.report(Report::Risk, BOOK_TENORS).unwrap();
        assert_near(&found["positions"], &hedge["positions"], 0.002);
        assert!(
            notes(&found).contains(&format!("{written} at 10Y on {date}")) && notes(&found).contains("suspects=keep")
        );
        let found = spoilt.report(Report::Bayes, BOOK_TENORS).unwrap();
        assert_near(&found["latent"]["change_99_5"], &stress["latent"]["change_99_5"], 0.01);
        assert_eq!(found["sample"]["suspects"][0]["date"], date);

        let kept = spoilt.report(Report::Risk, &format!("{BOOK_TENORS}&suspects=keep")).unwrap();
        assert!(notes(&kept).contains("Kept, although suspect"));
        assert!(kept["after"]["volatility"].as_f64() > hedge["after"]["volatility"].as_f64().map(|clean| 1.5 * clean));
    }
}

#[test]
fn rows_of_zeros_change_nothing() {
    let clean = History::treasuries();
    let spoilt = clean.clone().with_zeros_on(["2008-12-25", "2019-07-04", "2024-09-25"].map(day));
    let [found, expected] = [&spoilt, &clean].map(|history| history.report(Report::Risk, BOOK_TENORS).unwrap());
    assert_eq!([&found["before"], &found["scenarios"]], [&expected["before"], &expected["scenarios"]]);
    assert!(notes(&found).contains("3 rows of zeros (2008-12-25, 2019-07-04 and 2024-09-25)"));
    let [found, expected] = [&spoilt, &clean].map(|history| history.report(Report::Bayes, BOOK_TENORS).unwrap());
    assert_eq!(found["envelope"], expected["envelope"]);
}

#[test]
fn a_change_of_unit_is_an_error_that_names_its_date() {
    let clean = History::treasuries();
    for (date, factor) in [("2015-01-02", 100.0), ("2015-01-02", 0.01), ("2024-09-24", 100.0), ("2006-03-01", 0.01)] {
        let error = clean.clone().scaled_from(clean.row(date), factor).report(Report::Pca, "").unwrap_err();
        assert!(error.text.contains(&format!("unit seems to change on {date}")), "{date}: {error}");
    }
    // Yields of 10 to 240 bp leave the unit open, and no answer would be right.
    let mut low = clean.clone();
    low.rows.retain(|(date, _)| (day("2020-04-01")..day("2021-12-31")).contains(date));
    let error = low.clone().scaled_from(low.row("2021-01-04"), 100.0).study().err().unwrap();
    assert!(error.text.contains("unit seems to change on 2021-01-04"), "{error}");
}

#[test]
fn high_yields_are_a_question_and_any_other_unit_is_stated() {
    let mut high = History::treasuries();
    high.rows.iter_mut().flat_map(|(_, yields)| yields).for_each(|value| *value = 40.0 + 24.0 * *value);
    assert_eq!(blamed(&high.study().err().unwrap()), "unit");
    for (factor, unit) in [(100.0, "basis points"), (0.01, "decimals")] {
        let study = History::treasuries().scaled_from(0, factor).study().unwrap();
        for kind in [Report::Pca, Report::Risk, Report::Bayes] {
            assert!(notes(&report(&study, kind, "").unwrap()).contains(&format!("read as {unit}")));
        }
    }
}

#[test]
fn mixed_spacing_is_brought_to_the_coarser() {
    let clean = History::treasuries();
    for (frequency, name) in [(Frequency::Weekly, "weekly"), (Frequency::Monthly, "monthly")] {
        let mixed = clean.clone().thinned_before(clean.row("2023-01-03"), frequency);
        let found = mixed.report(Report::Risk, BOOK_TENORS).unwrap();
        let expected = clean.report(Report::Risk, &format!("{BOOK_TENORS}&freq={name}")).unwrap();
        assert_eq!([&found["before"], &found["rich_cheap"]], [&expected["before"], &expected["rich_cheap"]]);
        assert!(
            notes(&found).contains(&format!("are {name} and some are daily"))
                && notes(&found).contains("from=2022-12-30")
        );
    }
}

#[test]
fn a_tenor_that_stopped_moving_is_named() {
    let clean = History::treasuries();
    for (days, named) in [(50, "10Y since 15 Jul 2024"), (90, "no longer moving: 10Y")] {
        let last = clean.rows.len() - 1;
        let old = clean.panel().row(last - days)[TEN_YEARS];
        let stale = (last - days..=last).fold(clean.clone(), |history, row| history.with_cell(row, TEN_YEARS, |_| old));
        let found = notes(&stale.report(Report::Risk, BOOK_TENORS).unwrap());
        assert!(found.contains(named), "{found}");
    }
    assert!(!notes(&clean.report(Report::Risk, BOOK_TENORS).unwrap()).contains("10Y"));
}

#[test]
fn overlap_is_counted_in_rows() {
    let effective = |history: History, frequency| {
        let end = history.rows.len();
        let found = history.thinned_before(end, frequency).report(Report::Bayes, "tenors=1Y,2Y,5Y,10Y").unwrap();
        [&found["sample"]["changes"], &found["sample"]["effective"]].map(|count| count.as_f64().unwrap())
    };
    assert_eq!(effective(History::treasuries(), Frequency::Quarterly), [71.0, 71.0 * 12.0 / 33.0]);
    // The last row, of September, is not a year after the one before.
    assert_eq!(effective(History::of(snapshot().panel()), Frequency::Yearly), [33.0, 33.0]);
}

#[test]
fn a_last_month_of_a_few_days_gives_the_latest_curve_and_no_change() {
    let study = snapshot();
    let [august, early, later] = ["2024-08-31", "2024-09-04", "2024-09-16"]
        .map(|to| report(&study, Report::Bayes, &format!("to={to}")).unwrap());
    assert_eq!(early["latent"], august["latent"]);
    assert_eq!(early["envelope"]["date"], "2024-09-04");
    assert_eq!(numbers(&later["sample"]["changes"])[0], numbers(&august["sample"]["changes"])[0] + 1.0);
}

#[test]
fn early_years_that_lack_the_long_end_are_kept() {
    let Some(study) = shared_study(&["files/liu_wu_monthly.xlsx"]) else { return };
    let basis = figure(&study, "headline", "").text.basis;
    assert!(basis.starts_with("727 changes over 12 months, 1 Jun 1961") && basis.contains("estimated"), "{basis}");
    assert!(notes(&report(&study, Report::Bayes, "gaps=skip").unwrap()).contains("Gaps in several tenors cost"));
}

#[test]
fn a_spoilt_random_history_gives_the_clean_answer_or_a_named_error() {
    let years = [1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 20.0, 30.0];
    for seed in 0..120 {
        let mut rng = Pcg64::seed_from_u64(seed);
        let clean =
            History::of(&random_panel(&mut rng, 600, &years, 0.005).map(|value| (value * 100.0).round() / 100.0 + 4.0));
        let row = rng.random_range(60..540);
        let tenor = rng.random_range(0..years.len());
        let date = clean.panel().dates()[row];
        let saturday = date.nth_weekday(1, jiff::civil::Weekday::Saturday).unwrap();
        let risk = |history: &History, settings: &str| {
            report(&study_of(history.panel()), Report::Risk, &format!("resamples=1&{settings}"))
        };
        let (spoilt, settings, named) = match seed % 5 {
            0 => {
                let factor = [10.0, 0.0, -1.0, 100.0][rng.random_range(0..4)];
                let run = row..row + rng.random_range(1..4);
                (
                    run.fold(clean.clone(), |history, row| history.with_cell(row, tenor, |value| factor * value)),
                    "",
                    date.to_string(),
                )
            }
            1 => (clean.clone().with_zeros_on([saturday]), "", saturday.to_string()),
            2 => {
                let mut stray = clean.clone();
                let yields = (0..years.len()).map(|other| if other == tenor { 7.0 } else { f64::NAN }).collect();
                stray.rows.insert(clean.rows.partition_point(|(date, _)| *date < saturday), (saturday, yields));
                (stray, "", saturday.to_string())
            }
            3 => (clean.clone().thinned_before(row, Frequency::Weekly), "freq=weekly", "weekly".into()),
            _ => {
                let error =
                    risk(&clean.clone().scaled_from(row, [100.0, 0.01][rng.random_range(0..2)]), "").unwrap_err();
                assert!(error.text.contains(&date.to_string()), "seed {seed}: {error}");
                continue;
            }
        };
        let found = risk(&spoilt, "").unwrap();
        let expected = risk(&clean, settings).unwrap();
        assert!(notes(&found).contains(&named) && !notes(&expected).contains("suspect"), "seed {seed}");
        for key in ["positions", "before", "var_99_today"] {
            assert_near(&found[key], &expected[key], if seed % 5 == 0 { 0.02 } else { 0.0 });
        }
    }
}

#[test]
fn a_jump_that_stays_is_kept() {
    let clean = History::treasuries();
    let row = clean.row("2017-06-01");
    let one_tenor =
        (row..clean.rows.len()).fold(clean.clone(), |history, row| history.with_cell(row, 5, |value| value + 2.0));
    let last = clean.rows.len() - 1;
    let today = (0..13).fold(clean.clone(), |history, tenor| history.with_cell(last, tenor, |value| value + 2.0));
    for history in [one_tenor, today] {
        let screening = Screening::of(&history.panel());
        assert!(screening.suspects.is_empty() && screening.unit_change.is_none());
    }
}

/// Each history is also cut short after each of its large moves, which then have no later row to vouch for them.
#[test]
fn no_real_move_is_taken_for_a_mistake() {
    let Some(path) = shared("files/expected.json") else { return };
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let mut panels = vec![snapshot().panel().clone()];
    for case in cases.iter().filter(|case| case["refused"].is_null()) {
        let names: Vec<String> =
            case["files"].as_array().unwrap().iter().map(|name| format!("files/{}", name.as_str().unwrap())).collect();
        panels.push(shared_study(&names).unwrap().panel().clone());
    }
    let mut cuts = 0;
    let mut flagged_when_last = Vec::new();
    for panel in panels {
        let history = History::of(&panel);
        let flagged = |rows: &[(Date, Vec<f64>)]| -> Vec<String> {
            let screening = Screening::of(&History { like: panel.clone(), rows: rows.to_vec() }.panel());
            assert_eq!(screening.unit_change, None);
            let bad = screening.suspects.iter().filter(|suspect| suspect.fault != Fault::StrayRow);
            bad.map(|suspect| format!("{} on {}", suspect.tenor, suspect.date)).collect()
        };
        assert_eq!(flagged(&history.rows), [""; 0]);
        let is_large = |row: &usize| panel.row(*row).iter().zip(panel.row(row - 1)).any(|(a, b)| (a - b).abs() > 0.5);
        for row in (40..panel.dates().len()).filter(is_large).filter(|_| panel.tenors().len() < 100) {
            flagged_when_last.extend(flagged(&history.rows[row - 40..=row]));
            cuts += 1;
        }
    }
    assert!(cuts > 300, "{cuts}");
    // A fitted German curve, whose 6M alone leaps by 313 bp and falls back.
    assert_eq!(flagged_when_last, ["6M on 1978-05-01"]);
}
