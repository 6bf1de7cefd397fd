use std::io::{BufRead, BufReader};
use std::process::Stdio;

use num_bigint::BigUint;

use crate::common::{self, assert_refused, published, queenside, stdout};

#[test]
fn each_format_has_its_keys() {
    assert_eq!(stdout("bishops maximal 4"), "64\n");
    assert_eq!(stdout("bishops maximal 3..4"), " n  count\n 3     10\n 4     64\n");
    assert_eq!(
        stdout("bishops smallest 4 --unique -f json"),
        "{\"n\":4,\"count\":\"16\",\"unique\":\"3\"}\n"
    );
    assert_eq!(stdout("bishops smallest 4 --unique -f bfile"), "4 3\n");
    assert_eq!(
        stdout("bishops maximal 1,5 --by colour -f csv"),
        "n,count,black,white\n1,1,1,1\n5,660,30,22\n"
    );
    assert_eq!(
        stdout("bishops maximal 2 --by bishops --color white -f json"),
        "{\"n\":2,\"count\":\"2\",\"bishops\":1}\n"
    );
}

#[test]
fn sizes_keep_their_order_and_repeats() {
    let lines = [9, 2, 9, 5].map(|n| format!("{n} {}\n", published::term("A146304", n)));
    assert_eq!(stdout("bishops maximal 9,2,9,5 -f bfile"), lines.concat());
}

#[test]
fn a_triangle_is_shown_as_one() {
    assert_eq!(
        stdout("bishops maximal 2..4 --by bishops --colour black"),
        "n\\k  1  2  3\n  2  2\n  3  1  4\n  4  0  4  4\n"
    );
    assert!(stdout("bishops independent 21 --by bishops").starts_with("21: 1 441 "));
}

#[test]
fn a_triangle_as_a_bfile_has_the_oeis_indices() {
    for (id, args, first) in
        [("A288183", "maximal 2..12 --colour black", 2), ("A274106", "independent 1..11 --colour white", 1)]
    {
        let terms = published::terms(id).into_iter().filter(|term| term.0 >= first);
        let expected: String = terms.map(|(index, value)| format!("{index} {value}\n")).collect();
        assert_eq!(stdout(&format!("bishops {args} --by bishops -f bfile")), expected);
    }
}

#[test]
fn the_split_by_symmetry_has_the_published_terms_under_each_key() {
    let row: serde_json::Value =
        serde_json::from_str(&stdout("bishops smallest 17 --by symmetry -f json")).unwrap();
    for (key, id, index) in [
        ("count", "A122749", 17),
        ("unique", "A005635", 17),
        ("mirror", "A122748", 17),
        ("half_turn", "A122693", 8),
        ("quarter_turn", "A122747", 2),
        ("both_mirrors", "A123071", 8),
        ("unique_none", "A005634", 17),
        ("unique_mirror", "A005633", 17),
        ("unique_half_turn", "A005632", 8),
        ("unique_quarter_turn", "A123072", 2),
        ("unique_both_mirrors", "A005631", 7),
    ] {
        assert_eq!(row[key], published::term(id, index).to_string(), "{key}");
    }
}

#[test]
fn a_long_row_adds_up_to_the_total_alone_or_in_a_range() {
    for kind in ["maximal", "independent"] {
        let row = stdout(&format!("bishops {kind} 101 --by bishops"));
        let sum: BigUint =
            row.split_whitespace().skip(1).map(|count| count.parse::<BigUint>().unwrap()).sum();
        assert_eq!(stdout(&format!("bishops {kind} 101")), format!("{sum}\n"));
        assert!(stdout(&format!("bishops {kind} 95..101 --by bishops")).ends_with(&row));
    }
}

#[test]
fn neither_threads_nor_the_end_of_the_range_change_a_count() {
    let short = stdout("bishops maximal 1..450 -f bfile --threads 1");
    assert!(stdout("bishops maximal 1..701 -f bfile --threads 3").starts_with(&short));
}

