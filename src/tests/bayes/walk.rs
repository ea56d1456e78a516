//! The walk-forward test, and the report that holds it.

use crate::bayes::{Contender, Outlook, Tested};
use crate::export;
use crate::figures::Download;
use crate::report::{Report, Study};
use crate::tests::support::{analysed, figure, numbers, report, shared_study, snapshot};

/// Of the 10Y yield.
fn tested(study: &Study, settings: &str, contender: Contender) -> Vec<Tested> {
    analysed(study, settings, async |analysis| Ok(analysis.walk().await?.against(contender, 5))).unwrap()
}

#[test]
fn each_envelope_is_that_of_a_full_fit_to_the_months_before() {
    let study = snapshot();
    // Month 120 is December 2009, so each June and December is a refit. The first lacks enough 30Y yields.
    for (fitted_to, ends) in [("2010-06-30", "2011-06-30"), ("2015-06-30", "2016-06-30"), ("2021-12-31", "2022-12-30")]
    {
        let full = report(&study, Report::Bayes, &format!("to={fitted_to}")).unwrap();
        let expected = [
            &full["classical"],
            &full["volatility"]["constant"],
            &full["volatility"]["cycle"],
            &full["volatility"]["today"],
        ];
        for (contender, expected) in Contender::ALL.into_iter().zip(expected) {
            let all = tested(&study, "", contender);
            let found = all.iter().find(|test| test.end.to_string() == ends).unwrap().central_99.high;
            let error = found / (100.0 * numbers(&expected["change_99_5"])[5]) - 1.0;
            assert!(
                error.abs() < if contender == Contender::Classical { 1e-9 } else { 0.06 },
                "{fitted_to} {contender:?}: {error}"
            );
        }
    }
}

#[test]
fn later_data_change_no_earlier_move_and_hardly_any_envelope() {
    let study = snapshot();
    for (outlook, allowed) in [(Outlook::Constant, 0.0), (Outlook::Cycle, 0.02)] {
        let [short, long] = ["to=2019-12-31", ""].map(|settings| tested(&study, settings, Contender::Latent(outlook)));
        assert_eq!((short.len(), long.len()), (103, 160));
        for (short, long) in short.iter().zip(&long) {
            assert_eq!((short.end, short.bp), (long.end, long.bp));
            // The filter's grid is centred on the whole sample.
            assert!((short.central_99.high / long.central_99.high - 1.0).abs() <= allowed, "{short:?} {long:?}");
        }
    }
}

#[test]
fn a_record_counts_what_left_the_envelope() {
    let study = snapshot();
    let moves = tested(&study, "", Contender::Classical);
    let found = &report(&study, Report::Validate, "").unwrap()["walk_forward"];
    let score = &found["records"]["classical"]["by_tenor"]["10Y"];
    let beyond = |test: &Tested| (test.bp.abs() - test.central_99.high).max(0.0);
    let loss = moves.iter().map(|test| 0.01 * test.central_99.high + beyond(test)).sum::<f64>() / moves.len() as f64;
    assert_eq!(score["breaches"], moves.iter().filter(|test| beyond(test) > 0.0).count());
    assert!(score["breaches"].as_u64() > Some(0) && (score["quantile_loss"].as_f64().unwrap() - loss).abs() < 1e-9);
    assert_eq!((&found["fits"], &found["independent_horizons"]), (&27.into(), &14.into()));
}

#[test]
fn clustering_cuts_the_breaks_on_gilts() {
    let Some(study) = shared_study(&["files/boe_spot_month_end_clean.csv"]) else { return };
    let records =
        &report(&study, Report::Validate, "from=1998-01-01&tenors=2Y,5Y,10Y,15Y").unwrap()["walk_forward"]["records"];
    let [constant, cycle] = ["constant", "cycle"].map(|key| records[key]["all_tenors"]["outside_99"].as_f64().unwrap());
    assert!(cycle < constant, "{cycle} {constant}");
}

#[test]
fn under_120_months_there_is_no_test_and_the_figures_say_so() {
    let study = snapshot();
    assert!(figure(&study, "validation", "from=2016-01-01").text.title.contains("no walk-forward test"));
    assert!(figure(&study, "headline", "from=2016-01-01").text.stats.iter().any(|stat| stat.value == "Not tested"));
    assert!(report(&study, Report::Validate, "from=2016-01-01").unwrap()["walk_forward"].is_null());
}

#[test]
fn each_sensitivity_is_the_result_under_its_setting() {
    let study = snapshot();
    let found = report(&study, Report::Validate, "portfolio=annuities").unwrap();
    let rows = found["sensitivities"].as_array().unwrap();
    for kind in ["volatility=", "factors=", "transform=", "from="] {
        let row = rows.iter().find(|row| row["setting"].as_str().unwrap().starts_with(kind)).unwrap();
        let alone =
            report(&snapshot(), Report::Bayes, &format!("portfolio=annuities&{}", row["setting"].as_str().unwrap()))
                .unwrap();
        let rise = numbers(&alone["envelope"]["up"])[5] - numbers(&alone["envelope"]["latest"])[5];
        assert!((100.0 * rise - row["move_bp"].as_f64().unwrap()).abs() < 1e-9, "{row}");
        assert_eq!(row["capital"], alone["capital"]["loss_99_5"]);
    }
}

#[test]
fn the_report_stands_alone_and_keeps_the_user_s_text_as_text() {
    let mut data = crate::read::bundled();
    data.source.name = "<script>alert(1)</script> <!-- part -->".into();
    let study = Study::new(data).unwrap();
    let mut html = Vec::new();
    analysed(&study, "portfolio=desk", async |analysis| {
        export::download(analysis, Download::ValidationReport, &mut html).await
    })
    .unwrap();
    let html = String::from_utf8(html).unwrap();
    assert!(
        html.contains("&lt;script&gt;") && ["<script", "<!--", "src=", "href="].iter().all(|mark| !html.contains(mark))
    );
    for name in ["headline", "stresses", "capital", "validation", "sensitivity", "checks"] {
        assert!(html.contains(&figure(&study, name, "portfolio=desk").text.title), "{name}");
    }
    assert!(
        html.contains("eigencurve validate --out validation.html --settings 'from=2000-01-01")
            && html.ends_with("</html>\n")
    );
}
