/// Ties a Resource, its List and its Patch together, and gives them their constants and traits.
///
/// `spec` and `status` hold the types of those fields, if the Resource has them. The status is given
/// without its `Option`.
#[doc(hidden)]
#[macro_export]
macro_rules! __resource {
    (
        resource: $resource:ident $kind:literal,
        list: $list:ident $list_kind:literal,
        patch: $patch:ident,
        names: [$api_version:literal $group:literal $version:literal $plural:literal $scope:ident],
        crd_name: $crd_name:literal,
        versions: $versions:expr,
        short_names: $short_names:expr,
        spec: [$($spec:ty)?],
        status: [$($status:ty)?],
        status_subresource: $status_subresource:tt,
        shares_status: $shares_status:literal,
        definition: $definition:expr,
        file: [$($file:expr)?],
    ) => {
        $crate::__root!($resource $kind ObjectMeta [$api_version $group $version $plural $scope] $versions);
        $crate::__root!($list $list_kind ListMeta [$api_version $group $version $plural $scope] $versions);
        $crate::__root!($patch $kind ObjectMeta [$api_version $group $version $plural $scope] $versions);

        impl $resource {
            /// Whether an untyped object is of this kind and version.
            #[inline]
            pub fn is_instance(json: &$crate::serde_json::Value) -> ::core::primitive::bool {
                $crate::__private::is_instance(json, $api_version, $kind)
            }

            /// The definition of this kind, with all its versions, fit to install.
            #[inline]
            pub fn crd() -> $crate::__private::CustomResourceDefinition {
                <Self as $crate::CustomResource>::crd()
            }

            /// The Patch that this field manager last applied, as `managedFields` records it.
            #[inline]
            pub fn extract(&self, manager: &::core::primitive::str) -> ::core::result::Result<$patch, $crate::ExtractError> {
                $crate::CustomResource::extract(self, manager)
            }
        }

        impl $crate::k8s_openapi::ListableResource for $resource {
            const LIST_KIND: &'static ::core::primitive::str = $list_kind;
        }

        impl $crate::CustomResource for $resource {
            type List = $list;
            type Patch = $patch;
            const SHORT_NAMES: &'static [&'static ::core::primitive::str] = &$short_names;
            const HAS_STATUS_SUBRESOURCE: ::core::primitive::bool = $status_subresource;
            const SHARES_STATUS: ::core::primitive::bool = $shares_status;

            const AS_STRUCT: $crate::__private::AsStruct<Self> = $crate::__private::AsStruct::NEW;

            fn definition() -> &'static $crate::__private::Definition {
                $definition
            }
        }

        impl $crate::ResourcePatch for $patch {
            type Resource = $resource;
            const AS_STRUCT: $crate::__private::AsStruct<Self> = $crate::__private::AsStruct::NEW;
        }

        /// The desired state: all but a subresource's status and server-set metadata. The `uid` and
        /// `resourceVersion` stay, so that applying a stale object is a conflict.
        impl ::core::convert::From<$resource> for $patch {
            #[inline]
            fn from(resource: $resource) -> Self {
                $crate::__private::desired_state(resource)
            }
        }

        impl ::core::iter::IntoIterator for $list {
            type Item = $resource;
            type IntoIter = ::std::vec::IntoIter<$resource>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                ::core::iter::IntoIterator::into_iter(self.items)
            }
        }

        $crate::__status_subresource!($status_subresource $resource $patch);
        $crate::__resource_validate!($resource $patch $($file)?);
        $crate::__resource_kube!($resource $list $crd_name [$($spec)?] [$($status)?]);
    };
}

/// What a Resource, a List and a Patch all have.
#[doc(hidden)]
#[macro_export]
macro_rules! __root {
    (
        $name:ident $kind:literal $metadata:ident
        [$api_version:literal $group:literal $version:literal $plural:literal $scope:ident] $versions:expr
    ) => {
        impl $name {
            /// The `apiVersion` that it writes.
            pub const API_VERSION: &'static ::core::primitive::str = $api_version;
            /// The `kind` that it writes.
            pub const KIND: &'static ::core::primitive::str = $kind;
            /// The API group.
            pub const GROUP: &'static ::core::primitive::str = $group;
            /// The version within the group.
            pub const VERSION: &'static ::core::primitive::str = $version;
            /// The name of the resource in URLs and RBAC rules.
            pub const PLURAL: &'static ::core::primitive::str = $plural;
            /// Every version in the definition, served or not, the highest priority first.
            pub const VERSIONS: &'static [&'static ::core::primitive::str] = &$versions;
        }

        impl $crate::k8s_openapi::Resource for $name {
            const API_VERSION: &'static ::core::primitive::str = $api_version;
            const KIND: &'static ::core::primitive::str = $kind;
            const GROUP: &'static ::core::primitive::str = $group;
            const VERSION: &'static ::core::primitive::str = $version;
            const URL_PATH_SEGMENT: &'static ::core::primitive::str = $plural;
            type Scope = $crate::k8s_openapi::$scope;
        }

        impl $crate::k8s_openapi::Metadata for $name {
            type Ty = $crate::__private::$metadata;

            #[inline]
            fn metadata(&self) -> &Self::Ty {
                &self.metadata
            }

            #[inline]
            fn metadata_mut(&mut self) -> &mut Self::Ty {
                &mut self.metadata
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __status_subresource {
    (false $resource:ident $patch:ident) => {};
    (true $resource:ident $patch:ident) => {
        impl $crate::StatusSubresource for $resource {}

        impl $resource {
            /// The Patch that this field manager last applied to the status subresource.
            #[inline]
            pub fn extract_status(
                &self,
                manager: &::core::primitive::str,
            ) -> ::core::result::Result<$patch, $crate::ExtractError> {
                $crate::StatusSubresource::extract_status(self, manager)
            }
        }
    };
}
