//! A view keeps its meaning when the settings around it change.

use crate::controller::ViewContext;
use crate::report::Report;
use crate::settings::keys::VIEWS;
use crate::settings::{Key, Query};
use crate::tests::support::{figure, numbers, report, snapshot};

fn headline_bp(settings: &str) -> f64 {
    let title = figure(&snapshot(), "headline", settings).text.title;
    title.rsplit(' ').nth(1).unwrap().replace(',', "").parse().unwrap()
}

#[test]
fn a_view_in_basis_points_holds_under_every_transform_and_horizon() {
    for transform in ["absolute", "log", "shifted-log"] {
        let found = headline_bp(&format!("transform={transform}&views=10Y:1@290..310bp/12m"));
        assert!((290.0..315.0).contains(&found), "{transform}: {found}");
    }
    assert!((145.0..158.0).contains(&headline_bp("months=3&views=10Y:1@290..310bp/12m")));
    let [points, bp] = ["2.5..3.5", "250..350bp"]
        .map(|range| report(&snapshot(), Report::Bayes, &format!("views=10Y:1@{range}")).unwrap());
    assert_eq!(numbers(&points), numbers(&bp));
}

#[test]
fn basis_points_given_as_percentage_points_are_refused() {
    let error = report(&snapshot(), Report::Bayes, "views=10Y:1@200..300").unwrap_err();
    assert!(error.text.contains("end it with bp"), "{error}");
}

#[test]
fn views_are_converted_or_set_aside_when_their_settings_change() {
    let carried = |before: &str, key: &str, value: &str| {
        let before = Query::parse(before);
        let mut after = before.clone();
        after.set(Key::named(key).unwrap().to_text(value));
        let context = ViewContext::new(|key| before.text(key).unwrap_or(key.default).into());
        let removed = context.carry(&before, &mut after).is_some();
        (after.text(VIEWS.key).unwrap_or_default().to_owned(), removed)
    };
    let converted = ("10Y:1@250..350bp/12m".to_owned(), false);
    assert_eq!(carried("views=10Y:1@2.5..3.5", "transform", "log"), converted);
    assert_eq!(carried("views=10Y:1@2.5..3.5", "months", "3"), converted);
    assert_eq!(carried("views=10Y:1@250..350bp/12m&transform=log", "transform", ""), converted);
    assert_eq!(carried("views=10Y:1@2.5..3.5", "seed", "1"), ("10Y:1@2.5..3.5".into(), false));
    assert_eq!(carried("views=10Y:1@0.5..1&transform=log", "months", "3"), ("10Y:1@0.5..1/12m".into(), false));
    assert_eq!(carried("views=10Y:1@0.5..1&transform=log", "transform", ""), (String::new(), true));
}
