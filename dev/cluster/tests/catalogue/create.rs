//! Create, get and list.

use kube::api::ListParams;
use serde_json::Value;

use super::requests::pass;
use super::{Case, Checked, Subject, same, text_of};

pub const READ_BACK: &str = "created and read back";

impl Subject<'_> {
    pub async fn create_and_get(&self, case: &Case) -> Checked {
        let mut created = self.create(&case.object).await?;
        let stored = self.cluster.raw(&self.path_of(&case.object)).await;
        same("created", &created, &stored)?;
        same("read", &self.get(&case.object).await?, &stored)?;

        // The server got from our type what it once got from the manifest itself.
        for key in ["labels", "annotations", "finalizers"] {
            let sent = &case.object["metadata"][key];
            let is_empty = sent.as_object().is_some_and(|entries| entries.is_empty());
            same(key, &created["metadata"][key], if is_empty { &Value::Null } else { sent })?;
        }
        created["metadata"] = case.defaulted["metadata"].clone();
        same("stored", &created, &case.defaulted)?;
        Ok(READ_BACK)
    }

    pub async fn list_in_pages(&self, count: usize) -> Checked {
        let whole = self.cluster.raw(&self.list_path()).await;
        same("list", &pass(self.kind.list, &whole)?, &whole)?;

        let mut params = ListParams::default().limit(count.div_ceil(3).try_into()?);
        let mut items = Vec::new();
        loop {
            let mut page = self.list(&params).await?;
            same("page kind", &page["kind"], &whole["kind"])?;
            items.append(page["items"].as_array_mut().ok_or("a page has no items")?);
            match page["metadata"]["continue"].as_str() {
                None | Some("") => break,
                Some(token) => params = params.continue_token(token),
            }
        }
        same("count", &items.len().into(), &count.into())?;
        same("pages", &items.into(), &whole["items"])?;
        Ok("lists read whole and in pages")
    }

    fn path_of(&self, object: &Value) -> String {
        let (resource, metadata) = (&self.kind.names, &object["metadata"]);
        let scope = metadata["namespace"].as_str().map(|name| format!("/namespaces/{name}")).unwrap_or_default();
        format!("/apis/{}{scope}/{}/{}", resource.api_version, resource.plural, text_of(&metadata["name"]))
    }
}
