use crate::bayes::{Diagnosis, MAX_RHAT};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    name: String,
    rhat: f64,
    ess: f64,
    chains: Vec<Vec<f64>>,
}

#[test]
fn rhat_and_ess_match_arviz() {
    let cases: Vec<Case> =
        serde_json::from_str(include_str!("../../../tests/fixtures/arviz_diagnostics.json")).unwrap();
    assert!(cases.iter().any(|case| case.rhat < MAX_RHAT) && cases.iter().any(|case| case.rhat > 1.5));
    for Case { name, rhat, ess, chains } in cases {
        let found = Diagnosis::of(&chains.concat(), chains.len());
        assert!((found.rhat / rhat - 1.0).abs() < 1e-9, "{name}: R-hat {} against {rhat}", found.rhat);
        assert!((found.ess / ess - 1.0).abs() < 1e-9, "{name}: ESS {} against {ess}", found.ess);
    }
}

#[test]
fn chains_that_never_move_have_not_converged() {
    for draws in [vec![1.0; 40], [[1.0; 20], [2.0; 20]].concat()] {
        let Diagnosis { rhat, ess } = Diagnosis::of(&draws, 2);
        assert!(rhat.is_finite() && rhat > MAX_RHAT && ess == 1.0);
    }
}

#[test]
fn one_chain_is_judged_by_its_halves() {
    let steady: Vec<f64> = (0..1000).map(|draw| f64::from(draw * draw).sin()).collect();
    let drifting: Vec<f64> = steady.iter().zip(0..).map(|(value, draw)| value + f64::from(draw) / 300.0).collect();
    assert!(Diagnosis::of(&steady, 1).rhat < MAX_RHAT && Diagnosis::of(&drifting, 1).rhat > 1.2);
}
