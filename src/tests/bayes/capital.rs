//! Capital against a plain revaluation of the exported curves.

use crate::curve::BP;
use crate::export;
use crate::figures::Download;
use crate::math::quantile;
use crate::report::Report;
use crate::tests::support::{analysed, numbers, report, snapshot};

#[test]
fn capital_is_the_loss_on_the_exported_curves_flow_by_flow() {
    for settings in ["portfolio=annuities", "portfolio=annuities&transform=shifted-log&to=2020-12-31&floor=0"] {
        let study = snapshot();
        let found = report(&study, Report::Bayes, settings).unwrap();
        let latest = numbers(&found["envelope"]["latest"]);
        let mut csv = Vec::new();
        let exposure = analysed(&study, &format!("{settings}&paths=100000"), async |analysis| {
            export::download(analysis, Download::SimulatedCurves, &mut csv).await?;
            analysis.exposure()
        });
        let exposure = exposure.unwrap();
        let valuation = exposure.valuation.as_ref().unwrap();
        let csv = String::from_utf8(csv).unwrap();
        let loss = |row: &str| {
            let yields: Vec<f64> = row.split(',').skip(1).map(|cell| cell.parse().unwrap()).collect();
            -valuation.gain_on(&valuation.market.curve_after(|tenor| BP * (yields[tenor] - latest[tenor])))
        };
        let mut losses: Vec<f64> = csv.lines().filter(|row| !row.starts_with('#')).skip(1).map(loss).collect();
        let capital = &found["capital"];
        let expected = capital["loss_99_5"].as_f64().unwrap();
        assert_eq!(losses.len(), 100_000);
        assert!((quantile(&mut losses, 0.995) / expected - 1.0).abs() < 1e-6, "{settings}");

        assert!(capital["hedged"]["loss_99_5"].as_f64().unwrap() < expected);

        // Near a floor, these annuities lose on rises and on falls alike.
        let biting = -valuation.gain(&numbers(&capital["biting_shift_bp"])).unwrap();
        match capital["interval"]["low"].as_f64().zip(capital["interval"]["high"].as_f64()) {
            Some((low, high)) => assert!((biting / expected - 1.0).abs() < 0.05 && low < expected && expected < high),
            None => assert!(settings.contains("floor") && biting < 0.9 * expected),
        }
    }
}