#[test]
fn one_large_board_has_the_count_that_a_range_gives_it() {
    for kind in ["maximal", "independent"] {
        let alone = stdout(&format!("bishops {kind} 1001 --by colour -f json"));
        assert!(stdout(&format!("bishops {kind} 1,1001 --by colour -f json")).ends_with(&alone), "{kind}");
    }
}

#[test]
fn a_bfile_with_overlong_terms_gets_a_note() {
    let run = queenside("bishops smallest 400..600 -f bfile").assert().success();
    let text = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    let first_long = text.lines().filter_map(|line| line.split_once(' ')).find(|term| term.1.len() > 1000);
    run.stderr(predicates::str::contains(format!(
        "term {} is the first with over 1000",
        first_long.unwrap().0
    )));
    queenside("bishops smallest 600").assert().success().stderr("");
}

#[test]
fn the_formulas_stay_whole_on_the_largest_boards() {
    for line in stdout("bishops smallest 19993,19998..20000 --by symmetry -f csv").lines().skip(1) {
        let cells: Vec<BigUint> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(cells[2], cells[7..].iter().sum());
        assert_eq!(
            cells[1],
            cells[7..].iter().zip([8u8, 4, 4, 2, 2]).map(|(classes, size)| classes * size).sum()
        );
    }
}

#[test]
fn placements_are_listed_in_order_and_drawn() {
    assert_eq!(stdout("bishops smallest 2 --list"), "0,0 0,1\n0,0 1,0\n0,1 1,1\n1,0 1,1\n");
    assert_eq!(stdout("bishops smallest 2 --list --limit 1 --base 1"), "1,1 1,2\n");
    assert_eq!(stdout("bishops smallest 3 --list --unique -f fen"), "1B1/1B1/1B1\n");
    assert!(stdout("bishops dominating 3 --list -f svg").contains("<svg"));
    assert_eq!(stdout("bishops independent 10 --list --limit 3").lines().count(), 3);
}

#[test]
fn wrong_requests_are_refused_with_what_is_allowed() {
    for (args, words) in [
        ("biggest 8", &["biggest", "maximal"][..]),
        ("maximal 0", &["'0'", "1 to 10000"]),
        ("maximal 1..10001", &["10001", "1 to 10000"]),
        ("smallest 20001", &["20001", "1 to 20000"]),
        ("maximal 501 --by bishops", &["501", "1 to 500"]),
        ("maximal 11 --list", &["11", "--list", "1 to 10"]),
        ("maximal 8 --unique", &["--unique", "smallest"]),
        ("dominating 8 --symmetry mirror", &["--symmetry", "smallest"]),
        ("smallest 8 --by bishops", &["maximal or independent"]),
        ("smallest 8 --by colour --unique", &["--unique", "--by colour"]),
        ("maximal 8 --by colour --colour black", &["--colour", "--by colour"]),
        ("maximal 8 --by colour -f bfile", &["bfile", "--colour"]),
        ("maximal 4 -f svg", &["svg", "--list"]),
        ("maximal 4 --list -f columns", &["columns", "coordinates"]),
    ] {
        assert_refused(queenside(&format!("bishops {args}")), words);
    }
}

#[test]
fn progress_goes_to_stderr_and_reaches_the_end() {
    let run = queenside("bishops maximal 2..30 --by bishops --progress always").assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("100.0%, 30/30 boards"));
    run.stdout(stdout("bishops maximal 2..30 --by bishops"));
}

#[test]
#[cfg(unix)]
fn rows_come_at_once_and_a_signal_or_a_closed_pipe_ends_the_run() {
    for (signal, code) in [(Some("INT"), 130), (None, 0)] {
        let mut child =
            common::command("bishops maximal 1..10000 -f bfile").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "1 1");
        match signal {
            Some(name) => {
                common::signal(&child, name);
                assert!(lines.count() < 9999);
            }
            None => drop(lines),
        }
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failure() {
    for args in [
        "bishops maximal 8",
        "bishops maximal 2..5 --by bishops",
        "bishops maximal 3 --list",
        "oeis",
        "oeis 85 4",
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        assert_eq!(common::command(args).stdout(full).output().unwrap().status.code(), Some(1), "{args}");
    }
}
