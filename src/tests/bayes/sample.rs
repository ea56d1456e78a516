//! From curves to changes, and what is refused.

use super::support::*;
use crate::bayes::*;
use crate::curve::*;
use crate::math::Matrix;
use crate::settings::Notice;
use crate::tests::support::all_curves;
use crate::tests::support::{blamed, offers};
use rand::SeedableRng;
use rand_pcg::Pcg64;

fn yields(months: usize) -> Matrix {
    walk(normals(&mut Pcg64::seed_from_u64(1), months, 3) / 20.0)
}

fn refusal(yields: &Matrix, horizon: Horizon) -> Notice {
    Sample::new(&all_curves(&monthly(yields), Gaps::Skip), horizon).unwrap_err().into()
}

#[test]
fn a_missing_month_makes_no_false_change() {
    let mut yields = yields(100);
    yields.row_mut(50).fill(f64::NAN);
    let sample = sample_of(&yields, YEAR);
    let ends: Vec<usize> = (12..100).filter(|end| ![50, 62].contains(end)).collect();
    assert_eq!(sample.moves.dates, ends.iter().map(|&end| month(end)).collect::<Vec<_>>());
    assert_eq!(sample.moves.values, Matrix::from_fn(86, 3, |i, j| yields[(ends[i], j)] - yields[(ends[i] - 12, j)]));
    assert_eq!((sample.start, sample.latest.date, sample.years), (month(0), month(99), 99.0 / 12.0));
    assert!(sample.changes.row_mean().amax() < 1e-15);
}

#[test]
fn each_transform_is_undone_on_the_latest_curve() {
    let yields = yields(100);
    for transform in [Transform::Absolute, Transform::Log, Transform::ShiftedLog] {
        let sample = sample_of(&yields, Horizon { transform, ..YEAR });
        let a_year_before = sample.shifted(sample.moves.values.row(87).iter().map(|change| -change), Floor::None);
        assert!(a_year_before.iter().zip(&yields.row(87)).all(|(found, was)| (found - was).abs() < 1e-12));
    }
    let shifted = sample_of(&yields, Horizon { transform: Transform::ShiftedLog, ..YEAR });
    assert!((shifted.moves.values[(0, 0)] - ((yields[(12, 0)] + 2.0) / (yields[(0, 0)] + 2.0)).ln()).abs() < 1e-15);
}

#[test]
fn a_logarithm_names_the_yield_it_cannot_take() {
    let mut yields = yields(100);
    (yields[(30, 1)], yields[(40, 2)]) = (0.0, -2.5);
    let log = Horizon { transform: Transform::Log, ..YEAR };
    let notice = refusal(&yields, log);
    assert!(notice.text.starts_with("The 2Y yield is 0.00% on 1992-07-28"), "{notice}");
    assert_eq!(offers(&notice), ["transform=shifted-log", "transform=absolute"]);
    let shifted = Horizon { transform: Transform::ShiftedLog, ..YEAR };
    assert_eq!(offers(&refusal(&yields, shifted)), ["shift=4", "transform=absolute"]);
    assert_eq!(sample_of(&yields, Horizon { shift: 4.0, ..shifted }).count(), 88);
    assert_eq!(Sample::new(&all_curves(&monthly(&yields), Gaps::Interpolate), log).unwrap().count(), 88);
}

#[test]
fn a_short_sample_names_what_limits_it() {
    let notice = refusal(&yields(60), YEAR);
    assert!(notice.text.contains("worth 5.9 independent") && notice.text.contains("1994-12-28"), "{notice}");
    assert_eq!(offers(&notice), ["months=11"]);
    assert_eq!(sample_of(&yields(61), YEAR).count(), 49);
    assert!(offers(&refusal(&yields(3), YEAR)).is_empty());

    let mut patchy = yields(100);
    patchy.view_mut((20, 2), (70, 1)).fill(f64::NAN);
    let notice = refusal(&patchy, YEAR);
    assert!(notice.text.contains("the 3Y yield is missing"), "{notice}");
    assert_eq!(offers(&notice), ["tenors=1Y,2Y", "months=4", "gaps=interpolate"]);
}

#[test]
fn yields_that_move_in_equal_steps_are_refused() {
    assert!(refusal(&walk(Matrix::repeat(100, 3, 0.01)), YEAR).text.contains("nothing to fit"));
}

#[test]
fn views_read_back_and_faulty_ones_are_explained() {
    let text = "2Y:-1,10Y:1@1..2.5";
    assert_eq!(text.parse::<ExpertView>().unwrap().to_string(), text);
    let sample = sample_of(&yields(100), YEAR);
    for (text, reason) in [
        ("2Y:1", "is not a view"),
        ("2Y:1@1", "is not a view"),
        ("2Y:1@1...2", "is not a view"),
        ("2Y@1..2", "not a tenor and an amount"),
        ("2Y:1@2..1", "0 < low < high"),
        ("2Y:1@-1..1", "0 < low < high"),
        ("2Y:1@1..inf", "0 < low < high"),
        ("2Y:1@nan..1", "0 < low < high"),
        ("30Y:1@1..2", "from 1Y to 3Y"),
        ("2Y:1,2Y:-1@1..2", "come to zero"),
        ("2Y:1@150..250", "percentage points"),
    ] {
        let error = text.parse().and_then(|view| Model::new(&sample, 1, Prior::Scale, &[view])).unwrap_err();
        assert!(error.to_string().contains(reason), "{text}: {error}");
    }
    let beyond = Model::new(&sample, 1, Prior::Scale, &views("30Y:1@1..2")).unwrap_err();
    assert_eq!(blamed(&beyond.into()), "views");
}
