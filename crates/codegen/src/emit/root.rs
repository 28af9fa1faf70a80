//! The Resource, List and Patch of one version of a kind.

use crds_schema::Schema;
use crds_schema::packed::Packer;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::Emitter;
use super::field::FieldTokens;
use super::structure::{Parts, setter};
use super::table::Rows;
use crate::field_type::Wrapper;
use crate::names::ident;
use crate::select::Root;
use crate::sites::{Presence, Role, SiteId};

impl<'a> Emitter<'a> {
    pub(super) fn root(&self, id: SiteId) -> TokenStream {
        let [resource, patch] = [Role::Resource, Role::Patch].map(|role| self.object(id, role));
        let (declarations, impls): (Vec<_>, Vec<_>) = [resource, self.list(id), patch].into_iter().unzip();
        let traits = self.traits(id);
        let Some(note) = self.plan.deprecation(id) else { return quote!(#(#declarations #impls)* #traits) };
        quote! {
            #(#[deprecated(note = #note)] #[allow(deprecated)] #declarations)*
            #[allow(deprecated)]
            const _: () = { #(#impls)* #traits };
        }
    }

    fn object(&self, id: SiteId, role: Role) -> (TokenStream, TokenStream) {
        let crds = self.crds;
        let (api_version, kind) = (self.sites[id].root.version.api_version(), self.sites[id].root.crd.kind());
        let mut fields = self.fields(id, role);
        let arguments = self.plan.constructor(id, role).unwrap_or_default();
        let mut parts =
            self.header(id, &self.declaration_docs(id, role), &[&api_version], &[kind], "ObjectMeta", "metadata");
        self.add_fields(id, role, &mut fields, &mut parts);
        let spec = arguments.first().map(|spec| &fields[spec - self.sites[id].children.start]);
        let (docs, parameter, initializer) = match spec {
            Some(spec @ FieldTokens { name, argument, first_sentence, .. }) => {
                let value = spec.value_of(name);
                let sentence =
                    if first_sentence.is_empty() { String::new() } else { format!("\n\n- `spec`: {first_sentence}") };
                (
                    format!("An object with this name and spec.{sentence}"),
                    quote!(#name: #argument),
                    quote!(#name: #value,),
                )
            }
            None => ("Sets the name, and nothing else.".to_owned(), TokenStream::new(), TokenStream::new()),
        };
        parts.methods.push(quote! {
            #[doc = #docs]
            pub fn new(name: impl ::core::convert::Into<::std::string::String>, #parameter) -> Self {
                let metadata = #crds::__private::named(::core::convert::Into::into(name));
                Self { metadata, #initializer ..::core::default::Default::default() }
            }
        });
        parts.methods.rotate_right(1);
        let (declaration, mut impls) = self.assemble(&self.type_name(id, role), parts);
        impls.extend(self.auto_traits(id, role, &fields));
        (declaration, impls)
    }

    fn list(&self, id: SiteId) -> (TokenStream, TokenStream) {
        let crds = self.crds;
        let item = self.type_name(id, Role::Resource);
        let docs = format!("A list of [`{}`] objects, as the server or `kubectl get` gives it.", self.names[id].ty);
        let (api_version, kind) = (self.sites[id].root.version.api_version(), self.sites[id].root.crd.list_kind());
        // kubectl wraps what it lists in a `v1/List`.
        let mut parts = self.header(id, &docs, &[&api_version, "v1"], &[&kind, "List"], "ListMeta", "replaced");
        let items = FieldTokens {
            argument: quote!(impl ::core::iter::IntoIterator<Item = #item>),
            conversion: Some(quote!(#crds::__private::list)),
            ..FieldTokens::required("items", quote!(::std::vec::Vec<#item>))
        };
        let (ty, argument) = (items.ty(), &items.argument);
        parts.declarations.push(quote!(#[doc = "The objects."] pub items: #ty));
        parts.rows.add(&items, false);
        parts.attributes.extend(self.derives(id, Role::Resource));
        parts.rows.own_traits = self.plan.own_traits(id, Role::Resource, self.options);
        parts.methods.push(setter(&items));
        parts.methods.push(quote! {
            #[doc = "A list of these objects."]
            pub fn new(items: #argument) -> Self {
                <Self as ::core::default::Default>::default().with_items(items)
            }
        });
        parts.methods.rotate_right(1);
        self.assemble(&ident(&self.names[id].list), parts)
    }

    /// `apiVersion`, `kind` and `metadata`.
    fn header(
        &self,
        id: SiteId,
        docs: &str,
        api_versions: &[&str],
        kinds: &[&str],
        metadata: &str,
        access: &'static str,
    ) -> Parts<'a> {
        let (crds, metadata) = (self.crds, ident(metadata));
        let metadata = quote!(#crds::k8s_openapi::apimachinery::pkg::apis::meta::v1::#metadata);
        let Root { crd, version, .. } = self.sites[id].root;
        let convertible =
            crd.versions().into_iter().filter(|it| it.name == version.name || crd.converts_by_renaming(it, version));
        let convertible =
            convertible.map(|version| version.api_version()).chain(api_versions[1..].iter().map(|it| it.to_string()));
        let awaits = version.awaited().filter(|_| kinds.len() == 1).map(|it| it.to_string()).unwrap_or_default();
        let header = quote!(#crds::__private::Header {
            api_versions: &[#(#api_versions),*],
            kinds: &[#(#kinds),*],
            convertible: &[#(#convertible),*],
            awaits: #awaits,
        });
        Parts {
            attributes: quote!(#[doc = #docs]),
            declarations: vec![quote!(#[doc = "Kubernetes' standard metadata."] pub metadata: #metadata)],
            rows: Rows::of_root(header, access),
            methods: vec![setter(&FieldTokens::required("metadata", metadata))],
        }
    }

    fn traits(&self, id: SiteId) -> TokenStream {
        let crds = self.crds;
        let (crd, version) = (self.sites[id].root.crd, self.sites[id].root.version);
        let [resource, patch] = [Role::Resource, Role::Patch].map(|role| self.type_name(id, role));
        let list = ident(&self.names[id].list);
        let (api_version, group, name, plural) = (version.api_version(), crd.group(), version.name, crd.plural());
        let (kind, list_kind, short_names) = (crd.kind(), crd.list_kind(), crd.short_names());
        let scope = ident(if crd.is_namespaced() { "NamespaceResourceScope" } else { "ClusterResourceScope" });
        let versions = crd.versions().into_iter().map(|version| version.name);
        let field = |key| self.sites.child(id, key).map(|child| self.field(child, Role::Resource));
        let (spec, status) = (field("spec").map(|spec| spec.ty()), field("status").map(|status| status.bare));
        let root = &self.sites[id].root.schema;
        let shares_status = root.child("status").map_or(root.preserves_unknown, Schema::has_shared_reports);
        let status_subresource = version.has_status_subresource();
        let (definition, file) = (self.definition(id), self.file_bytes(id));
        let built_in = self.sites[id]
            .root
            .version
            .is_built_in
            .then(|| quote!(#crds::__built_in_patch! { #patch #status_subresource }));
        let crd_name = crd.name();
        quote! {
            #built_in
            #crds::__resource! {
                resource: #resource #kind,
                list: #list #list_kind,
                patch: #patch,
                names: [#api_version #group #name #plural #scope],
                crd_name: #crd_name,
                versions: [#(#versions),*],
                short_names: [#(#short_names),*],
                spec: [#spec],
                status: [#status],
                status_subresource: #status_subresource,
                shares_status: #shares_status,
                definition: #definition,
                file: [#file],
            }
        }
    }

    /// The first version of a kind embeds the definition, and the others ask that one.
    fn definition(&self, id: SiteId) -> TokenStream {
        let crds = self.crds;
        let root = self.sites[id].root;
        match self.first_roots.get(&root.crd_index).copied().filter(|&first| first != id) {
            Some(first) => {
                let first = self.path_to(first, Role::Resource, id);
                quote!({ #[allow(deprecated)] <#first as #crds::CustomResource>::definition() })
            }
            None => {
                let packed = Literal::byte_string(Packer::default().pack(root.crd.json()).main.as_bytes());
                quote!({
                    static DEFINITION: #crds::__private::Definition = #crds::__private::Definition::new(#packed);
                    &DEFINITION
                })
            }
        }
    }

    /// The bytes of the file that a CRD is written in. The first kind of a file holds them for all.
    fn file_bytes(&self, id: SiteId) -> Option<TokenStream> {
        let (files, crds) = (&self.options.files, self.crds);
        let is_written = |id: &&SiteId| !self.sites[**id].root.version.is_built_in;
        let file = files.get(self.sites[id].root.crd_index).filter(|_| is_written(&&id))?;
        let in_file = (0..files.len()).filter(|&index| files[index] == *file);
        let first = in_file.filter_map(|index| self.first_roots.get(&index)).find(is_written)?;
        let holder = self.path_to(*first, Role::Resource, id);
        Some(if *first == id {
            quote!(::core::include_bytes!(#file))
        } else {
            quote!({ #[allow(deprecated)] <#holder as #crds::ValidateCrd>::__file() })
        })
    }
}

impl FieldTokens<'static> {
    fn required(key: &'static str, ty: TokenStream) -> Self {
        Self {
            key,
            word: key,
            name: ident(key),
            setter: ident(&format!("with_{key}")),
            presence: Presence::Required,
            wrapper: Wrapper::Bare,
            access: "plain",
            first_sentence: String::new(),
            argument: ty.clone(),
            bare: ty,
            conversion: None,
        }
    }
}
