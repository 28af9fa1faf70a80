//! The Resource, List and Patch of one version of a kind.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::field::Field;
use super::structure::{Parts, setter};
use crate::docs::{code, markdown};
use crate::names::ident;
use crate::sites::{Presence, Role, SiteId};

impl Emitter<'_> {
    pub(super) fn root(&self, id: SiteId) -> TokenStream {
        let [resource, patch] = [Role::Resource, Role::Patch].map(|role| self.object(id, role));
        let (declarations, impls): (Vec<_>, Vec<_>) = [resource, self.list(id), patch].into_iter().unzip();
        let traits = self.traits(id);
        let version = self.sites[id].root.version;
        if !version.deprecated {
            return quote!(#(#declarations #impls)* #traits);
        }
        // rustc prints the note as it is, and rustdoc renders it as Markdown.
        let note = match version.deprecation_warning() {
            Some(warning) if markdown(warning) == warning => warning.to_owned(),
            Some(warning) => code(warning),
            None => format!("{} {} is deprecated", self.api_version(id), self.sites[id].root.crd.kind()),
        };
        quote! {
            #(#[deprecated(note = #note)] #[allow(deprecated)] #declarations)*
            #[allow(deprecated)]
            const _: () = { #(#impls)* #traits };
        }
    }

    fn object(&self, id: SiteId, role: Role) -> (TokenStream, TokenStream) {
        let crds = self.crds;
        let (api_version, kind) = (self.api_version(id), self.sites[id].root.crd.kind());
        let fields = self.fields(id, role);
        let spec = fields.iter().find(|field| field.key == "spec" && role == Role::Resource);
        let mut parts = self.header(&self.type_docs(id, role), &[&api_version], &[kind], "ObjectMeta", "plain");
        let (docs, parameter, initializer) = match spec {
            Some(spec @ Field { name, argument, .. }) => {
                let value = spec.value_of(name);
                ("An object with this name and spec.", quote!(#name: #argument), quote!(#name: #value,))
            }
            None => ("Sets the name, and nothing else.", TokenStream::new(), TokenStream::new()),
        };
        parts.methods.push(quote! {
            #[doc = #docs]
            pub fn new(name: impl ::core::convert::Into<::std::string::String>, #parameter) -> Self {
                let metadata = #crds::__private::named(::core::convert::Into::into(name));
                Self { metadata, #initializer ..::core::default::Default::default() }
            }
        });
        parts.methods.rotate_right(1);
        self.add_fields(id, role, &fields, &mut parts);
        self.assemble(&self.type_name(id, role), parts)
    }

    fn list(&self, id: SiteId) -> (TokenStream, TokenStream) {
        let crds = self.crds;
        let item = self.type_name(id, Role::Resource);
        let docs = format!("A list of [`{}`] objects, as the server or `kubectl get` gives it.", self.names[id].ty);
        let (api_version, kind) = (self.api_version(id), self.sites[id].root.crd.list_kind());
        // kubectl wraps what it lists in a `v1/List`.
        let mut parts = self.header(&docs, &[&api_version, "v1"], &[&kind, "List"], "ListMeta", "foreign");
        let items = Field {
            argument: quote!(impl ::core::iter::IntoIterator<Item = #item>),
            conversion: Some(quote!(#crds::__private::list)),
            ..Field::required("items", quote!(::std::vec::Vec<#item>))
        };
        let (ty, argument) = (items.ty(), &items.argument);
        parts.declarations.push(quote!(#[doc = "The objects."] pub items: #ty));
        parts.rows.push(items.row());
        parts.methods.push(setter(&items, true));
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
    fn header(&self, docs: &str, api_versions: &[&str], kinds: &[&str], metadata: &str, access: &str) -> Parts {
        let (crds, metadata, access) = (self.crds, ident(metadata), ident(access));
        let metadata = quote!(#crds::k8s_openapi::apimachinery::pkg::apis::meta::v1::#metadata);
        let identity =
            quote!(#crds::__private::Identity { api_versions: &[#(#api_versions),*], kinds: &[#(#kinds),*] });
        Parts {
            attributes: quote!(#[doc = #docs]),
            declarations: vec![quote!(#[doc = "Kubernetes' standard metadata."] pub metadata: #metadata)],
            entries: vec![quote!(identity: ::core::option::Option::Some(#identity))],
            rows: vec![quote!(metadata "metadata" "metadata" Implied #access)],
            methods: vec![setter(&Field::required("metadata", metadata), true)],
        }
    }

    fn traits(&self, id: SiteId) -> TokenStream {
        let crds = self.crds;
        let (crd, version) = (self.sites[id].root.crd, self.sites[id].root.version);
        let [resource, patch] = [Role::Resource, Role::Patch].map(|role| self.type_name(id, role));
        let list = ident(&self.names[id].list);
        let (api_version, group, name, plural) = (self.api_version(id), crd.group(), version.name, crd.plural());
        let (kind, list_kind, short_names) = (crd.kind(), crd.list_kind(), crd.short_names());
        let scope = ident(if crd.is_namespaced() { "NamespaceResourceScope" } else { "ClusterResourceScope" });
        let versions = crd.versions().into_iter().map(|version| version.name);
        let field = |key| self.sites.child(id, key).map(|child| self.field(child, Role::Resource));
        let (spec, status) = (field("spec").map(|spec| spec.ty()), field("status").map(|status| status.bare));
        let status_subresource = version.has_status_subresource();
        let definition = self.definition(id);
        quote! {
            #crds::__resource! {
                resource: #resource #kind,
                list: #list #list_kind,
                patch: #patch,
                names: [#api_version #group #name #plural #scope],
                versions: [#(#versions),*],
                short_names: [#(#short_names),*],
                spec: [#spec],
                status: [#status],
                status_subresource: #status_subresource,
                definition: #definition,
            }
        }
    }

    /// The first version of a kind embeds the definition, and the others ask that one.
    fn definition(&self, id: SiteId) -> TokenStream {
        let crds = self.crds;
        let root = self.sites[id].root;
        let mut roots =
            self.sites.modules.iter().flat_map(|module| module.clone().take_while(|&id| self.sites[id].is_root()));
        let first = roots.find(|&other| self.sites[other].root.crd_index == root.crd_index);
        match first.filter(|&first| first != id) {
            Some(first) => {
                let first = self.path_to(first, Role::Resource, id);
                quote!({ #[allow(deprecated)] <#first as #crds::CustomResource>::definition() })
            }
            None => {
                let json = root.crd.json().to_string();
                quote!({
                    static DEFINITION: #crds::__private::Definition = #crds::__private::Definition::new(#json);
                    &DEFINITION
                })
            }
        }
    }

    fn api_version(&self, id: SiteId) -> String {
        let root = self.sites[id].root;
        format!("{}/{}", root.crd.group(), root.version.name)
    }
}

impl Field<'static> {
    fn required(key: &'static str, ty: TokenStream) -> Self {
        Self {
            key,
            word: key,
            name: ident(key),
            presence: Presence::Required,
            is_boxed: false,
            is_foreign: false,
            argument: ty.clone(),
            bare: ty,
            conversion: None,
        }
    }
}
