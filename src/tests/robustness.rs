//! Random settings on awkward panels: every figure and report is finite, or is a message.

use super::support::{blamed, numbers, offers, random_panel, report, snapshot, study_of};
use crate::curve::Panel;
use crate::export;
use crate::figures::chart::Look;
use crate::figures::{Download, Form, Spec};
use crate::report::{Report, Study, Threads};
use crate::settings::keys::{BASE, BASE_SHEET, PORTFOLIO, SHEET};
use crate::settings::{Key, Notice, Query, Scope, Tab, Theme, keys};
use futures::executor::block_on;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const REPORTS: [Report; 6] =
    [Report::Pca, Report::Risk, Report::Value, Report::Bayes, Report::Validate, Report::Scores];

/// Settings at the edges that fit most data.
const UNUSUAL: &str = "factors=1 factors=2 block=1 block=40 resamples=1 resamples=2 seed=0 seed=18446744073709551615 \
    window=30 step=1 scrub=0 dv01=5Y:1e12 dv01=5Y:1e-12,2Y:-1e-12 dv01=2Y:0 dv01=1D:1,150Y:-1 dv01=2Y:1 hedge=2Y \
    hedge=1Y,2Y hedge=1Y,2Y,3Y,4Y method=min-variance neutral=1 history=window currency=GBP matrix=covariance \
    freq=weekly freq=monthly gaps=interpolate gaps=skip suspects=keep from=1990-02-01 to=1995-01-01 tenors=1M..150Y \
    level=10 curvature=-10 months=1 months=2 transform=shifted-log shift=100 overlap=ignore prior=normal \
    views=2Y:1@0.1..0.5 views=2Y:1@20..90bp/6m views=1Y:1,2Y:-1@5..50bp chains=1 chains=9 draws=10 fly=1Y,2Y,3Y \
    rebuild=1Y portfolio=desk portfolio=annuities portfolio=desk&quotes=zero-annual portfolio=desk&quotes=par-annual \
    portfolio=annuities&ufr=3.3&liquid=3Y portfolio=annuities&ufr=-10&liquid=150Y line=100000 pin=1Y:-1000,3Y:1000 \
    pin=2Y:0 loss=1e15 loss=0.001 loss=5k period=1990-01-05..1990-03-01 contracts=2Y:1e-12 contracts=2Y:1e12 \
    volatility=today volatility=constant floor=none floor=100 floor=-100 tested=1Y cost=0 cost=100 when=0 when=50 \
    pair=2Y,1Y angle=0 angle=180 fourth=10";
/// Settings that most data refuse.
const EXTREME: &str = "factors=10 window=5 step=200000 neutral=10 to=1990-03-01 tenors=1Y,2Y months=600 \
    transform=log shift=0 views=1Y:1,2Y:-1@1..2 portfolio=absent base=absent period=1900-01-01..1900-01-02 \
    portfolio=desk&ufr=30 portfolio=desk&ufr=3&liquid=1D&llfr=1Y:2";

/// A hard panel can be too small or too regular to analyse.
fn awkward_panel(rng: &mut Pcg64, is_hard: bool) -> Panel {
    let rows = *if is_hard { &[3, 12, 14, 70, 300][..] } else { &[900, 1600, 3000] }.choose(rng).unwrap();
    let width = *if is_hard { &[1, 2, 3, 4, 20][..] } else { &[5, 8, 20] }.choose(rng).unwrap();
    let years: Vec<f64> = (1..=width).map(|year| year as f64).collect();
    let noise = *[0.0, 1e-7, 0.01, if is_hard { 1.0 } else { 0.003 }].choose(rng).unwrap();
    let panel = random_panel(rng, rows, &years, noise);
    let kind = rng.random_range(0..9);
    let cell = |(row, tenor): (usize, usize)| match (kind, panel.row(row)[tenor]) {
        (0, value) => value - 4.0,
        (1, value) => (value - 4.0).max(0.0),
        (2, _) if tenor == 0 => 0.25,
        (3, _) => panel.row(row)[tenor / 2 * 2],
        (4, _) if rng.random_bool(0.03) => f64::NAN,
        (5, _) if tenor == 1 && (rows / 3..rows / 2).contains(&row) => f64::NAN,
        (6, value) => (value * 4.0).round() / 4.0,
        (_, value) => value,
    };
    let yields = (0..rows).flat_map(|row| (0..width).map(move |tenor| (row, tenor))).map(cell).collect();
    Panel::new(panel.dates().to_vec(), panel.tenors().to_vec(), yields).unwrap()
}

fn assert_clean(text: &str, case: &str) {
    let bad = text.split(|c: char| !c.is_alphabetic()).find(|word| ["NaN", "inf"].contains(word));
    assert!(bad.is_none(), "{case}: {}", &text[..text.floor_char_boundary(2000)]);
}

