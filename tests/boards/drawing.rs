use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{assert_refused, command, queenside, stdout};
use crate::with_stdin;

#[test]
fn the_matrix_marks_safe_squares_and_queens() {
    assert_eq!(stdout("show 4 --place 0,0 --format matrix"), "1 0 0 0\n0 0 1 1\n0 1 0 1\n0 1 1 0\n");
    for places in ["--place 0,0 --place 1,2", "--place a4 --place C3", "--base 1 --place 1,1;2,3"] {
        assert_eq!(stdout(&format!("show 4 {places} -f matrix")), "1 0 0 0\n0 0 1 0\n0 0 0 0\n0 1 0 0\n");
    }
}

#[test]
fn show_draws_without_colour_into_a_pipe() {
    let expected = "  0 1 2\n0 Q x x\n1 x x .\n2 x # x\n\n\
                    Q queen   . safe   x attacked   # forbidden\n1 queen, 1 safe square\n";
    assert_eq!(stdout("show 3 --place 0,0 --forbid 2,1"), expected);
}

#[test]
fn a_board_file_gives_the_size_and_joins_the_other_options() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("my board.txt");
    for format in ["board", "json"] {
        std::fs::write(&path, stdout(&format!("show 4 --place 0,1 --forbid 3,3 -f {format}"))).unwrap();
        let shown = queenside("show --place 1,3 -f board --board").arg(&path).assert().success();
        shown.stdout(". Q . .\n. . . Q\n. . . .\n. . . #\n");
    }
}

#[test]
fn a_wrong_partial_board_is_refused() {
    assert_refused(queenside("show 8 --place 0,0 --place 5,5"), &["0,0", "5,5", "attack"]);
    assert_refused(queenside("show 8 --place 2,2 --forbid 2,2"), &["2,2", "forbidden"]);
    assert_refused(queenside("show 8 --place 0,8"), &["--place '0,8'", "0 to 7"]);
    assert_refused(queenside("show 8 --forbid 0,1 --base 1"), &["--forbid '0,1'", "1 to 8"]);
    assert_refused(queenside("show 8 --place 3"), &["'3'", "ROW,COLUMN"]);
    assert_refused(queenside("show 33"), &["33", "1 to 32"]);
    assert_refused(with_stdin("show --board -", "1 3 0 2\n2 0 3 1"), &["line 2", "exactly one"]);
    assert_refused(with_stdin("show --board -", stdout("find 33")), &["33", "1 to 32"]);
    assert_refused(with_stdin("show --board -", "BB/2"), &["bishops"]);
    assert_refused(with_stdin("show 5 --board -", "1Q2/4/4/4"), &["4 x 4", "5"]);
}

#[test]
fn the_svg_of_a_board_has_a_shape_for_each_square_and_for_its_legend() {
    let svg = stdout("show 4 --place 0,0 --format svg");
    let counts = ["\"#queen\"", "r=\"9\"", "stroke-linecap"].map(|shape| svg.matches(shape).count());
    assert_eq!(counts, [1 + 1, 6 + 1, 9 + 1]);
}

#[test]
fn a_trace_tells_placements_dead_ends_and_steps_back() {
    let story = stdout("trace 4 --limit 4");
    assert!(story.contains("Step 1: place a queen at 0,0\n  0 1 2 3\n0 Q x x x\n1 x x . .\n"), "{story}");
    assert!(story.ends_with(
        "Step 3: dead end, row 2 has no safe square\nStep 4: step back, take the queen off 1,2\n\
         Stopped after 4 steps: 0 solutions, 2 placements, 1 dead end\n"
    ));
    assert!(stdout("trace 4 --first --base 1").contains("solution 1 is 2 4 1 3\nStopped"));
}

#[test]
fn a_trace_in_json_has_an_object_for_each_step_and_one_for_the_totals() {
    let steps: Vec<Value> = stdout("trace 4 -f json").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(steps[0]["safe"], json!([[1, 0, 0, 0], [0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 1, 0]]));
    let solutions = steps.iter().filter(|step| step["event"] == "solution").map(|step| &step["columns"]);
    assert!(solutions.eq(&[json!([1, 3, 0, 2]), json!([2, 0, 3, 1])]));
    // The search tree has 4 + 6 + 4 + 2 nodes below its root, and each is placed and taken back.
    let totals = json!({"n": 4, "event": "end", "complete": true, "steps": 2 * 16 + 4 + 2,
        "solutions": 2, "placements": 16, "dead_ends": 4});
    assert_eq!((steps.len(), steps.last()), (39, Some(&totals)));
}

#[test]
fn an_endless_trace_ends_quietly_when_its_pipe_closes() {
    let mut child = command("trace 30").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn an_animation_needs_a_terminal() {
    assert_refused(queenside("trace 4 --animate"), &["--animate", "terminal"]);
}

#[test]
fn a_search_tree_draws_every_placement_up_to_its_limit() {
    let svg = stdout("trace 4 -f svg");
    assert_eq!([svg.matches("<title>Step").count(), svg.matches(">row ").count()], [16, 4]);
    assert_eq!(svg.matches("<g").count(), svg.matches("</g>").count());
    assert_eq!(stdout("trace 8 -f svg").matches("<title>Step").count(), 2056);
    assert_eq!(stdout("trace 32 --limit 3 -f svg").matches("<title>Step").count(), 3);
    assert_refused(queenside("trace 9 -f svg"), &["at most 2500 placements"]);
}
