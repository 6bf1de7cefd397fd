use queenside::board::{Dimensions, Placement, Square};
use queenside::notation::Base;
use queenside::notation::read::{BoardText, Hints, Notation, ReadError};

use crate::queens;

fn read(bytes: impl AsRef<[u8]>, hints: Hints) -> Result<Vec<Placement>, ReadError> {
    BoardText::from_reader(bytes.as_ref()).unwrap().boards(hints).map(|found| Ok(found?.board)).collect()
}

fn sized(side: impl Into<Option<usize>>) -> Hints {
    Hints::default().with_size(side.into().map(|side| Dimensions::square(side).unwrap()))
}

fn first() -> Placement {
    queens(4, &[(0, 1), (1, 3), (2, 0), (3, 2)])
}

/// Ways to write `1 3 0 2`.
const SPELLINGS: &[&str] = &[
    "1 3 0 2",
    "2 4 1 3\n",
    "1,3,0,2",
    "1, 3, 0, 2,",
    "1;3;0;2;;",
    "1\t3\t0\t2",
    "1.0,3.0,0.0,2.0",
    "\"1\",\"3\",\"0\",\"2\"",
    "\"1 3 0 2\"",
    "[1, 3, 0, 2]",
    "(2,4,1,3)",
    "{1, 3, 0, 2};",
    "[\n  1,\n  3,\n  0,\n  2\n]",
    "1\n3\n0\n2",
    "  1 3 0 2  # the first",
    "# my board\n1 3 0 2",
    "# -------\n1 3 0 2",
    "Four queens, saved 2024-05-01\n\n1 3 0 2",
    "Solution 1: 1 3 0 2",
    "queens = [1, 3, 0, 2]",
    "```\n1 3 0 2\n```",
    "row0,row1,row2,row3\n1,3,0,2",
    "0,1 1,3 2,0 3,2",
    "0, 1 1, 3 2, 0 3, 2",
    "0;1 1;3 2;0 3;2",
    "1,2; 2,4; 3,1; 4,3",
    "(0, 1), (1, 3), (2, 0), (3, 2)",
    "[[3,2],[0,1],[1,3],[2,0]]",
    "row,column\n0,1\n1,3\n2,0\n3,2",
    "0 1\n1 3\n2 0\n3 2",
    "b4 d3 a2 c1",
    "Qb4, Qd3, QA2, C1",
    "[\"b4\", \"d3\", \"a2\", \"c1\"]",
    "b4\nd3\na2\nc1",
    ".Q..\n...Q\nQ...\n..Q.",
    ". q . .\n\n. . . q\n\nq . . .\n\n. . q .",
    "-♛--\n---♕\n♛\u{fe0e}---\n--♛-",
    "_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _",
    "0100\n0001\n1000\n0010",
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
    ". 1 . .\n. . . 1\n1 . . .\n. . 1 .",
    "|.|Q|.|.|\n|.|.|.|Q|\n|Q|.|.|.|\n|.|.|Q|.|",
    "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
    "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]",
    "Solution 1:\n.Q..\n...Q\nQ...\n..Q.",
    "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]",
    "[\n  \". Q . .\",\n  \". . . Q\",\n  \"Q . . .\",\n  \". . Q .\"\n]",
    "['.Q..', '...Q', 'Q...', '..Q.']",
    "[“.Q..”, “...Q”, “Q...”, “..Q.”]",
    "[\"0100\",\"0001\",\"1000\",\"0010\"]",
    "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]",
    "[['.','Q','.','.'],['.','.','.','Q'],['Q','.','.','.'],['.','.','Q','.']]",
    "1Q2/3Q/Q3/2Q1",
    "1q2/3q/q3/2q1 w KQkq - 0 1",
    "FEN: 1Q2/3Q/Q3/2Q1",
    "{\"n\":4,\"columns\":[1,3,0,2],\"class_size\":2}",
    "{\n  \"note\": \"a \\\" ] b\",\n  \"columns\" : [2, 4, 1, 3]\n}",
    "[{\"n\":4,\"piece\":\"queen\",\"squares\":[[0,1],[1,3],[2,0],[3,2]]}]",
    "{\"board\":[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]}",
    "n,columns,class_size\n4,1 3 0 2,2",
    "sep=;\n\"Columns\";\"N\"\n\"1 3 0 2\";\"4\"",
    "n,piece,squares\n4,queen,\"0,1 1,3 2,0 3,2\"",
];

