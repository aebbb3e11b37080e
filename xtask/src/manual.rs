//! The part of the manual that goes in a package: a README, and all that can be reached from it.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::root;

/// Each file's contents, by its name in the package.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The files of a package whose README is this page of the manual.
pub fn from_page(page: &str, folder: &str) -> Result<Files> {
    from_readme(&String::from_utf8(read(page)?)?, folder)
}

/// `README.md`, and in `folder` each page and picture that it leads to. Write its links as a page's.
pub fn from_readme(readme: &str, folder: &str) -> Result<Files> {
    let (mut front, mut unread) = (readme.to_owned(), Vec::new());
    for link in links(readme).into_iter().rev() {
        front.insert_str(link.start, &format!("{folder}/"));
        unread.push(readme[link].to_owned());
    }
    let mut files = Files::from([("README.md".into(), front.into())]);
    while let Some(name) = unread.pop() {
        let path = format!("{folder}/{name}");
        if files.contains_key(&path) {
            continue;
        }
        let contents = read(&name)?;
        if name.ends_with(".md") {
            let page = str::from_utf8(&contents)?;
            unread.extend(links(page).into_iter().map(|link| page[link].to_owned()));
        }
        files.insert(path, contents);
    }
    Ok(files)
}

/// For a packer that takes a folder.
pub fn write(files: Files, package: &Path) -> Result<()> {
    for (name, contents) in files {
        let path = package.join(name);
        fs::create_dir_all(path.parent().unwrap_or(package))?;
        fs::write(path, contents)?;
    }
    Ok(())
}

fn read(name: &str) -> Result<Vec<u8>> {
    fs::read(root().join("docs").join(name)).with_context(|| format!("docs/{name}"))
}

/// Where a page names another file of the manual, in order.
fn links(page: &str) -> Vec<Range<usize>> {
    let file_in = |(event, span): (Event, Range<usize>)| {
        let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
            return None;
        };
        let file = dest_url.split('#').next().filter(|it| !it.is_empty() && !it.contains(':'))?;
        let start = span.start + page[span].rfind(&*dest_url)?;
        Some(start..start + file.len())
    };
    let events = Parser::new_ext(page, Options::ENABLE_TABLES).into_offset_iter();
    let mut links: Vec<_> = events.filter_map(file_in).collect();
    // A picture can be the text of a link.
    links.sort_by_key(|link| link.start);
    links
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_links_into_the_manual_are_moved() {
        let readme = |to| {
            format!(
                "[![é]({to}arena.jpg)]({to}arena.jpg#top) [a](#b) [c](https://d.example) `[e](f.md)`"
            )
        };
        let files = from_readme(&readme(""), "docs").unwrap();
        assert_eq!(Vec::from_iter(files.keys()), ["README.md", "docs/arena.jpg"]);
        assert_eq!(files["README.md"], readme("docs/").as_bytes());
    }

    #[test]
    fn no_page_makes_a_package_with_a_dead_link() {
        let names = fs::read_dir(root().join("docs")).unwrap().map(|it| it.unwrap().file_name());
        let manual = Vec::from_iter(names.map(|name| name.into_string().unwrap()));
        let mut checked = 0;
        for front in manual.iter().filter(|name| name.ends_with(".md")) {
            let files = from_page(front, "docs").unwrap();
            for (name, page) in files.iter().filter(|(name, _)| name.ends_with(".md")) {
                let folder = if name == "README.md" { "" } else { "docs/" };
                // With no parser: whatever looks like a link to a file of the manual is one.
                let ends = str::from_utf8(page).unwrap().split("](").skip(1);
                for file in ends.filter_map(|end| end.split([')', '#']).next()) {
                    if manual.iter().any(|it| it == file.trim_start_matches("docs/")) {
                        assert!(files.contains_key(&format!("{folder}{file}")), "{name}: {file}");
                        checked += 1;
                    }
                }
            }
        }
        assert!(checked > 1000, "{checked}");
    }
}
