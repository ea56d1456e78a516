//! Capital against a plain revaluation of the exported curves.

use crate::curve::BP;
use crate::export;
use crate::figures::Download;
use crate::math::{Vector, quantile};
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
        let shift = |row: &str| -> Vec<f64> {
            row.split(',').skip(1).zip(&latest).map(|(cell, now)| BP * (cell.parse::<f64>().unwrap() - now)).collect()
        };
        let shifts: Vec<_> = csv.lines().filter(|row| !row.starts_with('#')).skip(1).map(shift).collect();
        let loss = |shift: &Vec<f64>| -valuation.gain_on(&valuation.market.curve_after(|tenor| shift[tenor]));
        let losses: Vec<f64> = shifts.iter().map(loss).collect();
        let capital = &found["capital"];
        let expected = capital["loss_99_5"].as_f64().unwrap();
        assert_eq!(losses.len(), 100_000);
        assert!((quantile(&mut losses.clone(), 0.995) / expected - 1.0).abs() < 1e-6, "{settings}");

        assert!(capital["hedged"]["loss_99_5"].as_f64().unwrap() < expected);

        // These annuities lose on rises and on falls alike, and the biting shift is the mean of the commoner kind.
        let [least, most] = [0.994, 0.996].map(|level| quantile(&mut losses.clone(), level));
        let near = shifts.iter().zip(&losses).filter(|(_, loss)| (least..=most).contains(loss));
        let near: Vec<Vector> = near.map(|(shift, _)| Vector::from_column_slice(shift)).collect();
        let overall = near.iter().sum::<Vector>() / near.len() as f64;
        let commoner: Vec<&Vector> = near.iter().filter(|shift| shift.dot(&overall) >= 0.0).collect();
        let mean = commoner.iter().copied().sum::<Vector>() / commoner.len() as f64;
        let biting = numbers(&capital["biting_shift_bp"]);
        assert!((Vector::from_column_slice(&biting) - mean).amax() < 1e-3, "{settings}: {biting:?}");
        assert!(loss(&biting) >= loss(&overall.as_slice().to_vec()) - 1e-6 * expected, "{settings}");

        let [low, high] = ["low", "high"].map(|end| capital["interval"][end].as_f64().unwrap());
        assert!(low < 0.9 * expected && 1.1 * expected < high, "{settings}: {low} {expected} {high}");
    }
}