#[test]
fn every_spelling_of_a_solution_reads_alike_with_or_without_its_size() {
    for text in SPELLINGS {
        for hints in [Hints::default(), sized(4)] {
            assert_eq!(read(text, hints), Ok(vec![first()]), "{text}");
        }
    }
}

#[test]
fn encodings_and_line_ends_do_not_matter() {
    for text in SPELLINGS {
        let windows = format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let old_mac = text.replace('\n', "\r").into_bytes();
        let with_latin1_title = [b"Probl\xe8me des dames\n", text.as_bytes()].concat();
        for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), old_mac, with_latin1_title] {
            assert_eq!(read(bytes, Hints::default()), Ok(vec![first()]), "{text}");
        }
        assert_eq!(read(&windows, Hints::default()), Ok(vec![first()]), "{text}");
    }
}

#[test]
fn partial_boards_keep_their_empty_rows() {
    let expected = queens(4, &[(0, 1), (2, 0)]);
    for text in ["1 . 0 .", "[1, null, 0, null]", "1Q2/4/Q3/4", ".Q..\n....\nQ...\n....", "n = 4\n0,1 2,0"] {
        assert_eq!(read(text, Hints::default()), Ok(vec![expected.clone()]), "{text}");
    }
    for text in ["1 . 0", "0,1 2,0", "0,1\n2,0", "b4 a2", "[[0,1],[2,0]]"] {
        assert_eq!(read(text, sized(4)), Ok(vec![expected.clone()]), "{text}");
    }
    assert_eq!(read("2 . 1 .", Hints::default().with_base(Base::One)), Ok(vec![expected]));
}

#[test]
fn a_row_that_starts_with_a_forbidden_square_is_no_comment() {
    let forbidden = [(0, 0), (0, 1), (0, 2), (1, 0)].map(|(row, column)| Square::new(row, column)).to_vec();
    let expected = Placement { forbidden, ..queens(3, &[(1, 2)]) };
    for text in ["###\n#.Q\n...", "# a comment\n# # #\n# . Q\n. . .", "[\"###\", \"#.Q\", \"...\"]"] {
        assert_eq!(read(text, Hints::default()), Ok(vec![expected.clone()]), "{text}");
    }
}

#[test]
fn a_file_may_hold_many_boards() {
    let second = queens(4, &[(0, 2), (1, 0), (2, 3), (3, 1)]);
    for text in [
        "1 3 0 2\n2 0 3 1",
        "[[1,3,0,2],[2,0,3,1]]",
        "[\"1 3 0 2\", \"2 0 3 1\"]",
        "[\"1Q2/3Q/Q3/2Q1\", \"2Q1/Q3/3Q/1Q2\"]",
        "[[\"b4\",\"d3\",\"a2\",\"c1\"],[\"c4\",\"a3\",\"d2\",\"b1\"]]",
        "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]",
        "Solution 1\n.Q..\n...Q\nQ...\n..Q.\nSolution 2\n..Q.\nQ...\n...Q\n.Q..",
        "1Q2/3Q/Q3/2Q1\n3 1 4 2",
    ] {
        assert_eq!(read(text, Hints::default()), Ok(vec![first(), second.clone()]), "{text}");
    }
}

#[test]
fn the_input_format_settles_a_doubt() {
    let given = |notation| sized(4).with_notation(notation);
    assert_eq!(read("1,3", sized(4)), Ok(vec![queens(4, &[(1, 3)])]));
    assert_eq!(read("1,3", given(Notation::Columns)), Ok(vec![queens(4, &[(0, 1), (1, 3)])]));
    assert_eq!(read("1 3", given(Notation::Coordinates)), Ok(vec![queens(4, &[(1, 3)])]));
    for notation in [Notation::Grid, Notation::Fen, Notation::Json, Notation::Csv] {
        assert!(read("1 3 0 2", given(notation)).is_err(), "{notation:?}");
    }
}

