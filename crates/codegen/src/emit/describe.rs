//! The docs of types and fields.

use super::Emitter;
use crate::docs::{code, markdown};
use crate::sites::{Role, SiteId};

/// How many sharers are named over each text.
const NAMED_SHARERS: usize = 3;

impl<'a> Emitter<'a> {
    pub(super) fn type_docs(&self, id: SiteId, role: Role) -> String {
        let site = &self.sites[id];
        if role == Role::Patch {
            return format!("The part of a [`{}`] that a server-side apply sets.", self.names[id].ty);
        }
        match self.markdown(site.type_description) {
            docs if !docs.is_empty() => docs,
            _ if site.is_root() => format!("The `{}` resource of `{}`.", site.root.crd.kind(), site.root.crd.group()),
            _ => format!("The type at {} in `{}`.", code(&self.sites.path(id).join(".")), site.root.crd.kind()),
        }
    }

    /// The docs of the field at `index` of the struct that site `id` declares.
    pub(super) fn field_docs(&self, id: SiteId, role: Role, index: usize) -> String {
        let sharers = self.shapes.sharers(id, role);
        let field = |sharer: SiteId| &self.sites[self.sites[sharer].children.start + index];
        let mut texts: Vec<(&str, Vec<SiteId>)> = Vec::new();
        for &sharer in sharers {
            let text = field(sharer).description();
            match texts.iter_mut().find(|(known, _)| *known == text) {
                Some((_, owners)) => owners.push(sharer),
                None if text.trim().is_empty() => {}
                None => texts.push((text, vec![sharer])),
            }
        }
        match &texts[..] {
            [] => format!("The {} field.", code(field(id).key)),
            [(text, _)] => self.markdown(text),
            _ => {
                let section = |(text, owners): &(&'a str, Vec<SiteId>)| {
                    format!("**In {}:**\n\n{}", self.owners(owners, role, id), self.markdown(text))
                };
                texts.iter().map(section).collect::<Vec<_>>().join("\n\n")
            }
        }
    }

    fn owners(&self, owners: &[SiteId], role: Role, from: SiteId) -> String {
        let name = |&id: &SiteId| {
            let name = if role == Role::Patch { &self.names[id].patch } else { &self.names[id].ty };
            match self.sites[id].root.module {
                Some(version) if self.sites[from].root.module != Some(version) => format!("`{version}::{name}`"),
                _ => format!("`{name}`"),
            }
        };
        let named = owners.iter().take(NAMED_SHARERS).map(name).collect::<Vec<_>>().join(", ");
        match owners.len().saturating_sub(NAMED_SHARERS) {
            0 => named,
            more => format!("{named} and {more} more"),
        }
    }

    pub(super) fn markdown(&self, description: &'a str) -> String {
        self.markdown.borrow_mut().entry(description).or_insert_with(|| markdown(description)).clone()
    }
}
