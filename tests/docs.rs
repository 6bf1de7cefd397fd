//! Runs the `console` examples in the README and in `docs`.

mod common;

use std::path::Path;

#[test]
fn console_examples_print_what_the_docs_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in pages
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root.join("README.md")])
    {
        let text = std::fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        for block in text.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next()) {
            for example in block.split("$ queenside ").skip(1) {
                let (args, expected) = example.split_once('\n').unwrap();
                assert_eq!(
                    common::stdout(args).trim_end(),
                    expected.trim_end(),
                    "{}: queenside {args}",
                    page.display()
                );
                examples += 1;
            }
        }
    }
    assert!(examples > 0);
}