#[test]
fn faults_are_named_with_line_and_column() {
    let cases = [
        ("1 3 0 4", None, (1, 7), "column '4' is off the 4 x 4 board"),
        ("1 3 0 2\n2 0 x 1", None, (2, 5), "'x' is not a column"),
        ("1 three 0 2", None, (1, 3), "'three' is not a column"),
        ("1 3 0 2\ndamaged\n2 0 3 1", None, (2, 1), "'damaged' is not a column"),
        ("1 -3 0 2", None, (1, 3), "'-3' is not a column"),
        ("1 3 0 99999999999999999999999", None, (1, 7), "is off the"),
        ("1,,0,2", None, (1, 3), "a column is missing"),
        ("1\t\t0\t2", None, (1, 3), "a column is missing"),
        ("\"[1, 3\"", None, (1, 2), "never closed"),
        ("n,columns\n#REF!,1 3 0 2", None, (2, 1), "spreadsheet"),
        ("2 . 4 .", None, (1, 5), "--base 1"),
        ("1 3 0 2 4", Some(4), (1, 9), "5 rows, but the stated size is 4"),
        ("[1, 3, 0, 2", None, (1, 1), "never closed"),
        ("[1, 3, 0, 2)", None, (1, 12), "closes nothing"),
        ("[[[[[[[[[1]]]]]]]]]", None, (1, 9), "at most 8 deep"),
        ("0,1 2,0", None, (1, 5), "state the size"),
        ("0,1 2,0 0,1", Some(4), (1, 9), "square 0,1 is given twice"),
        ("0,1 2", Some(4), (1, 5), "'2' is not a square"),
        ("a1 e2", Some(4), (1, 4), "from a1 to d4"),
        ("a1", Some(27), (1, 1), "up to 26"),
        ("column,row\n1,0\n3,1", Some(4), (1, 1), "row first"),
        (".Q..\n...Q.\nQ...\n..Q.", None, (2, 5), "5 squares, but the first has 4"),
        ("♛...\n..♛\n....\n....", None, (2, 4), "3 squares"),
        (".Q..\n..xQ\nQ...\n..Q.", None, (2, 3), "'x' has no meaning"),
        (".Qx.\n...Q\nQ...\n..Q.", None, (1, 3), "'x' has no meaning"),
        (".Q..\n...Q\nQ...", None, (3, 1), "4 wide and 3 high"),
        ("...\n.Q.\n...\n...", None, (4, 1), "3 wide and 4 high"),
        ("...\n.Q.\n...", Some(4), (1, 1), "3 x 3, but the stated size is 4"),
        ("Q..\n..B\n...", None, (2, 3), "not both"),
        ("1Q2/3Q/Q4/2Q1", None, (1, 8), "'Q4' does not cover 4"),
        ("1Q2/3K/Q3/2Q1", None, (1, 6), "'K' is not a queen"),
        ("{\"n\":5,\"columns\":[1,3,0,2]}", None, (1, 18), "4 x 4, but the stated size is 5"),
        ("{\"n\":8,\"count\":\"92\"}", None, (1, 1), "exactly one of"),
        ("{\"n\":10000001,\"squares\":[]}", None, (1, 6), "1 to 10000000"),
        ("n,columns\n4,1,3,0,2", None, (2, 5), "5 fields, but the header has 2"),
        ("n = 5\n1 3 0 2", Some(4), (1, 1), "stated size is 4"),
    ];
    for (text, side, place, words) in cases {
        let error = read(text, sized(side)).expect_err(text);
        assert!(error.problem.contains(words) && (error.line, error.column) == place, "{text}: {error}");
    }
}

#[test]
fn damaged_text_gives_a_sound_board_or_a_message() {
    let marks: Vec<char> = "0123479 \n\t,;:.#-_/=[](){}\"'\\QqBa♛é".chars().collect();
    let notations = [Notation::Columns, Notation::Coordinates, Notation::Grid, Notation::Fen, Notation::Json];
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..40_000 {
        let mut text: Vec<char> = SPELLINGS[random.usize(..SPELLINGS.len())].chars().collect();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=text.len());
            let end = text.len().min(start + random.usize(..4).pow(2));
            text.splice(start..end, random.choice(&marks).copied().filter(|_| random.bool()));
        }
        let text: String = text.into_iter().collect();
        let side = random.bool().then(|| random.usize(1..6));
        let notation = notations.get(random.usize(..15)).copied();
        match read(&text, sized(side).with_notation(notation).sparse(random.bool())) {
            Err(error) => assert!(error.line <= text.split('\n').count(), "{text}: {error}"),
            Ok(boards) => {
                for board in boards {
                    let fits = |square: &Square| square.row.max(square.column) < board.side;
                    assert!(board.pieces.iter().chain(&board.forbidden).all(fits), "{text}");
                    assert!(board.pieces.is_sorted_by(|a, b| a < b), "{text}");
                    assert!(board.side > 0 && side.is_none_or(|side| side == board.side), "{text}");
                }
            }
        }
    }
}
