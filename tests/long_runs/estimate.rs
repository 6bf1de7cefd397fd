//! `estimate`. Its accuracy depends on the machine, so `benches/results.rs` measures that.

use predicates::str::contains;
use queenside::Engine;

use crate::common::{assert_refused, queenside, stdout};

#[test]
fn an_estimate_has_a_range_around_it() {
    for engine in Engine::ALL {
        let line = stdout(&format!("estimate 13 --engine {engine} --threads 1 --format json"));
        let row: serde_json::Value = serde_json::from_str(&line).unwrap();
        let number = |key: &str| row[key].as_f64().unwrap();
        for key in ["core_hours", "wall_seconds"] {
            let (low, high) = (number(&format!("{key}_low")), number(&format!("{key}_high")));
            assert!(0.0 < low && low < number(key) && number(key) < high, "{line}");
        }
        assert!((number("core_hours") * 3600.0 / number("wall_seconds") - 1.0).abs() < 0.02, "{line}");
        assert!(number("largest_unit_seconds") <= number("wall_seconds"), "{line}");
        assert_eq!((row["engine"].as_str(), number("shards")), (Some(engine.name()), 1.0));
    }
}

#[test]
fn boards_with_no_work_have_an_estimate_too() {
    for engine in Engine::ALL {
        let estimates = queenside(&format!("estimate 1..2 --engine {engine} --threads 1")).assert().success();
        estimates.stdout(contains("core-hours").count(2)).stdout(contains("NaN").count(0));
    }
}

#[test]
fn wrong_requests_are_refused() {
    assert_refused(queenside("estimate 33"), &["33", "1 to 32"]);
    assert_refused(queenside("estimate 20 --format bfile"), &["bfile"]);
}
