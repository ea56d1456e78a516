//! A headline claims only what was measured.

use crate::figures::Cells;
use crate::report::Report;
use crate::tests::support::{figure, report, snapshot};

fn title(name: &str, settings: &str) -> String {
    figure(&snapshot(), name, settings).text.title
}

#[test]
fn block_lengths_that_were_not_run_are_not_spoken_of() {
    assert!(title("block-length", "block=504").starts_with("At blocks of 504, the longest tried"));
}

#[test]
fn the_factor_that_moved_most_is_judged_in_basis_points() {
    let title = title("shocks", "");
    assert!(title.contains("level moved the curve most: −"), "{title}");
}

#[test]
fn an_ordinary_residual_does_not_stand_out() {
    let ordinary = title("rich-cheap", "");
    assert!(ordinary.starts_with("Nothing stands out") && ordinary.contains("1.8"), "{ordinary}");
    assert!(title("rich-cheap", "factors=7").starts_with("Nothing stands out"));
    assert!(title("rich-cheap", "to=2020-03-18").contains("yield stands out"));
}

#[test]
fn the_worst_window_is_a_loss() {
    for settings in ["", "history=window", "dv01=5Y:-10,30Y:4"] {
        let summary = figure(&snapshot(), "backtest", settings).shown.remove(0);
        let losses = &summary.columns.iter().find(|column| column.label == "Worst loss").unwrap().cells;
        assert!(matches!(losses, Cells::Numbers { values, .. } if values.iter().all(|&loss| loss > 0.0)));
    }
    assert_eq!(title("scenarios", "dv01=2Y:0"), "The ladder lost in no day of the sample");
}

#[test]
fn the_book_is_said_to_share_the_method_only_when_it_does() {
    assert!(title("book", "").contains("the same method"));
    assert!(title("book", "matrix=covariance").contains("other data or settings"));
}

#[test]
fn var_today_leads_the_ticket() {
    let ticket = figure(&snapshot(), "ticket", "").text;
    let today = report(&snapshot(), Report::Risk, "").unwrap()["var_99_today"]["before"].as_f64().unwrap();
    assert!(ticket.title.contains(&format!("VaR from ${today:.1}k")));
    assert_eq!([&ticket.stats[0].label, &ticket.stats[1].label], ["VaR today", "Plain VaR"]);
    assert!(ticket.stats[0].detail.starts_with("Broken on 52 of 5,677 days"));
}

#[test]
fn the_move_s_own_interval_leads_and_dropping_factors_is_not_called_uncertainty() {
    let number = |text: &str| text.split(' ').next().unwrap().parse::<f64>().unwrap();
    for settings in ["", "factors=1"] {
        let headline = figure(&snapshot(), "headline", settings).text;
        let stressed = number(headline.title.rsplit(" is ").next().unwrap());
        let (low, high) = headline.stats[0].value.split_once(" to ").unwrap();
        assert!(number(low) < stressed && stressed < number(high));
        let [best_fit, averaged] =
            ["would give ", "gives "].map(|lead| number(headline.caption.split_once(lead).unwrap().1));
        assert!((2.0..15.0).contains(&(averaged - best_fit)), "{}", headline.caption);
    }
}

#[test]
fn the_worst_rise_is_history_s_under_any_transform() {
    let worst = |settings: &str| figure(&snapshot(), "stresses", settings).text.stats;
    assert_eq!(worst("")[0].value, "451 bp");
    assert_eq!(worst("transform=log"), worst(""));
}

#[test]
fn a_stress_that_no_market_could_follow_is_warned_of() {
    let warnings = |settings: &str| report(&snapshot(), Report::Bayes, settings).unwrap()["notes"].to_string();
    assert!(warnings("transform=log").contains("The stress takes the 1Y yield to"));
    assert!(!warnings("transform=shifted-log&shift=5").contains("The stress takes"));
}
