//! The YAML and JSON files in and below a folder of GitHub or a mirror, as paths from that folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::network::{Network, Server};
use crate::{FetchError, GitHubPath, Url};

const API: &str = "https://api.github.com";
const LINK_MODE: &str = "120000";

/// A link on a mirror's disk may lead back to a folder above it.
const MAX_INDEX_PAGES: usize = 1000;

pub(super) fn of_folder(folder: &Path) -> Result<Vec<PathBuf>, FetchError> {
    Ok(crds_schema::crd_files(folder)?.iter().filter_map(|path| Some(path.strip_prefix(folder).ok()?.into())).collect())
}

/// Walks down GitHub's "Get a tree", which unlike its list of contents has room for large folders.
pub(super) fn of_github(folder: &GitHubPath, network: &dyn Network) -> Result<Vec<PathBuf>, FetchError> {
    let tree = |name: &str, query: &str| {
        let url = format!("{API}/repos/{}/git/trees/{}{query}", folder.repository(), name.replace('/', "%2F"));
        entries(&network.download(&url.parse().map_err(|_| not_a_tree())?, Server::Origin)?)
    };
    for reading in folder.readings() {
        let mut level = match tree(reading.reference(), "") {
            Err(FetchError::NotFound) => continue,
            root => root?,
        };
        let mut names = reading.path().split('/').peekable();
        while let Some(name) = names.next() {
            let entry = level.iter().find(|entry| entry["path"] == name && entry["type"] == "tree");
            let sha = entry.ok_or(FetchError::NotFound)?["sha"].as_str().ok_or_else(not_a_tree)?;
            level = tree(sha, if names.peek().is_some() { "" } else { "?recursive=1" })?;
        }
        return files(&level);
    }
    Err(FetchError::NotFound)
}

fn not_a_tree() -> FetchError {
    FetchError::Transport("GitHub's API did not answer with a list of files".into())
}

fn entries(reply: &[u8]) -> Result<Vec<Value>, FetchError> {
    let reply: Value = serde_json::from_slice(reply).map_err(|_| not_a_tree())?;
    if reply["truncated"] == true {
        return Err(FetchError::Transport("it has too many files for GitHub to list; name a folder below it".into()));
    }
    reply["tree"].as_array().cloned().ok_or_else(not_a_tree)
}

fn files(entries: &[Value]) -> Result<Vec<PathBuf>, FetchError> {
    let path = |entry: &Value| entry["path"].as_str().map(PathBuf::from);
    let files = crds_schema::crd_files_among(entries.iter().filter(|entry| entry["type"] == "blob").filter_map(path));
    // The file server gives a link's own text, so its CRDs would be left out without a word.
    let mut links = entries.iter().filter(|entry| entry["mode"] == LINK_MODE).filter_map(path);
    match links.find(|link| files.binary_search(link).is_ok()) {
        Some(link) => Err(FetchError::Transport(format!("{} is a link; name the files themselves", link.display()))),
        None => Ok(files),
    }
}

/// Follows the pages with which file servers show folders.
pub(super) fn of_index_pages(folder: &Url, network: &dyn Network) -> Result<Vec<PathBuf>, FetchError> {
    let (mut files, mut pending) = (Vec::new(), vec![String::new()]);
    for _ in 0..MAX_INDEX_PAGES {
        let Some(subfolder) = pending.pop() else { return Ok(crds_schema::crd_files_among(files)) };
        let url = folder.join(&subfolder);
        let page = network.download(&url, Server::Mirror)?;
        for name in linked_names(&String::from_utf8_lossy(&page), url.path()) {
            let path = format!("{subfolder}{name}");
            if name.ends_with('/') {
                pending.push(path);
            } else {
                files.push(percent_decode_str(&path).decode_utf8_lossy().into_owned().into());
            }
        }
    }
    Err(FetchError::Transport(format!("it has more than {MAX_INDEX_PAGES} folders; name one below it")))
}

/// The entries that the page at `path` links to, other than hidden ones. A folder's name ends with `/`.
fn linked_names<'p>(page: &'p str, path: &str) -> BTreeSet<&'p str> {
    let targets =
        page.split("href=").skip(1).filter_map(|rest| rest.strip_prefix(['"', '\''])?.split(['"', '\'']).next());
    let names = targets.map(|target| target.split_once(path).map_or(target, |(_, name)| name).trim_start_matches("./"));
    let is_entry = |name: &&str| {
        let name = name.strip_suffix('/').unwrap_or(name);
        !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '?', '#', ':'])
    };
    names.filter(is_entry).collect()
}
