//! Runs the `console` examples in the README and in `docs`, and follows their links.

mod common;

use std::path::{Path, PathBuf};

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["docs", "docs/guide", "docs/method", "docs/spec"];
    let files = folders.iter().flat_map(|folder| root.join(folder).read_dir().unwrap());
    let paths = files.map(|file| file.unwrap().path()).chain([root.join("README.md")]);
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|page| (page.clone(), std::fs::read_to_string(page).unwrap().replace("\r\n", "\n"))).collect()
}

#[test]
fn console_examples_print_what_the_docs_say() {
    let mut examples = 0;
    for (page, text) in pages() {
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

#[test]
fn links_lead_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            if !target.exists() || !(wanted.is_empty() || has_heading()) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
