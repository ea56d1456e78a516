//! What the tests inside and outside the crate both need.

use serde_json::Value;
use std::path::PathBuf;

/// A path under `../shared`. Where that folder is absent the test reports itself skipped, except in CI.
pub fn shared(path: &str) -> Option<PathBuf> {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared");
    if root.is_dir() {
        return Some(root.join(path));
    }
    assert!(std::env::var_os("CI").is_none(), "CI needs the reference material in ../shared");
    // Written past the harness's capture, so that the skip shows in a passing run.
    let name = std::thread::current().name().unwrap_or("test").to_owned();
    std::io::Write::write_all(&mut std::io::stderr(), format!("{name} skipped: ../shared is absent\n").as_bytes()).ok();
    None
}

/// Every number in a JSON value, in order.
pub fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values().flat_map(numbers).collect(),
        Value::Null => vec![f64::NAN],
        _ => value.as_f64().into_iter().collect(),
    }
}
