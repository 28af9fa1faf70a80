//! Files and folders of GitHub, or of the mirror that stands in for it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crds_schema::{FolderError, LoadError};

use super::{Fetcher, Loaded, Mirror, listing, read_file};
use crate::network::Server;
use crate::{Error, FetchError, GitHubPath, Glob, Source, Url};

const FILE_SERVER: &str = "https://raw.githubusercontent.com";

impl Fetcher {
    pub(super) fn fetch_github(&self, file: &GitHubPath) -> Result<Vec<u8>, FetchError> {
        let path = file.mirror_path();
        let bytes = match &self.mirror {
            Mirror::Folder(folder) => read_file(&folder.join(&path)),
            Mirror::Url(base) => self.network.download(&base.join(&path), Server::Mirror),
            Mirror::Absent(folder) => Err(FetchError::MirrorAbsent(folder.clone())),
            Mirror::Unset => {
                self.network.download(&FILE_SERVER.parse::<Url>().expect("a valid URL").join(&path), Server::Origin)
            }
        };
        bytes.map_err(|cause| self.naming_the_mirror(cause))
    }

    /// A path that is not named like a file of CRDs may be either a file or a folder.
    pub(super) fn load_github(&self, path: &GitHubPath, exclude: &[Glob]) -> Result<Loaded, Error> {
        let source = Source::GitHub(path.clone());
        if matches!(&self.mirror, Mirror::Folder(mirror) if mirror.join(path.mirror_path()).is_dir()) {
            return self.load_github_folder(path, exclude);
        }
        match self.fetch(&source).and_then(|bytes| Loaded::parse(&source, bytes)) {
            Err(error) if !crds_schema::is_yaml_or_json(Path::new(path.path())) && may_be_a_folder(&error) => {
                self.load_github_folder(path, exclude)
            }
            file => file,
        }
    }

    fn load_github_folder(&self, folder: &GitHubPath, exclude: &[Glob]) -> Result<Loaded, Error> {
        let source = Source::GitHub(folder.clone());
        let listed = match &self.mirror {
            Mirror::Folder(mirror) => listing::of_folder(&mirror.join(folder.mirror_path())),
            Mirror::Url(base) => listing::of_index_pages(&base.join(&folder.mirror_path()), &*self.network),
            Mirror::Absent(folder) => Err(FetchError::MirrorAbsent(folder.clone())),
            Mirror::Unset => listing::of_github(folder, &*self.network),
        };
        let mut paths = listed.map_err(|cause| Error::fetch(&source, self.naming_the_mirror(cause)))?;
        paths.retain(|path| !Glob::any_covers(exclude, path));
        let (mut sources, mut contents) = (BTreeMap::new(), BTreeMap::new());
        for path in &paths {
            let name = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            let file = folder.join(&name).map(Source::GitHub).ok_or_else(|| {
                Error::unfit(&source, format!("a source cannot spell the name of {name:?}; name the other files"))
            })?;
            // Not `Error::Fetch`, or one lost file would pass for a folder that is gone.
            contents.insert(path, self.fetch(&file).map_err(|error| Error::unfit(&source, error))?);
            sources.insert(path.clone(), file);
        }
        let source_of = |path: &PathBuf| sources.get(path).unwrap_or(&source).clone();
        let take = |path: &Path| Ok(contents.remove(&path.to_owned()).unwrap_or_default());
        let files = crds_schema::load_folder(Path::new(""), paths.clone(), take)
            .map_err(|FolderError { path, cause }| Error::load(&source_of(&path), cause))?;
        Ok(Loaded { files: files.into_iter().map(|(path, file)| (source_of(&path), file)).collect(), source })
    }

    fn naming_the_mirror(&self, cause: FetchError) -> FetchError {
        match &self.mirror {
            Mirror::Unset | Mirror::Absent(_) => cause,
            Mirror::Folder(folder) => FetchError::Mirror { mirror: folder.display().to_string(), cause: cause.into() },
            Mirror::Url(base) => {
                FetchError::Mirror { mirror: base.without_credentials().to_string(), cause: cause.into() }
            }
        }
    }
}

/// GitHub's file server has no folders, and a mirror shows one as a page.
fn may_be_a_folder(error: &Error) -> bool {
    error.is_not_found() || matches!(error, Error::Load { cause: LoadError::WebPage, .. })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::network::Network;

    const CRD: &str = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: a.test, \
                       scope: Cluster, names: {kind: Cart, plural: carts}, versions: [{name: v1}]}}";

    /// Answers as GitHub documents it, without a socket.
    struct GitHub(BTreeMap<String, String>);

    impl Network for GitHub {
        fn download(&self, url: &Url, _: Server) -> Result<Vec<u8>, FetchError> {
            self.0.get(&url.with_credentials()).map(|body| body.clone().into()).ok_or(FetchError::NotFound)
        }

        fn variables_for_helm(&self) -> Result<Vec<(&'static str, String)>, FetchError> {
            Err(FetchError::Offline)
        }
    }

    /// Loads from a repository whose ref `release/v1` has these paths and modes in `config/crd`.
    fn load(source: &str, entries: &[(&str, &str)], truncated: bool) -> Result<Vec<String>, String> {
        let api = "https://api.github.com/repos/o/r/git/trees";
        let folder = |name, sha| json!({ "tree": [{ "path": name, "mode": "040000", "type": "tree", "sha": sha }] });
        let entries =
            Vec::from_iter(entries.iter().map(|(path, mode)| json!({ "path": path, "mode": mode, "type": "blob" })));
        let pages = BTreeMap::from([
            (format!("{api}/release%2Fv1"), folder("config", "c0").to_string()),
            (format!("{api}/c0"), folder("crd", "c1").to_string()),
            (format!("{api}/c1?recursive=1"), json!({ "tree": entries, "truncated": truncated }).to_string()),
            (format!("{FILE_SERVER}/o/r/release/v1/config/crd/bases/cart.yaml"), CRD.to_owned()),
        ]);
        let fetcher = Fetcher { network: Box::new(GitHub(pages)), ..Fetcher::local() };
        let loaded = fetcher.load(&source.parse().unwrap(), &[]).map_err(|error| error.to_string())?;
        Ok(loaded.files.iter().map(|(source, file)| format!("{source} has {}", file.crds().count())).collect())
    }

    #[test]
    fn a_folder_is_listed_by_the_api_and_read_from_the_file_server() {
        let entries = ["bases/cart.yaml", "README.md", ".hidden/a.yaml", "pins/crds.lock", "pins/a/b.yaml"];
        let entries = entries.map(|path| (path, "100644"));
        for folder in ["github:o/r@release/v1/config/crd", "github:o/r@release/v1:config/crd"] {
            assert_eq!(load(folder, &entries, false).unwrap(), [format!("{folder}/bases/cart.yaml has 1")]);
        }
        assert!(load("github:o/r@release/v1/config/other", &entries, false).unwrap_err().ends_with("not found"));
    }

    #[test]
    fn a_listing_that_would_lose_a_file_is_refused() {
        let (folder, cart) = ("github:o/r@release/v1:config/crd", ("bases/cart.yaml", "100644"));
        assert!(load(folder, &[cart], true).unwrap_err().contains("too many files"));
        assert!(load(folder, &[cart, ("link.yaml", "120000")], false).unwrap_err().contains("link.yaml is a link"));
        assert!(load(folder, &[cart, ("gone.yaml", "100644")], false).unwrap_err().contains("gone.yaml: not found"));
    }
}
