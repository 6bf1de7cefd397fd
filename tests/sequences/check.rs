use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::common::{queenside, stdout};

const AGREES: &str = "A146304: no difference in 4 terms (1..4)\n";

fn check(args: &str, file: impl Into<Vec<u8>>) -> Assert {
    queenside(&format!("oeis {args} --check -")).write_stdin(file).assert()
}

#[test]
fn a_published_file_agrees() {
    assert_eq!(
        stdout("oeis A146304 --check tests/data/oeis/A146304.txt"),
        "A146304: no difference in 20 terms (1..20)\n"
    );
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    for text in [
        "# A146304\r\n\r\n1 1\r\n2 4\r\n3 10\r\n4 64",
        "\u{feff}1 1\r2 4\r3 10\r4 64\r",
        "  1\t1  \n2,4\n\"3\";\"10\"\n4 +064 # checked\n\n",
        "4 64\n3 10\n2 4\n1 1\n",
    ] {
        check("A146304", text).success().stdout(AGREES);
    }
    let utf16: Vec<u8> =
        "\u{feff}1 1\r\n2 4\r\n3 10\r\n4 64".encode_utf16().flat_map(u16::to_le_bytes).collect();
    check("A146304", utf16).success().stdout(AGREES);
}

#[test]
fn the_first_difference_is_reported_with_both_values() {
    check("A146304", "# wrong\n1 1\n2 4\n3 11\n4 65\n")
        .code(1)
        .stdout("")
        .stderr(contains("at index 3, on line 4, after 2 terms"))
        .stderr(contains("file:     11\n  computed: 10"));
    check("A146304", "1 1\n2 4\n2 -4\n").code(1).stderr(contains("at index 2, on line 3"));
}

#[test]
fn everything_that_was_not_compared_is_reported() {
    check("A000170 0..8", "n,value\n-1 7\n0 1\n1 1\n4 2\n9 0\n10 0\n40 0\n").success().stdout(
        "A000170: no difference in 3 terms (0..1, 4)\n\
         skipped 1 term (-1): below the offset, 0\n\
         skipped 2 terms (9..10): outside the range; give a range after the ID to check them\n\
         skipped 1 term (40): past the limit, 32\n\
         skipped text above the first term: line 1\n\
         not in the file: 2..3, 5..8\n",
    );
}

#[test]
fn the_default_range_leaves_out_slow_terms() {
    check("A000170", "8 92\n27 234907967154122528\n").success().stdout(contains("skipped 1 term (27)"));
}

#[test]
fn a_file_with_nothing_to_compare_does_not_pass() {
    for text in ["", "# only a comment\n", "<html>Not found</html>", "5000 1\n"] {
        check("A146304", text).code(1).stderr(contains("no terms of A146304 in 1..2000"));
    }
}

#[test]
fn a_bad_line_or_file_is_named() {
    for line in ["2", "2 4 6", "2 4.0e0", "2 1,000", "two 4", "２ 4", "99999999999999999999 4"] {
        check("A146304", format!("1 1\n{line}\n")).code(1).stderr(contains(format!("line 2 is '{line}'")));
    }
    queenside("oeis A146304 --check missing.txt").assert().code(1).stderr(contains("missing.txt"));
}