/// How many figures and reports gave a result.
fn exercise(study: &Study, settings: &str, case: &str) -> usize {
    let threads = Threads::new(0);
    let mut results = 0;
    let analysis = study.analyse(&Query::parse(settings), &threads).unwrap();
    let check = |error: Notice| {
        assert!(error.text.len() > 20 && error.text.ends_with('.'), "{case}: {error}");
        assert_clean(&error.to_string(), case);
    };
    for spec in Spec::all() {
        let Ok(figure) = block_on((spec.build)(&analysis)).map_err(check) else { continue };
        let case = format!("{case}, {}", spec.name);
        let look = Look { theme: Theme::Dark, width: 362.0, for_export: false };
        assert_clean(&format!("{:?}", figure.text), &case);
        assert!(
            !figure.text.title.contains(" – ") && !figure.text.title.ends_with('–'),
            "{case}: {}",
            figure.text.title
        );
        if let Some(chart) = &figure.chart {
            assert_clean(&chart.alt(), &case);
            assert!(
                chart.plot(look, &[]).ranges.iter().all(|[low, high]| low < high && (high - low).is_finite()),
                "{case}"
            );
        }
        figure.into_tables().iter().for_each(|table| assert_clean(&format!("{:?}", table.printed()), &case));
        results += 1;
    }
    for kind in REPORTS {
        let Ok(json) = block_on(analysis.json(kind)).map_err(check) else { continue };
        let json = serde_json::from_str(&json).unwrap();
        assert!(numbers(&json).iter().all(|value| value.is_finite()), "{case}: {json}");
        results += 1;
    }
    for download in [Download::StressedCurves, Download::SimulatedCurves, Download::Scores, Download::ValidationReport]
    {
        let mut file = Vec::new();
        block_on(export::download(&analysis, download, &mut file)).map_err(check).ok();
        assert_clean(&String::from_utf8(file).unwrap(), case);
    }
    Tab::ALL.into_iter().for_each(|tab| assert_clean(&format!("{:?}", Form::new(&analysis, tab)), case));
    results
}

#[test]
fn any_settings_on_any_panel_give_a_result_or_a_message() {
    let cases = std::env::var("CASES").map_or(240, |cases| cases.parse().unwrap());
    let mut results = 0;
    for seed in 0..cases {
        let is_hard = seed % 4 == 0;
        let mut options: Vec<&str> = UNUSUAL.split_whitespace().collect();
        options.extend(EXTREME.split_whitespace().filter(|_| is_hard));
        let mut rng = Pcg64::seed_from_u64(seed);
        let study = study_of(awkward_panel(&mut rng, is_hard));
        let count = rng.random_range(0..5);
        let chosen: Vec<&str> = options.sample(&mut rng, count).copied().collect();
        let settings = format!("resamples=20&draws=50&months=3&paths=20&{}", chosen.join("&"));
        results += exercise(&study, &settings, &format!("seed {seed}, {settings}"));
    }
    let share = results as f64 / (cases as usize * (Spec::all().count() + REPORTS.len())) as f64;
    assert!(share > 0.75, "only {share:.2} of the cases gave a result: they are too hard to test anything");
}

#[test]
fn a_study_that_is_reused_gives_what_a_fresh_one_would() {
    let reused = snapshot();
    let mut query = Query::parse("resamples=20&draws=50");
    let mut rng = Pcg64::seed_from_u64(1);
    for option in UNUSUAL.split_whitespace().chain(EXTREME.split_whitespace()).filter(|&option| option != "step=1") {
        let before = query.clone();
        query = query.under(&Query::parse(option));
        let settings = query.to_string();
        let results = REPORTS.map(|kind| (report(&reused, kind, &settings), report(&snapshot(), kind, &settings)));
        assert!(results.iter().all(|(reused, fresh)| reused == fresh), "{settings}");
        if results.iter().any(|(reused, _)| reused.is_err()) || rng.random_bool(0.5) {
            query = before;
        }
    }
}

#[test]
fn a_bad_value_is_an_error_that_names_its_key() {
    let study = snapshot();
    let takes_any_text =
        |key: &Key| key.scope == Scope::Page || [SHEET, BASE_SHEET, PORTFOLIO, BASE].iter().any(|own| own.key == *key);
    for key in keys::ALL.iter().filter(|key| !takes_any_text(key)) {
        for value in ["-1000", "1e30", "NaN", "%", "1.."] {
            let error = report(&study, Report::Data, &format!("{}={value}", key.name)).unwrap_err();
            assert!(blamed(&error) == key.name && error.text.starts_with(key.name), "{error}");
        }
    }
    assert!(report(&study, Report::Pca, "resample=5").unwrap_err().text.contains("resamples"));
}

#[test]
fn defaults_give_way_with_a_note_and_set_values_never_do() {
    let study = snapshot();
    for (settings, note) in [
        ("to=1995-12-31", "date leaves too few"),
        ("from=2003-01-01&to=2005-12-31", "default tenors"),
        ("from=2024-06-01", "is 7 here, and not the usual 21"),
        ("tenors=2Y,10Y", "is 1 here, and not the usual 3"),
    ] {
        let found = report(&study, Report::Pca, settings).unwrap();
        assert!(found["notes"].to_string().contains(note), "{settings}: {}", found["notes"]);
        // The settings that an export carries reproduce it from the bare yields.
        let bare = report(&study_of(study.panel().clone()), Report::Pca, found["settings"].as_str().unwrap()).unwrap();
        assert_eq!(numbers(&bare), numbers(&found));
    }
    for (settings, key) in [
        ("from=2024-06-01&block=21", "block"),
        ("tenors=2Y,10Y&factors=3", "factors"),
        ("hedge=4Y", "hedge"),
        ("window=7000", "window"),
    ] {
        let error = report(&study, if key == "window" { Report::Risk } else { Report::Pca }, settings).unwrap_err();
        assert_eq!(blamed(&error), key);
        assert!(report(&study, Report::Risk, &format!("{settings}&{}", offers(&error)[0])).is_ok(), "{error}");
    }
}
