/// A Timer calls a URL again and again.
pub struct Timer {
    /// Kubernetes' standard metadata.
    pub metadata: ::crds::k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta,
    /// The `spec` field.
    pub spec: TimerSpec,
    /// Fields that the schema doesn't know, and explicit nulls.
    pub unknown_fields: ::crds::UnknownFields,
}
impl Timer {
    /// An object with this name and spec.
    pub fn new(
        name: impl ::core::convert::Into<::std::string::String>,
        spec: TimerSpec,
    ) -> Self {
        let metadata = ::crds::__private::named(::core::convert::Into::into(name));
        Self {
            metadata,
            spec: spec,
            ..::core::default::Default::default()
        }
    }
    /// Sets `metadata`.
    #[inline]
    pub fn with_metadata(
        mut self,
        value: ::crds::k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta,
    ) -> Self {
        self.metadata = value;
        self.unknown_fields.forget("metadata");
        self
    }
    /// Sets `spec`.
    #[inline]
    pub fn with_spec(mut self, value: TimerSpec) -> Self {
        self.spec = value;
        self.unknown_fields.forget("spec");
        self
    }
}
::crds::__struct! {
    Timer "Timer metadata spec" "IR"["metadata", "spec", "apiVersion", "kind"] [Flags {
    header : ::core::option::Option::Some(::crds::__private::Header { api_versions : &
    ["example.com/v1"], kinds : & ["Timer"], convertible : & ["example.com/v1"], awaits :
    "", }), .. ::crds::__private::Flags::PLAIN }] 0 metadata metadata[Default::default()]
    1 spec plain[Default::default()]
}
/// A list of [`Timer`] objects, as the server or `kubectl get` gives it.
pub struct TimerList {
    /// Kubernetes' standard metadata.
    pub metadata: ::crds::k8s_openapi::apimachinery::pkg::apis::meta::v1::ListMeta,
    /// The objects.
    pub items: ::std::vec::Vec<Timer>,
    /// Fields that the schema doesn't know, and explicit nulls.
    pub unknown_fields: ::crds::UnknownFields,
}
impl TimerList {
    /// A list of these objects.
    pub fn new(items: impl ::core::iter::IntoIterator<Item = Timer>) -> Self {
        <Self as ::core::default::Default>::default().with_items(items)
    }
    /// Sets `metadata`.
    #[inline]
    pub fn with_metadata(
        mut self,
        value: ::crds::k8s_openapi::apimachinery::pkg::apis::meta::v1::ListMeta,
    ) -> Self {
        self.metadata = value;
        self.unknown_fields.forget("metadata");
        self
    }
    /// Sets `items`.
    pub fn with_items(
        mut self,
        value: impl ::core::iter::IntoIterator<Item = Timer>,
    ) -> Self {
        self.items = ::crds::__private::list(value);
        self.unknown_fields.forget("items");
        self
    }
}
::crds::__struct! {
    TimerList "TimerList metadata items" "IR"["metadata", "items", "apiVersion", "kind"]
    [Flags { header : ::core::option::Option::Some(::crds::__private::Header {
    api_versions : & ["example.com/v1", "v1"], kinds : & ["TimerList", "List"],
    convertible : & ["example.com/v1", "v1"], awaits : "", }), ..
    ::crds::__private::Flags::PLAIN }] 0 metadata replaced[Default::default()] 1 items
    plain[Default::default()]
}
/// The part of a [`Timer`] that a server-side apply sets.
pub struct TimerPatch {
    /// Kubernetes' standard metadata.
    pub metadata: ::crds::k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta,
    /// The `spec` field.
    pub spec: ::core::option::Option<TimerSpecPatch>,
    /// Fields that the schema doesn't know, and explicit nulls.
    pub unknown_fields: ::crds::UnknownFields,
}
impl TimerPatch {
    /// Sets the name, and nothing else.
    pub fn new(name: impl ::core::convert::Into<::std::string::String>) -> Self {
        let metadata = ::crds::__private::named(::core::convert::Into::into(name));
        Self {
            metadata,
            ..::core::default::Default::default()
        }
    }
    /// Sets `metadata`.
    #[inline]
    pub fn with_metadata(
        mut self,
        value: ::crds::k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta,
    ) -> Self {
        self.metadata = value;
        self.unknown_fields.forget("metadata");
        self
    }
    /// Sets `spec`.
    #[inline]
    pub fn with_spec(mut self, value: TimerSpecPatch) -> Self {
        self.spec = ::core::option::Option::Some(value);
        self
    }
}
::crds::__struct! {
    TimerPatch "TimerPatch metadata spec" "IE"["metadata", "spec", "apiVersion", "kind"]
    [Flags { header : ::core::option::Option::Some(::crds::__private::Header {
    api_versions : & ["example.com/v1"], kinds : & ["Timer"], convertible : &
    ["example.com/v1"], awaits : "", }), lenient : true, ..
    ::crds::__private::Flags::PLAIN }] 0 metadata metadata[Default::default()] 1 spec
    plain[None]
}
::crds::__resource! {
    resource : Timer "Timer", list : TimerList "TimerList", patch : TimerPatch, names :
    ["example.com/v1" "example.com" "v1" "timers" NamespaceResourceScope], crd_name :
    "timers.example.com", versions : ["v1"], short_names : [], spec : [TimerSpec], status
    : [], status_subresource : false, shares_status : false, definition : { static
    DEFINITION : ::crds::__private::Definition =
    ::crds::__private::Definition::new(b"{\"\napiVersion\"\x17apiextensions.k8s.io/v1\"\x04kind\"\x18CustomResourceDefinition\"\x08metadata{\"\x04name\"\x12timers.example.com}\"\x04spec{\"\x05group\"\x0Bexample.com\"\x05names{\"\x04kind\"\x05Timer\"\x06plural\"\x06timers}\"\x05scope\"\nNamespaced\"\x08versions[{\"\x04name\"\x02v1\"\x06schema{\"\x0FopenAPIV3Schema{\"\x0Bdescription\"$A Timer calls a URL again and again.\"\nproperties{\"\x04spec{\"\nproperties{\"\x08interval{\"\x0Bdescription\"\x1BThe time between two calls.\"\nproperties{\"\x07seconds{\"\x06format\"\x05int32\"\x07minimum=\x011\"\x04type\"\x07integer}}\"\x04type\"\x06object}\"\x06method{\"\x07default\"\x03GET\"\x04enum[\"\x03GET\"\x04POST}\"\x04type\"\x06string}\"\x07timeout{\"\nproperties{\"\x07seconds{\"\x06format\"\x05int32\"\x07minimum=\x011\"\x04type\"\x07integer}}\"\x04type\"\x06object}\"\x03url{\"\x0Bdescription\"4The address to call. It must answer within a minute.\"\x07pattern\"\t^https://\"\x04type\"\x06string}}\"\x08required[\"\x03url}\"\x04type\"\x06object}}\"\x08required[\"\x04spec}\"\x04type\"\x06object}}\"\x06served=\x04true\"\x07storage=\x04true}}}}");
    & DEFINITION }, file : [],
}
/// The type of the `spec` field.
///
/// Its path in JSON:
///
/// - `spec` in `Timer`
pub struct TimerSpec {
    /// The time between two calls.
    pub interval: ::core::option::Option<::std::boxed::Box<TimerSpecInterval>>,
    /// The `method` field.
    ///
    /// The schema says:
    ///
    /// - Default: `"GET"`
    pub method: ::core::option::Option<TimerSpecMethod>,
    /// The `timeout` field.
    pub timeout: ::core::option::Option<::std::boxed::Box<TimerSpecTimeout>>,
    /// The address to call. It must answer within a minute.
    ///
    /// The schema says:
    ///
    /// - Pattern: `^https://`
    pub url: ::std::string::String,
    /// Fields that the schema doesn't know, and explicit nulls.
    pub unknown_fields: ::crds::UnknownFields,
}
impl TimerSpec {
    /// Takes the required fields.
    ///
    /// - `url`: The address to call.
    #[inline]
    pub fn new(url: impl ::core::convert::Into<::std::string::String>) -> Self {
        Self {
            url: ::core::convert::Into::into(url),
            ..::core::default::Default::default()
        }
    }
    /// Sets `interval`: The time between two calls.
    #[inline]
    pub fn with_interval(mut self, value: TimerSpecInterval) -> Self {
        self.interval = ::core::option::Option::Some(::std::boxed::Box::new(value));
        self
    }
    /// Sets `method`.
    #[inline]
    pub fn with_method(mut self, value: TimerSpecMethod) -> Self {
        self.method = ::core::option::Option::Some(value);
        self
    }
    /// Sets `timeout`.
    #[inline]
    pub fn with_timeout(mut self, value: TimerSpecTimeout) -> Self {
        self.timeout = ::core::option::Option::Some(::std::boxed::Box::new(value));
        self
    }
    /// Sets `url`: The address to call.
    pub fn with_url(
        mut self,
        value: impl ::core::convert::Into<::std::string::String>,
    ) -> Self {
        self.url = ::core::convert::Into::into(value);
        self.unknown_fields.forget("url");
        self
    }
}
::crds::__struct! {
    TimerSpec "TimerSpec interval method timeout url" "OOOR"["interval", "method",
    "timeout", "url"] [Flags::PLAIN] 0 interval boxed[None] 1 method plain[None] 2
    timeout boxed[None] 3 url plain[Default::default()]
}
/// The part of a [`TimerSpec`] that a server-side apply sets.
///
/// Its path in JSON:
///
/// - `spec` in `Timer`
pub struct TimerSpecPatch {
    /// The time between two calls.
    pub interval: ::core::option::Option<::std::boxed::Box<TimerSpecIntervalPatch>>,
    /// The `method` field.
    ///
    /// The schema says:
    ///
    /// - Default: `"GET"`
    pub method: ::core::option::Option<TimerSpecMethod>,
    /// The `timeout` field.
    pub timeout: ::core::option::Option<::std::boxed::Box<TimerSpecTimeoutPatch>>,
    /// The address to call. It must answer within a minute.
    ///
    /// The schema says:
    ///
    /// - Pattern: `^https://`
    pub url: ::core::option::Option<::std::string::String>,
    /// Fields that the schema doesn't know, and explicit nulls.
    pub unknown_fields: ::crds::UnknownFields,
}
impl TimerSpecPatch {
    /// Sets `interval`: The time between two calls.
    #[inline]
    pub fn with_interval(mut self, value: TimerSpecIntervalPatch) -> Self {
        self.interval = ::core::option::Option::Some(::std::boxed::Box::new(value));
        self
    }
    /// Sets `method`.
    #[inline]
    pub fn with_method(mut self, value: TimerSpecMethod) -> Self {
        self.method = ::core::option::Option::Some(value);
        self
    }
    /// Sets `timeout`.
    #[inline]
    pub fn with_timeout(mut self, value: TimerSpecTimeoutPatch) -> Self {
        self.timeout = ::core::option::Option::Some(::std::boxed::Box::new(value));
        self
    }
    /// Sets `url`: The address to call.
    pub fn with_url(
        mut self,
        value: impl ::core::convert::Into<::std::string::String>,
    ) -> Self {
        self.url = ::core::option::Option::Some(::core::convert::Into::into(value));
        self
    }
}
::crds::__struct! {
    TimerSpecPatch "TimerSpecPatch interval method timeout url" "OOOE"["interval",
    "method", "timeout", "url"] [Flags::LENIENT] 0 interval boxed[None] 1 method
    plain[None] 2 timeout boxed[None] 3 url plain[None]
}
::crds::__into_patch! {
    TimerSpec TimerSpecPatch
}
/// The time between two calls.
///
/// The paths in JSON that share it:
///
/// - `spec.interval` in `Timer`
/// - `spec.timeout` in `Timer`
pub struct TimerSpecInterval {
    /// The `seconds` field.
    ///
    /// The schema says:
    ///
    /// - At least 1.
    pub seconds: ::core::option::Option<i32>,
    /// Fields that the schema doesn't know, and explicit nulls.
    pub unknown_fields: ::crds::UnknownFields,
}
impl TimerSpecInterval {
    /// Sets `seconds`.
    #[inline]
    pub fn with_seconds(mut self, value: i32) -> Self {
        self.seconds = ::core::option::Option::Some(value);
        self
    }
}
::crds::__struct! {
    TimerSpecInterval "TimerSpecInterval seconds" "O"["seconds"] [Flags::PLAIN] 0 seconds
    plain[None]
}
/// The part of a [`TimerSpecInterval`] that a server-side apply sets.
///
/// Its path in JSON:
///
/// - `spec.interval` in `Timer`
pub type TimerSpecIntervalPatch = TimerSpecInterval;
/// The type of the `method` field.
///
/// Its path in JSON:
///
/// - `spec.method` in `Timer`
#[derive(Clone, Debug)]
pub enum TimerSpecMethod {
    /// `GET`
    Get,
    /// `POST`
    Post,
    /// A value that the schema doesn't list.
    Other(::std::string::String),
}
::crds::__enum! {
    TimerSpecMethod Get "GET", Post "POST",
}
/// The type of the `timeout` field.
///
/// Its path in JSON:
///
/// - `spec.timeout` in `Timer`
pub type TimerSpecTimeout = TimerSpecInterval;
/// The part of a [`TimerSpecTimeout`] that a server-side apply sets.
///
/// Its path in JSON:
///
/// - `spec.timeout` in `Timer`
pub type TimerSpecTimeoutPatch = TimerSpecTimeout;
::crds::__feature_schemars! {
    Timer[Timer ""] TimerList[] TimerPatch[Timer ""] TimerSpec[Timer "\nspec"]
    TimerSpecPatch[Timer "\nspec"] TimerSpecInterval[Timer "\nspec\ninterval"]
    TimerSpecMethod[Timer "\nspec\nmethod"]
}
::crds::__literal_checks! {
    true[has_spec 377203539 "missing field `spec` in `{Struct}`" has_url 2023097907
    "missing field `url` in `{Struct}`"] [Timer[has_spec __P0] [] TimerSpec[has_url __P0]
    []] [TimerSpecMethod "`TimerSpecMethod` does not list this value"
    "it lists \"GET\", \"POST\""[356380696 2234566632]]
}
